import type { ReactNode } from 'react';
import { lender } from '../../../lender.config.ts';
import { ButtonLink } from '../../ui/Button.tsx';
import { FEATURES } from '../benefits.ts';
import { Calculator } from '../calculator/Calculator.tsx';
import { ContactLink } from '../parts/actions.tsx';
import { Hero } from '../parts/Hero.tsx';
import { Points, type Point } from '../parts/Points.tsx';
import { Section } from '../parts/Section.tsx';
import { SAY } from '../wording.ts';
import { Products } from './Products.tsx';

export const HOME_TITLE = 'Salary loans and investment notes';
export const HOME_LEAD = `Quick, flexible loans for salary earners in ${lender.loan.servedState}, with no collateral or guarantor. And investment notes that pay up to ${SAY.topRate}.`;

const STRENGTHS: Point[] = [
  {
    icon: 'database',
    title: 'Database',
    text: 'Each step you finish is saved, so you can stop and carry on later from any device.',
  },
  {
    icon: 'mobile',
    title: 'Infrastructure and technology',
    text: 'Built for an ordinary phone on an ordinary network, and light on your data.',
  },
  {
    icon: 'wallet',
    title: 'Resource',
    text: 'Loans, investments and a wallet in one place, for whichever the month calls for.',
  },
  {
    icon: 'people',
    title: 'People',
    text: 'An offer is worked out automatically, and you can always ask a person to look again.',
  },
];

export function Home(): ReactNode {
  return (
    <>
      <Hero
        eyebrow="Borrow well. Save better."
        heading="Grow Your Wealth"
        title={HOME_TITLE}
        lead={HOME_LEAD}
        actions={
          <>
            <ButtonLink to="/loans">GET A LOAN</ButtonLink>
            <ButtonLink to="/investments" variant="secondary">
              INVEST NOW
            </ButtonLink>
          </>
        }
        figures={[
          { label: 'Borrow', value: SAY.loanRange },
          { label: 'Paid out, if approved', value: `Within ${SAY.payout}` },
          { label: 'Invest and earn', value: `Up to ${SAY.topRate}` },
        ]}
      />
      <Section heading="For the month you are in, and the years ahead">
        <Products />
      </Section>
      <Section heading="What you can count on" tone="white">
        <Points points={FEATURES} />
      </Section>
      <Section
        heading="Know the cost before you apply"
        lead="Choose an amount and a duration. You will see all of it: each month, the interest and the total."
        tone="sand"
      >
        <Calculator settings={lender.calculators.home} />
      </Section>
      <Section
        heading="Key Strength"
        lead={`Four things stand behind every loan and note from ${lender.name}. Ask us about any of them.`}
        action={<ContactLink variant="secondary" />}
        split
      >
        <Points points={STRENGTHS} layout="cards" />
      </Section>
    </>
  );
}
