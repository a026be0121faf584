import type { ReactNode } from 'react';
import { lender } from '../../../lender.config.ts';
import { ButtonLink } from '../../ui/Button.tsx';
import { EmailLink, PhoneLink } from '../../ui/ContactLinks.tsx';
import { Banner } from '../parts/Hero.tsx';
import { Points, type Point } from '../parts/Points.tsx';
import { Closing, Section } from '../parts/Section.tsx';
import { count } from '../wording.ts';

const WAYS: Point[] = [
  { icon: 'phone', title: 'Call', text: <PhoneLink /> },
  { icon: 'mail', title: 'Email', text: <EmailLink /> },
  { icon: 'pin', title: 'Visit', text: lender.contact.address },
];

const ADVICE: Point[] = [
  {
    icon: 'file',
    title: 'About an application',
    text: 'Quote the reference in your receipt email. If you were refused an offer, ask for a person to review the decision.',
  },
  {
    icon: 'database',
    title: 'About your data',
    text: `Write from the email address you applied with. We answer within ${count(lender.policy.requestReplyMonths, 'month')}.`,
  },
  {
    icon: 'lock',
    title: 'Keep your secrets',
    text: 'We never ask for your PIN, an emailed code or your card details by phone, email or WhatsApp. If someone does, tell us.',
  },
];

export function Contact(): ReactNode {
  return (
    <>
      <Banner
        heading="Contact us"
        lead="A question, a complaint or a second opinion: a person will answer."
      />
      <Section heading="Reach us" lead={`We are open ${lender.contact.hours}.`}>
        <Points points={WAYS} layout="cards" />
      </Section>
      <Section heading="Before you write" tone="white" split>
        <Points points={ADVICE} layout="rows" />
      </Section>
      <Closing heading="Your answer may be waiting">
        <ButtonLink to="/FAQs">READ THE FAQS</ButtonLink>
      </Closing>
    </>
  );
}
