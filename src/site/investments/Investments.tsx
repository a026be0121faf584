import type { ReactNode } from 'react';
import { lender } from '../../../lender.config.ts';
import { INVESTMENT_BENEFITS } from '../benefits.ts';
import { ContactLink, InvestLink } from '../parts/actions.tsx';
import { InvestmentExample } from '../parts/examples.tsx';
import { Hero } from '../parts/Hero.tsx';
import { Points, type Point } from '../parts/Points.tsx';
import { Closing, Section } from '../parts/Section.tsx';
import { SAY } from '../wording.ts';

const { flexible, fixed, dollar } = lender.investment.yearlyRatePercent;

const NOTES: Point[] = [
  {
    icon: 'calendar',
    title: `Flexible: ${flexible}% per annum`,
    text: 'A naira note for money whose plans may change. Your advisor explains what it allows.',
  },
  {
    icon: 'lock',
    title: `Fixed: ${fixed}% per annum`,
    text: 'A naira note for money you can set aside. The amount and the end date are settled on the first day.',
  },
  {
    icon: 'growth',
    title: dollar === null ? 'Dollar: rate on request' : `Dollar: ${dollar}% per annum`,
    text: `For savings that you hold in US dollars.${dollar === null ? ' An advisor quotes the rate for your amount and duration.' : ''}`,
  },
];

const STEPS: Point[] = [
  {
    title: 'Choose',
    text: 'Pick a note, an amount and a duration. You see the interest, the tax and each payout date.',
  },
  {
    title: 'Tell us about you',
    text: 'Give your contact and bank details, your BVN and a picture of a valid ID.',
  },
  {
    title: 'Talk to your advisor',
    text: 'They confirm the terms and explain how to fund the note. This site takes no payment.',
  },
];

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
          { label: 'Start from', value: SAY.minInvestment },
          { label: 'Invest for', value: SAY.durations },
          { label: 'Earn', value: `Up to ${SAY.topRate}` },
        ]}
      />
      <Section
        heading="Three notes to choose from"
        lead={`Interest is simple, counted by the day, and paid less ${SAY.tax}. Withdrawing before maturity costs ${lender.policy.earlyWithdrawalFeePercent}% of the interest accrued.`}
      >
        <Points points={NOTES} layout="cards" />
      </Section>
      <Section
        heading="Why invest with us"
        lead="Not sure which note suits you? An advisor can talk you through them."
        action={<ContactLink variant="secondary" />}
        tone="white"
        split
      >
        <Points points={INVESTMENT_BENEFITS} layout="rows" />
      </Section>
      <Section heading="How it works" tone="sand">
        <Points points={STEPS} layout="steps" />
      </Section>
      <Closing heading="See what your money would earn">
        <InvestLink />
      </Closing>
    </>
  );
}
