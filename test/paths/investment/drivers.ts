/** How a person performs each event of the investment chart. */
import type { InvestmentIntent } from '../../../machines/investment/chart.ts';
import type { InvestmentContext } from '../../../machines/investment/context.ts';
import { addressOf } from '../support/addresses.ts';
import { leaveBlank } from '../support/forms.ts';
import type { Drivers } from '../support/script.ts';
import { ADDRESSES } from './addresses.ts';
import { detailsBoxes, investorBoxes } from './forms.ts';

export const drivers: Drivers<InvestmentIntent, InvestmentContext> = {
  OPEN: (person, { page, code }) => person.visit(addressOf({ route: ADDRESSES[page], query: { code } })),
  async CALCULATE(person, { details }) {
    await person.fill(detailsBoxes(details));
    await person.press('CONTINUE');
  },
  async REQUEST(person, { investor, file }) {
    await person.fill(investorBoxes(investor));
    await person.pick('Your ID', file!);
    await person.press('CONTINUE');
  },
  INVALID: leaveBlank,
  BACK: (person) => person.press('BACK'),
  CANCEL: (person) => person.press('Cancel upload'),
  CONTINUE: (person) => person.press('CONTINUE'),
};
