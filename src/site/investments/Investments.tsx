import type { ReactNode } from 'react';
import { lender } from '../../../lender.config.ts';
import { INVESTMENT_BENEFITS } from '../benefits.tsx';
import { Earnings } from '../calculator/Earnings.tsx';
import { ContactLink, InvestLink } from '../parts/actions.tsx';
import { InvestmentExample } from '../parts/examples.tsx';
import { Hero } from '../parts/Hero.tsx';
import { Point, Points } from '../parts/Points.tsx';
import { Closing, Section } from '../parts/Section.tsx';
import { SAY } from '../wording.ts';

const { flexible, fixed, dollar } = lender.investment.yearlyRatePercent;

export function Investments(): ReactNode {
  return (
    <>
      <Hero
        eyebrow="Investment notes"
        heading="Put your savings to work"
        title="Investments"
        lead={`Earn up to ${SAY.topRate}, and choose when your interest is paid. You see what is left after tax before you commit.`}
        actions={<InvestLink />}
        picture={<InvestmentExample />}
        figures={[
          ['Start from', SAY.minInvestment],
          ['Invest for', SAY.durations],
          ['Earn', `Up to ${SAY.topRate}`],
        ]}
      />
      <Section heading="Work out what you would earn" tone="sand">
        <Earnings />
      </Section>
      <Section
        heading="Three notes to choose from"
        lead={`Interest is simple, counted by the day, and paid less ${SAY.tax}. Withdrawing before maturity costs ${lender.policy.earlyWithdrawalFeePercent}% of the interest accrued.`}
      >
        <Points layout="cards">
          <Point mark="calendar" title={`Flexible: ${flexible}% per annum`}>
            A naira note for money whose plans may change. Your advisor explains what it allows.
          </Point>
          <Point mark="lock" title={`Fixed: ${fixed}% per annum`}>
            A naira note for money you can set aside. The amount and the end date are settled on the first
            day.
          </Point>
          <Point
            mark="growth"
            title={dollar === null ? 'Dollar: rate on request' : `Dollar: ${dollar}% per annum`}
          >
            {`For savings that you hold in US dollars.${dollar === null ? ' An advisor quotes the rate for your amount and duration.' : ''}`}
          </Point>
        </Points>
      </Section>
      <Section
        heading="Why invest with us"
        lead="Not sure which note suits you? An advisor can talk you through them."
        action={<ContactLink variant="secondary" />}
        tone="white"
        split
      >
        {INVESTMENT_BENEFITS}
      </Section>
      <Section heading="How it works" tone="sand">
        <Points layout="steps">
          <Point mark={1} title="Choose">
            Pick a note, an amount and a duration. You see the interest, the tax and each payout date.
          </Point>
          <Point mark={2} title="Tell us about you">
            Give your contact and bank details, your BVN and a picture of a valid ID.
          </Point>
          <Point mark={3} title="Talk to your advisor">
            They confirm the terms and explain how to fund the note. This site takes no payment.
          </Point>
        </Points>
      </Section>
      <Closing heading="Ready to put it to work?">
        <InvestLink />
      </Closing>
    </>
  );
}
