import type { ReactNode } from 'react';
import { lender } from '../../../lender.config.ts';
import { ButtonLink } from '../../ui/Button.tsx';
import { Banner } from '../parts/Hero.tsx';
import { Points, type Point } from '../parts/Points.tsx';
import { Closing, Section } from '../parts/Section.tsx';

const PURPOSE: Point[] = [
  {
    icon: 'pin',
    title: 'Our mission',
    text: 'To give working people credit they can afford and a worthwhile return on what they save, on terms they can read in a minute.',
  },
  {
    icon: 'growth',
    title: 'Our vision',
    text: 'A Nigeria where a steady salary is enough to borrow fairly, plan ahead and build wealth.',
  },
];

const VALUES: Point[] = [
  {
    icon: 'shield',
    title: 'Integrity',
    text: 'We state the whole cost first, even when a smaller number would sell better.',
  },
  {
    icon: 'check',
    title: 'Excellence',
    text: 'We get the figures right to the kobo, and do what we said by when we said it.',
  },
  {
    icon: 'growth',
    title: 'Passion',
    text: 'We care what the money is for: the rent, the school fees, the first shop.',
  },
  {
    icon: 'mobile',
    title: 'Innovation',
    text: 'We use technology to take away queues and paperwork, and keep people within reach.',
  },
  {
    icon: 'people',
    title: 'Empathy',
    text: 'Hard months happen. When you tell us about one, we listen first.',
  },
];

export function About(): ReactNode {
  return (
    <>
      <Banner
        heading="About us"
        lead={`${lender.name} lends to salary earners in ${lender.loan.servedState} and offers investment notes to people who want more from their savings.`}
      />
      <Section heading="Why we are here">
        <Points points={PURPOSE} layout="cards" />
      </Section>
      <Section heading="Our core values" lead="Five things you can hold us to." tone="white" split>
        <Points points={VALUES} layout="rows" />
      </Section>
      <Closing heading="See who answers for what">
        <ButtonLink to="/leadership-team">JOIN US</ButtonLink>
      </Closing>
    </>
  );
}
