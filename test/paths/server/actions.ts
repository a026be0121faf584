/** What can be done to the server, and the situations in which each is tried. */
import { vi } from 'vitest';
import { quote } from '../../../flow/samples/sums.ts';
import { PASSWORD, PDFS } from '../../support/pdfs.ts';
import { Customer, PIN } from './customer.ts';

type Actions = Record<string, (her: Customer) => Promise<unknown>>;

const DAY = 86_400_000;
const pdf = (name: 'cut' | 'locked', { serial }: Customer) =>
  new File([PDFS[name], `\n%${serial}`], `${name}.pdf`);
const recovery = ({ person }: Customer) => ({ dob: person.dob, pin: '1379' });

function later(days: number) {
  return (her: Customer) => {
    vi.setSystemTime(Date.now() + days * DAY);
    return her.signIn();
  };
}

async function neighbour({ server }: Customer) {
  const other = new Customer(server);
  await other.create();
  return other;
}

/** The reply is that of the second time. */
const twice = (act: Actions[string]) => (her: Customer) => act(her).then(() => her.lastTry!());

async function stranger(her: Customer) {
  const other = new Customer(her.server);
  const { bvn, telephone } = her.person;
  Object.assign(other, {
    serial: her.serial,
    accountNumber: her.accountNumber,
    person: { ...other.person, bvn, telephone },
  });
  await other.create();
  await other.fillIn();
  await other.submit();
}

const ON_THE_DETAILS: Actions = {
  'create it again with another phone': (her) => her.create({ telephone: '08035559999', code: 'SECOND' }),
  'take someone else’s email': async (her) => her.correct({ email: (await neighbour(her)).person.email }),
  'sign in where someone else was, who then tries their token': async (her) => {
    const other = await neighbour(her);
    await her.call('POST', '/user/account/login', {
      email: her.person.email,
      pin: PIN,
      resume_key: other.held.resume_key,
    });
    return other.call('GET', '/application/submitted');
  },
  'confirm the email from someone else’s sign-in': async (her) =>
    her.verify({}, (await neighbour(her)).held.access_token),
  'correct the surname': (her) => her.correct({ lastname: 'Okafor' }),
  'find out': (her) => her.findOut(),
  'correct the phone in the other tab': (her) =>
    her.correct({ telephone: `0805555${her.serial}` }, her.tabs.second),
  'correct the phone': (her) => her.correct({ telephone: `0806555${her.serial}` }),
  'undo a correction': async (her) => {
    const applicant = her.person;
    await her.correct({ bvn: `2226660${her.serial}` });
    her.person = applicant;
    return her.findOut({ applicant });
  },
  'correct the email': (her) => her.correct({ email: her.newEmail() }),
  'correct the email after 6 minutes': (her) => {
    vi.setSystemTime(Date.now() + 6 * 60_000);
    return her.correct({ email: her.newEmail() });
  },
  'choose another PIN': (her) => her.call('POST', '/user/account/pin', { pin: '1379' }),
  'confirm the email, and correct it': (her) =>
    her.verify({}).then(() => her.correct({ email: her.newEmail() })),
};

/** As after a reply that was lost. */
const CREATING_AGAIN: Actions = {
  'with a corrected email': (her) => her.create({ email: her.newEmail() }),
  'with the email of another account': async (her) =>
    her.create({ email: (await neighbour(her)).person.email }),
  'after signing out': (her) => her.call('POST', '/user/account/logout').then(() => her.create()),
  'after choosing a PIN': (her) =>
    her.call('POST', '/user/account/pin', { pin: PIN }).then(() => her.create()),
  'after saving a step': (her) => her.fillIn().then(() => her.create()),
};

/** Each uses up the code, or the sign-in. */
const WAYS_IN_AND_OUT: Actions = {
  'confirm the email': (her) => her.verify({}),
  'recover with another birthday': (her) => her.verify({ ...recovery(her), dob: '1985-11-20' }, ''),
  'recover, and send that again': async (her) => {
    const fields = { ...recovery(her), is_mine: true, request_id: her.requestId };
    return her.verify(fields, '').then(() => her.verify(fields, ''));
  },
  'recover on this browser': (her) => her.verify({ ...recovery(her), resume_key: her.held.resume_key }, ''),
  'recover elsewhere, owning up': (her) => her.verify({ ...recovery(her), is_mine: true }, ''),
  'start afresh': (her) => her.verify({ ...recovery(her), dob: '1985-11-20', start_afresh: true }, ''),
  'sign out': (her) => her.call('POST', '/user/account/logout', { resume_key: her.held.resume_key }),
  'sign in on the older browser': (her) =>
    her.call('POST', '/user/account/resume', { resume_key: her.older!.resume_key, pin: PIN }),
};

const type = (her: Customer, employer_city: string) =>
  her.change('PUT', '/application/unsent', { step: 'employment', answers: { employer_city }, code: 'TYPED' });

