import type { Point } from './parts/Points.tsx';
import { SAY } from './wording.ts';

export const LOAN_BENEFITS: Point[] = [
  {
    icon: 'file',
    title: 'No cheques required',
    text: 'No collateral or guarantor either. We lend on your salary.',
  },
  {
    icon: 'check',
    title: 'No hidden charges',
    text: 'You see the total cost and the APR before you accept.',
  },
  {
    icon: 'wallet',
    title: 'E-wallet to track transactions',
    text: 'Follow each repayment and see what is left to pay.',
  },
  {
    icon: 'mobile',
    title: 'Apply in 3 easy steps',
    text: 'Apply, verify and receive your loan, all from your phone.',
  },
];

export const INVESTMENT_BENEFITS: Point[] = [
  {
    icon: 'growth',
    title: 'Competitive interest rate',
    text: `Earn up to ${SAY.topRate}, from ${SAY.minInvestment}.`,
  },
  {
    icon: 'shield',
    title: 'Secure investment options',
    text: 'Flexible, Fixed and Dollar notes, on terms agreed first.',
  },
  {
    icon: 'calendar',
    title: 'Flexible interest payment',
    text: 'Take it monthly, quarterly, upfront or at maturity.',
  },
  {
    icon: 'chat',
    title: 'Financial advisory',
    text: 'An advisor talks it through before you move any money.',
  },
];

export const FEATURES: Point[] = [
  {
    icon: 'clock',
    title: 'Quick pre-approval in hours',
    text: `Your offer appears as you apply, and a complete application is processed in ${SAY.processing}.`,
  },
  {
    icon: 'calendar',
    title: 'Flexible repayment',
    text: `Spread a loan over ${SAY.loanTerm}, with each repayment falling on your pay day.`,
  },
  {
    icon: 'lock',
    title: 'Privacy and security',
    text: 'Your BVN, account numbers and documents are stored encrypted. This site has no trackers.',
  },
  {
    icon: 'chat',
    title: 'Expert investment advice',
    text: 'An advisor helps you match a note and its duration to what you are saving for.',
  },
];
