import type { ReactNode } from 'react';
import { lender } from '../../../lender.config.ts';
import { ButtonLink } from '../../ui/Button.tsx';
import { Banner } from '../parts/Hero.tsx';
import { Point, Points } from '../parts/Points.tsx';
import { Closing, Section } from '../parts/Section.tsx';

export function About(): ReactNode {
  return (
    <>
      <Banner
        heading="About us"
        lead={`${lender.name} lends to salary earners in ${lender.loan.servedState} and offers investment notes to people who want more from their savings.`}
      />
      <Section heading="Why we are here">
        <Points layout="cards">
          <Point mark="pin" title="Our mission">
            To give working people credit they can afford and a worthwhile return on what they save, on terms
            they can read in a minute.
          </Point>
          <Point mark="growth" title="Our vision">
            A Nigeria where a steady salary is enough to borrow fairly, plan ahead and build wealth.
          </Point>
        </Points>
      </Section>
      <Section heading="Our core values" lead="Five things you can hold us to." tone="white" split>
        <Points layout="rows">
          <Point mark="shield" title="Integrity">
            We state the whole cost first, even when a smaller number would sell better.
          </Point>
          <Point mark="check" title="Excellence">
            We get the figures right to the kobo, and do what we said by when we said it.
          </Point>
          <Point mark="growth" title="Passion">
            We care what the money is for: the rent, the school fees, the first shop.
          </Point>
          <Point mark="mobile" title="Innovation">
            We use technology to take away queues and paperwork, and keep people within reach.
          </Point>
          <Point mark="people" title="Empathy">
            Hard months happen. When you tell us about one, we listen first.
          </Point>
        </Points>
      </Section>
      <Closing heading="See who answers for what">
        <ButtonLink to="/leadership-team">JOIN US</ButtonLink>
      </Closing>
    </>
  );
}