const ON_THE_DRAFT: Actions = {
  'type a city, and older typing arrives': async (her) => {
    await type(her, 'Ik');
    const older = her.lastTry!;
    return type(her, 'Ike').then(older);
  },
  'change the city in the other tab': (her) =>
    her.save('employment', { employer_city: 'Yaba' }, her.tabs.second),
  'type a city over that, unaware': (her) => type(her, 'Lek'),
  'change the city': (her) => her.save('employment', { employer_city: 'Ikoyi' }),
  'keep the city typed here': (her) => her.save('employment', { employer_city: 'Ikoyi', keep: 'mine' }),
  'take the other city': (her) =>
    her.save('employment', { employer_city: 'Epe', keep: 'theirs' }, her.tabs.second),
  'change the pay day': (her) => her.save('employment', { pay_date: 7 }),
  'send the last try again': (her) => her.lastTry!(),
  'change the address, and an older try arrives': async (her) => {
    await her.save('personal', { house_address: '1 Older Road' });
    const older = her.lastTry!;
    await her.save('personal', { house_address: '2 Newer Road', code: '' });
    return older();
  },
  'replace the ID': (her) => her.save('personal', { file: her.file('new.png') }),
  'remove the back of the ID': (her) => her.save('personal', { remove_back: true }),
  'undo a new ID and address': async (her) => {
    const { revision } = her.tabs.first;
    for (const name of ['wrong.png', 'worse.png']) {
      await her.save('personal', { file: her.file(name), house_address: '3 Wrong Road' });
      her.tabs.first.revision = revision;
    }
    return her.findOut({ revision });
  },
  'undo what the other tab has saved over': async (her) => {
    await her.start();
    const { revision } = her.tabs.first;
    await her.save('employment', { pay_date: 9 });
    await her.save('personal', { house_address: '4 Other Road' }, her.tabs.second);
    return her.findOut({ revision });
  },
  'move to another state': (her) => her.save('personal', { state_of_residence: 'Ogun' }),
  'change the payout account': (her) => her.save('account', { preferred_account_number: '0000014578' }),
  'submit from the other tab, which is behind': (her) => her.submit(her.tabs.second),
  'accept less in the other tab': (her) => her.accept({ ...quote(250_000, 6) }, her.tabs.second),
  'price more than is offered': (her) =>
    her.call('POST', '/application/calculate', { loan_amount: 4_000_000, loan_tenor: 6 }),
  'submit from the other tab': (her) => her.submit(her.tabs.second),
  'state too low a pay': (her) => her.save('employment', { net_monthly_income: 40_000 }),
  'ask for the offer': (her) => her.offer(),
  'state a higher pay': (her) => her.save('employment', { net_monthly_income: 600_000 }),
  'ask for a shorter tenor': (her) => her.save('employment', { loan_tenor: 3 }),
  'accept the offer': (her) => her.accept(),
  'open the application': (her) => her.start(),
  'submit with an older surname': (her) =>
    her.change('POST', '/application/submit', { applicant: { ...her.person, lastname: 'Older' } }),
  'submit twice': twice((her) => her.submit()),
};

const ON_THE_APPLICATION: Actions = {
  'send a damaged statement': (her) => her.upload(pdf('cut', her)),
  'send a locked statement': (her) => her.upload(pdf('locked', her)),
  'give a wrong password': (her) =>
    her.call('PUT', `/application/documents/${her.held.id}`, { password: 'wrong' }),
  'give its password': (her) =>
    her.call(
      'PUT',
      `/application/documents/${her.held.id}`,
      { removal_key: her.held.removal_key, password: PASSWORD },
      '',
    ),
  'take the last file back': (her) => her.call('DELETE', `/application/documents/${her.held.id}`),
  'send a statement': (her) => her.upload(her.file('june.png')),
  'send the last try again': (her) => her.lastTry!(),
  'find out': (her) => her.findOut(),
  'send it under another name': (her) => her.upload(new File([her.file('june.png')], 'renamed.png')),
  'send another month, and take that back': (her) =>
    her.upload(her.file('july.png')).then(() => her.call('DELETE', `/application/documents/${her.held.id}`)),
  'send the same ID': (her) => her.upload(her.file('id.png'), 'id'),
  'send a new ID': (her) => her.upload(her.file('clearer.png'), 'id'),
  'decline the final offer': twice((her) => her.answerOffer(false)),
  'accept the final offer': twice((her) => her.answerOffer(true)),
  withdraw: twice((her) => her.change('POST', '/application/withdraw', { reference: her.references[0] })),
  'correct the email': ON_THE_DETAILS['correct the email']!,
  'a stranger applies with the same details': stranger,
  'come back after 8 days': later(8),
  'fill in another application': (her) => her.fillIn(),
  'submit it': (her) => her.submit(),
};

const ON_A_LOAN: Actions = {
  'fill in another application': (her) => her.fillIn(),
  'come back after 3 months': later(90),
  'ask for the offer': (her) => her.offer(),
  'state a higher pay': (her) => her.save('employment', { net_monthly_income: 400_000 }),
  'fill in the rest': (her) => her.fillIn(),
  'submit it': (her) => her.submit(),
  'come back after 14 months': later(420),
  'fill in a third application': (her) => her.fillIn(),
};

