import type { ReactNode } from 'react';
import { lender } from '../../../lender.config.ts';
import { ContactLink } from '../parts/actions.tsx';
import { Banner } from '../parts/Hero.tsx';
import { Point, Points } from '../parts/Points.tsx';
import { Closing, Section } from '../parts/Section.tsx';

export function Leadership(): ReactNode {
  return (
    <>
      <Banner
        heading="Leadership team"
        lead={`Every promise that ${lender.name} makes is someone’s job to keep.`}
      />
      <Section heading="Who answers for what">
        <Points layout="cards">
          {lender.leadership.map(({ office, duties, holder }) => (
            <Point key={office} mark="people" title={holder ? `${holder}, ${office}` : office}>
              {duties}
            </Point>
          ))}
        </Points>
      </Section>
      <Closing heading="Want to work with us, or reach one of these offices?">
        <ContactLink />
      </Closing>
    </>
  );
}
