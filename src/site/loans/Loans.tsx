import type { ReactNode } from 'react';
import { lender } from '../../../lender.config.ts';
import { ButtonLink } from '../../ui/Button.tsx';
import { FEATURES } from '../benefits.tsx';
import { Affordability } from '../calculator/Affordability.tsx';
import { Calculator } from '../calculator/Calculator.tsx';
import { ApplyLink, ContactLink } from '../parts/actions.tsx';
import { Hero } from '../parts/Hero.tsx';
import { Point, Points } from '../parts/Points.tsx';
import { Closing, Section } from '../parts/Section.tsx';
import { SAY } from '../wording.ts';

const { loan, policy } = lender;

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
          ['Borrow', SAY.loanRange],
          ['Repay over', SAY.loanTerm],
          ['Paid out, if approved', `Within ${SAY.payout}`],
        ]}
      />
      <Section heading="Work out your repayment" tone="sand">
        <Calculator page="loans" />
      </Section>
      <Section
        heading="How much can I borrow?"
        lead="Find out before you give us a BVN or an ID. It is worked out on this page, by the same rule as your offer, and nothing is sent to us."
        tone="white"
      >
        <Affordability />
      </Section>
      <Section
        heading="Why borrow from us"
        lead="We size a loan to your salary, so that there is still something to live on after each repayment. If you are unsure it suits you, talk to us first."
        action={<ContactLink variant="secondary" />}
      >
        <Points layout="cards">
          <Point mark="shield" title="Safe and Secure">
            Your BVN confirms who you are. It gives us no access to your account.
          </Point>
          <Point mark="mobile" title="Easy Application">
            No branch, no queue and no paper. Photograph your documents with your phone.
          </Point>
          <Point mark="calendar" title="Flexible Repayment">
            Take less than we offer, or take longer, and see the cost change before you accept.
          </Point>
        </Points>
      </Section>
      <Section heading="What you can count on" tone="white">
        {FEATURES}
      </Section>
      <Section heading="Your loan in 3 steps" tone="sand">
        <Points layout="steps">
          <Point mark={1} title="Apply">
            Tell us about yourself and your job, then choose from the offer that your income supports.
          </Point>
          <Point mark={2} title="Verify">
            Send your bank statement and documents. We check them in {SAY.processing}.
          </Point>
          <Point mark={3} title="Receive Loan">
            If you are approved, the money is in your bank account within {SAY.payout}.
          </Point>
        </Points>
      </Section>
      <Section
        heading="What you will need"
        lead={`You must be ${policy.minimumAge} or older, live in ${loan.servedState} and earn a salary from an employer we can verify.`}
        action={<ApplyLink />}
        split
      >
        <Points layout="rows">
          <Point mark="check" title={`${SAY.statement} bank statement`}>
            From the account that your salary is paid into.
          </Point>
          <Point mark="check" title="Completed application form">
            The one on this site. Have your BVN ready: dial *565*0# to see it.
          </Point>
          <Point mark="check" title="Passport photograph">
            Recent, and showing your whole face.
          </Point>
          <Point mark="check" title="Valid ID">
            Your staff ID, and an ID issued by the federal government.
          </Point>
          <Point mark="check" title="Utility bill">
            For the address where you live.
          </Point>
        </Points>
      </Section>
      <Closing heading="Know how much you need?">
        <ButtonLink to="/loans/loan-application">APPLY NOW</ButtonLink>
      </Closing>
    </>
  );
}
