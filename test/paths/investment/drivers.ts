/** How a person performs each event of the investment chart. */
import { detailsFields, investorFields } from '../../../domain/investment/forms.ts';
import type { InvestmentEvent } from '../../../machines/investment/chart.ts';
import type { InvestmentContext } from '../../../machines/investment/context.ts';
import { addressOf } from '../../../tools/qa/player/addresses.ts';
import { boxes, beginEdit, leaveBlank, sendingButton } from '../../../tools/qa/player/forms.ts';
import type { Drivers } from '../../../tools/qa/player/script.ts';
import { ADDRESSES } from './addresses.ts';

export const drivers: Drivers<InvestmentEvent, InvestmentContext> = {
  OPEN(person, { page, referralCode: code, choice }, { sample }) {
    const address = addressOf({ route: ADDRESSES[page], query: { ...choice, code } });
    return sample === 'OPEN.arrive'
      ? person.enter([['INVEST NOW'], ['START INVESTING']], address)
      : person.visit(address);
  },
  async CALCULATE(person, { details }) {
    await person.fill(boxes(detailsFields, details));
    await person.press('CONTINUE');
  },
  async REQUEST(person, { investor }, { sample }) {
    if (sample === 'REQUEST.mended') await person.pressToFill('Yes, use that', 'Email', investor.email);
    else await person.fill({ ...boxes(investorFields, investor), 'I agree that': 'yes' });
    await person.press(sendingButton(sample));
  },
  PICK_FILE: (person, { file }) => person.pick('Your ID', file),
  KEEP_FILE: (person, _, { context }) => person.press(`Keep ${context.picks.account!.file!.name}`),
  FORGET: (person) => person.meanwhile('forgotten'),
  ABANDON: (person) => person.meanwhile({ leftForMs: 60 * 60_000 }),
  EDIT: beginEdit,
  INVALID: leaveBlank,
  RETRY: (person) => person.press('TRY AGAIN'),
  BACK: (person) => person.press('BACK'),
  CANCEL: (person) => person.press('Cancel upload'),
  CONTINUE: (person) => person.press('CONTINUE'),
};