const ON_A_SECOND_DRAFT: Actions = {
  'the lender approves the first, and the second is submitted': (her) =>
    her.lenderSets('approved').then(() => her.submit()),
  'the lender approves the first, and the offer is accepted': async (her) => {
    const { body } = await her.offer();
    return her.lenderSets('approved').then(() => her.accept(body));
  },
  'submit it': (her) => her.submit(),
};

async function repeatedly(times: number, act: (count: number) => Promise<unknown>) {
  for (let count = 1; count < times; count++) await act(count);
  return act(times);
}

/** Each goes one past what docs/api.md allows. */
const PAST_THE_LIMITS: Actions = {
  'send 13 statements': (her) => repeatedly(13, (count) => her.upload(her.file(`month${count}.png`))),
  'send a damaged one when asked': (her) =>
    her
      .lenderSets('needs_documents', { documents: ['bank_statement'] })
      .then(() => her.upload(pdf('cut', her))),
  'send a good one when asked': (her) => her.upload(her.file('asked.png')),
  'submit 3 more in the day': (her) => repeatedly(3, () => her.fillIn().then(() => her.submit())),
  'ask for 5 more codes in the hour': (her) =>
    repeatedly(5, () => her.call('POST', '/user/account/reset', { email: her.person.email })),
  'type 17 kB': (her) => type(her, 'x'.repeat(17 * 1024)),
};

const ON_AN_INVESTMENT: Actions = {
  'send the last try again': (her) => her.lastTry!(),
  'correct the amount': (her) => her.invest({ amount: 900_000 }),
  'correct the email': (her) => her.invest({ email: her.newEmail() }),
  'replace the ID': (her) => her.invest({ file: her.file('new.png') }),
  'find out': (her) => her.findOut(),
  'ask for the same from another tab': (her) => her.invest({ request_id: `${her.requestId}-other` }),
  'someone else uses the tab': (her) => her.invest({ email: her.newEmail(), bvn: `2227770${her.serial}` }),
};

async function signedUp(her: Customer) {
  await her.create();
  await her.call('POST', '/user/account/pin', { pin: PIN });
  await her.signIn();
}

const filledIn = (her: Customer) => signedUp(her).then(() => her.fillIn());

function submitted(...stages: Parameters<Customer['lenderSets']>[]) {
  return async (her: Customer) => {
    await filledIn(her);
    await her.submit();
    for (const stage of stages) await her.lenderSets(...stage);
  };
}

async function confirmed(her: Customer) {
  await submitted()(her);
  await her.verify({});
  await her.call('POST', '/user/account/reset', { email: her.person.email });
}

const asked = submitted([
  'needs_documents',
  { documents: ['bank_statement', 'id'], message: 'Again, please.' },
]);

export interface Situation {
  arrange: Actions[string];
  actions: Actions;
  /** Each action gets a new customer. Otherwise they follow one another, until one changes the stage. */
  isOneEach?: true;
}

const waysIn = (arrange: Actions[string]): Situation => ({
  arrange,
  actions: WAYS_IN_AND_OUT,
  isOneEach: true,
});

export const SITUATIONS: Record<string, Situation> = {
  'a new account, created again': {
    arrange: (her) => her.create(),
    actions: CREATING_AGAIN,
    isOneEach: true,
  },
  'the details of an account with no PIN': {
    arrange: (her) => her.create().then(() => her.start()),
    actions: ON_THE_DETAILS,
  },
  'the details of an account that has applied': { arrange: submitted(), actions: ON_THE_DETAILS },
  'an account with a draft': waysIn(filledIn),
  'an account that has applied': waysIn(submitted()),
  'a confirmed account that has applied': waysIn(confirmed),
  'a new draft': { arrange: (her) => signedUp(her).then(() => her.start()), actions: ON_THE_DRAFT },
  'a full draft': { arrange: filledIn, actions: ON_THE_DRAFT },
  'a received application': { arrange: submitted(), actions: ON_THE_APPLICATION },
  'an application that needs a statement': {
    arrange: submitted(['needs_documents', { documents: ['bank_statement'] }]),
    actions: ON_THE_APPLICATION,
  },
  'an application that needs a statement and an ID': { arrange: asked, actions: ON_THE_APPLICATION },
  'a final offer': {
    arrange: submitted(['offered', { loan_amount: 400_000, loan_tenor: 10 }]),
    actions: ON_THE_APPLICATION,
  },
  'a declined application': {
    arrange: submitted(['declined', { message: 'We are sorry.' }]),
    actions: ON_THE_APPLICATION,
  },
  'an approved loan': { arrange: submitted(['approved']), actions: ON_THE_APPLICATION },
  'a running loan': { arrange: submitted(['approved'], ['paid_out']), actions: ON_A_LOAN },
  'a repaid loan': { arrange: submitted(['approved'], ['paid_out'], ['repaid']), actions: ON_A_LOAN },
  'a full draft beside an application': {
    arrange: (her) => submitted()(her).then(() => her.fillIn()),
    actions: ON_A_SECOND_DRAFT,
    isOneEach: true,
  },
  'an eager applicant': { arrange: submitted(), actions: PAST_THE_LIMITS },
  'an investment request': { arrange: (her) => her.invest(), actions: ON_AN_INVESTMENT },
};
