import type { ReactNode } from 'react';
import { lender } from '../../lender.config.ts';

const { email, phone } = lender.contact;

export function EmailLink(): ReactNode {
  return <a href={`mailto:${email}`}>{email}</a>;
}

export function PhoneLink(): ReactNode {
  return <a href={`tel:${phone.replace(/\(0\)|[^+\d]/g, '')}`}>{phone}</a>;
}
