import type { ReactNode } from 'react';
import { lender } from '../../../lender.config.ts';
import { ButtonLink } from '../../ui/Button.tsx';
import { FEATURES } from '../benefits.tsx';
import { Calculator } from '../calculator/Calculator.tsx';
import { ContactLink } from '../parts/actions.tsx';
import { Hero } from '../parts/Hero.tsx';
import { Point, Points } from '../parts/Points.tsx';
import { Section } from '../parts/Section.tsx';
import { SAY } from '../wording.ts';
import { Products } from './Products.tsx';

const HOME_TITLE = 'Salary loans and investment notes';
const HOME_LEAD = `Quick, flexible loans for salary earners in ${lender.loan.servedState}, with no collateral or guarantor. And investment notes that pay up to ${SAY.topRate}.`;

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
          ['Borrow', SAY.loanRange],
          ['Paid out, if approved', `Within ${SAY.payout}`],
          ['Invest and earn', `Up to ${SAY.topRate}`],
        ]}
      />
      <Section heading="For the month you are in, and the years ahead">
        <Products />
      </Section>
      <Section heading="What you can count on" tone="white">
        {FEATURES}
      </Section>
      <Section
        heading="Know the cost before you apply"
        lead="Choose an amount and a duration. You will see all of it: each month, the interest and the total."
        tone="sand"
      >
        <Calculator page="home" />
      </Section>
      <Section
        heading="Key Strength"
        lead={`Four things stand behind every loan and note from ${lender.name}. Ask us about any of them.`}
        action={<ContactLink variant="secondary" />}
        split
      >
        <Points layout="cards">
          <Point mark="database" title="Database">
            Each step you finish is saved, so you can stop and carry on later from any device.
          </Point>
          <Point mark="mobile" title="Infrastructure and technology">
            Built for an ordinary phone on an ordinary network, and light on your data.
          </Point>
          <Point mark="wallet" title="Resource">
            {lender.walletUrl ? 'Loans, investments and a wallet' : 'Loans and investments'} in one place, for
            whichever the month calls for.
          </Point>
          <Point mark="people" title="People">
            An offer is worked out automatically, and you can always ask a person to look again.
          </Point>
        </Points>
      </Section>
    </>
  );
}
