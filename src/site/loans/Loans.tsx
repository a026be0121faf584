import type { ReactNode } from 'react';
import { lender } from '../../../lender.config.ts';
import { ButtonLink } from '../../ui/Button.tsx';
import { FEATURES } from '../benefits.ts';
import { Calculator } from '../calculator/Calculator.tsx';
import { ApplyLink, ContactLink } from '../parts/actions.tsx';
import { Hero } from '../parts/Hero.tsx';
import { Points, type Point } from '../parts/Points.tsx';
import { Closing, Section } from '../parts/Section.tsx';
import { SAY } from '../wording.ts';

const { loan, policy } = lender;

const BADGES: Point[] = [
  {
    icon: 'shield',
    title: 'Safe and Secure',
    text: 'Your BVN confirms who you are. It gives us no access to your account.',
  },
  {
    icon: 'mobile',
    title: 'Easy Application',
    text: 'No branch, no queue and no paper. Photograph your documents with your phone.',
  },
  {
    icon: 'calendar',
    title: 'Flexible Repayment',
    text: 'Take less than we offer, or take longer, and see the cost change before you accept.',
  },
];

const STEPS: Point[] = [
  {
    title: 'Apply',
    text: 'Tell us about yourself and your job, then choose from the offer that your income supports.',
  },
  { title: 'Verify', text: `Send your bank statement and documents. We check them in ${SAY.processing}.` },
  {
    title: 'Receive Loan',
    text: `If you are approved, the money is in your bank account within ${SAY.payout}.`,
  },
];

const REQUIREMENTS: Point[] = [
  {
    icon: 'check',
    title: `${SAY.statement} bank statement`,
    text: 'From the account that your salary is paid into.',
  },
  {
    icon: 'check',
    title: 'Completed application form',
    text: 'The one on this site. Have your BVN ready: dial *565*0# to see it.',
  },
  { icon: 'check', title: 'Passport photograph', text: 'Recent, and showing your whole face.' },
  { icon: 'check', title: 'Valid ID', text: 'Your staff ID, and an ID issued by the federal government.' },
  { icon: 'check', title: 'Utility bill', text: 'For the address where you live.' },
];

export function Loans(): ReactNode {
  return (
    <>
      <Hero
        eyebrow="Salary loans"
        heading="A loan that fits your pay day"
        title="Loans"
        lead="No collateral, no guarantor, no cheques and no hidden charges. What you can borrow depends on your verifiable income and what you already owe."
        actions={<ApplyLink />}
        figures={[
          { label: 'Borrow', value: SAY.loanRange },
          { label: 'Repay over', value: SAY.loanTerm },
          { label: 'Paid out, if approved', value: `Within ${SAY.payout}` },
        ]}
      />
      <Section heading="Work out your repayment" tone="sand">
        <Calculator settings={lender.calculators.loans} />
      </Section>
      <Section
        heading="Why borrow from us"
        lead="We size a loan to your salary, so that there is still something to live on after each repayment. If you are unsure it suits you, talk to us first."
        action={<ContactLink variant="secondary" />}
      >
        <Points points={BADGES} layout="cards" />
      </Section>
      <Section heading="What you can count on" tone="white">
        <Points points={FEATURES} />
      </Section>
      <Section heading="Your loan in 3 steps" tone="sand">
        <Points points={STEPS} layout="steps" />
      </Section>
      <Section
        heading="What you will need"
        lead={`You must be ${policy.minimumAge} or older, live in ${loan.servedState} and earn a salary from an employer we can verify.`}
        action={<ApplyLink />}
        split
      >
        <Points points={REQUIREMENTS} layout="rows" />
      </Section>
      <Closing heading="Know how much you need?">
        <ButtonLink to="/loans/loan-application">APPLY NOW</ButtonLink>
      </Closing>
    </>
  );
}
