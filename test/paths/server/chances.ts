/** What a customer, a lender, a provider or time may do, with the particulars left to chance. */
import sharp from 'sharp';
import { vi } from 'vitest';
import { calculateInvestment } from '../../../domain/contract/outside.ts';
import { ASKABLE_KINDS } from '../../../domain/loan/documents.ts';
import { addDays, todayInLagos } from '../../../domain/dates.ts';
import { nextStages, STAGES } from '../../../domain/stages.ts';
import type { Dice } from '../../../flow/dice.ts';
import { quote } from '../../../flow/samples/sums.ts';
import { HEADS, investmentDetails, sampleFile, type Fields } from '../../support/applicant.ts';
import { PASSWORD, PDFS } from '../../support/pdfs.ts';
import { HOLDER, MONO_WEBHOOK_SECRET } from '../../support/providers.ts';
import { Customer, PIN } from './customer.ts';
import type { StoppedServer } from './stopped-server.ts';

export type Chances = Record<string, (her: Customer, dice: Dice, server: StoppedServer) => unknown>;

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
/** How long the server's proofs, offers and records last. A wait ends a little to one side of it. */
const LIMITS = [
  5 * MINUTE,
  15 * MINUTE,
  30 * MINUTE,
  HOUR,
  12 * HOUR,
  DAY,
  7 * DAY,
  14 * DAY,
  30 * DAY,
  365 * DAY,
];

export const TAKEN = 'taken@example.com';

const LOCATED = await sharp(Buffer.from(HEADS.png, 'latin1'))
  .withExif({ IFD3: { GPSLatitudeRef: 'N' } })
  .jpeg()
  .toBuffer();

const NAMES = ['june.png', 'july.png', 'id.png'];

/** One name may come with other contents, and the same contents under another name. */
function goodFile(her: Customer, dice: Dice) {
  const name = dice.oneOf(NAMES);
  return new File([her.file(dice.chance(60) ? name : dice.oneOf(NAMES))], name);
}

const ODD_FILES = [
  () => new File([PDFS.locked], 'locked.pdf'),
  () => new File([PDFS.locked], 'locked.pdf'),
  () => new File([PDFS.cut], 'cut.pdf'),
  () => new File([LOCATED], 'located.jpg'),
  () => new File([LOCATED.subarray(0, -40)], 'cut.jpg'),
  () => new File(['Dear Sir'], 'letter.pdf'),
  () => new File([], 'empty.pdf'),
  () => sampleFile(` ${'long '.repeat(70)}.png`, Buffer.alloc(600_000)),
];

const anyFile = (her: Customer, dice: Dice) =>
  dice.chance(65) ? goodFile(her, dice) : dice.oneOf(ODD_FILES)();
/** Another program may name no writer or a short one, and give no revision. */
const anyTab = ({ tabs }: Customer, dice: Dice) =>
  dice.chance(12)
    ? { writer: dice.oneOf(['', 'short']), attempt: 1, typed: {} }
    : dice.oneOf([tabs.first, tabs.second]);
const anyReference = ({ references }: Customer, dice: Dice) =>
  dice.oneOf(references.length > 0 ? references : ['none']);
const someOf = (dice: Dice, choices: Record<string, unknown[]>, percent = 30): Fields =>
  Object.fromEntries(
    dice.someOf(Object.entries(choices), percent).map(([name, values]) => [name, dice.oneOf(values)]),
  );

/** Mostly the latest that they were given under that name. */
function given({ everHeld, held }: Customer, dice: Dice, name: string) {
  return dice.chance(65) ? held : dice.oneOf([held, ...everHeld.filter((one) => one[name])]);
}

async function aFewTimes(dice: Dice, most: number, act: () => Promise<unknown>) {
  for (let left = 1 + dice.below(most); left > 0; left--) await act();
}

export const READING: Chances = {
  'read the status': (her, dice) =>
    her.call('GET', '/application/submitted', {}, given(her, dice, 'access_token').access_token),
  'read the draft': (her) => her.call('GET', `/application/details?loan_id=${her.held.loan_id}`),
  'open a link': (her, dice) => her.call('GET', '/application/documents', {}, given(her, dice, 'link').link),
  'the lender reads': (her, dice, server) => {
    const reference = anyReference(her, dice);
    return server
      .lender()
      .get(`/lender/${reference.startsWith('IN') ? 'investments' : 'applications'}/${reference}`);
  },
};

export const WAITING: Chances = {
  async wait(her, dice, server) {
    const limit = dice.oneOf(LIMITS);
    // In two parts, since using a proof may renew it, or may not.
    for (const share of dice.oneOf([[0.97], [1.03], [0.6, 0.6]])) {
      vi.setSystemTime(Date.now() + limit * share);
      if (dice.chance(20)) await server.sweep();
      await dice.oneOf(Object.values(READING))(her, dice, server);
      if (limit > HOUR) await comeBack(her, server);
    }
  },
};

/** By the first way that works, so that what follows is not all refused. */
export async function comeBack(her: Customer, server: StoppedServer) {
  const [{ resume_key }, { email, dob }] = [her.held, her.person];
  async function recover() {
    await her.call('POST', '/user/account/reset', { email });
    const otp = (await server.codesFor(email)).at(-1);
    return her.call('POST', '/verifyEmail', { email, otp, dob, pin: PIN, is_mine: true }, '');
  }
  const resume = () => her.call('POST', '/user/account/resume', { resume_key, pin: PIN });
  for (const way of [resume, () => her.signIn(), recover]) if ((await way()).status === 200) break;
  await her.call('GET', '/application/submitted');
}

async function giveCodes(her: Customer, dice: Dice, server: StoppedServer) {
  const { email, dob } = her.person;
  if (dice.chance(70)) await her.call('POST', '/user/account/reset', { email });
  const codes = ['000000', ...(await server.codesFor(email))];
  const send = (otp?: string, recovery?: Fields) =>
    her.call(
      'POST',
      '/verifyEmail',
      { email, otp, ...recovery },
      recovery || dice.chance(10) ? '' : undefined,
    );
  const recovery = () => ({
    dob: dice.chance(70) ? dob : dice.oneOf(['1985-11-20', '2020-01-01']),
    pin: dice.chance(90) ? PIN : '1990',
    ...someOf(dice, { request_id: [her.requestId], resume_key: [her.held.resume_key] }, 60),
    ...dice.oneOf([{}, {}, {}, { is_mine: true }, { is_mine: false }, { start_afresh: true }]),
  });
  if (dice.chance(20)) await aFewTimes(dice, 8, () => send('000000'));
  if (dice.chance(25)) vi.setSystemTime(Date.now() + dice.oneOf([14, 16]) * MINUTE);
  const otp = dice.chance(85) ? codes.at(-1) : dice.oneOf(codes);
  await (dice.chance(25) ? send(otp) : aFewTimes(dice, 3, () => send(otp, recovery())));
  if (dice.chance(30)) await her.lenderSets('in_review', { message: 'Looking.' });
  for (const read of Object.values(READING)) await read(her, dice, server);
}

export const SIGNING_IN: Chances = {
  async 'give PINs'(her, dice) {
    const { resume_key } = given(her, dice, 'resume_key');
    const fields = { email: her.person.email, ...(dice.chance(50) && { resume_key }) };
    const path = `/user/account/${fields.resume_key && dice.chance(50) ? 'resume' : 'login'}`;
    if (dice.chance(70)) await aFewTimes(dice, 7, () => her.call('POST', path, { ...fields, pin: '9073' }));
    if (dice.chance(60)) await her.call('POST', path, { ...fields, pin: PIN });
  },
  'ask for codes': (her, dice) =>
    aFewTimes(dice, 4, () =>
      her.call('POST', '/user/account/reset', { email: dice.oneOf([...her.emails, 'a.b+c@gmail.com']) }),
    ),
  'give codes': giveCodes,
  'give other codes': giveCodes,
  'choose a PIN': (her, dice) =>
    her.call('POST', '/user/account/pin', { pin: dice.oneOf([PIN, '1111', '0105']) }),
  async 'sign out, and in'(her, dice) {
    await her.call(
      'POST',
      '/user/account/logout',
      someOf(dice, { resume_key: [given(her, dice, 'resume_key').resume_key] }, 50),
    );
    await her.signIn();
  },
  'create it again': (her, dice) =>
    her.create(someOf(dice, { email: [her.emails[0], TAKEN], lastname: ['Other'], consent: [false] })),
  'correct the details': (her, dice) =>
    her.correct(
      someOf(dice, {
        email: [her.newEmail(), TAKEN],
        telephone: ['08055550100', '08065550100'],
        bvn: [HOLDER.bvn, '22266600000'],
        lastname: [HOLDER.lastname, 'Other'],
        keep: ['mine', 'theirs'],
        consent: [true],
      }),
      anyTab(her, dice),
    ),
  async 'correct the email, after a while'(her, dice) {
    vi.setSystemTime(Date.now() + dice.oneOf([2, 4, 6]) * MINUTE);
    await her.correct({ email: dice.oneOf([her.newEmail(), her.newEmail(), TAKEN]) });
  },
  async 'correct the details again and again'(her, dice) {
    const name = dice.oneOf(['lastname', 'email']);
    for (let count = 0; count < 12; count++)
      await her.correct({ [name]: name === 'email' ? her.newEmail() : dice.oneOf(['Other', 'Another']) });
  },
  'make the payment account': (her) => her.call('POST', '/user/account/payment/create'),
  async 'someone else applies'(her, dice, server) {
    const other = new Customer(her.server);
    const { bvn, telephone } = her.person;
    Object.assign(other.person, someOf(dice, { bvn: [bvn], telephone: [telephone] }, 50));
    Object.assign(other, someOf(dice, { serial: [her.serial], accountNumber: [her.accountNumber] }, 50));
    await other.create();
    if (dice.chance(70)) await other.fillIn().then(() => other.submit());
    await other.call('DELETE', `/application/documents/${her.held.id}`);
    await other.change('POST', '/application/withdraw', { reference: anyReference(her, dice) });
    await other.call('GET', `/application/details?loan_id=${her.held.loan_id}`);
    // What one of them does next can change the other's record.
    await aFewTimes(dice, 3, async () => {
      const one = dice.oneOf([her, other]);
      const own = { bvn: [`2226660${one.serial}`, bvn], telephone: [`0805666${one.serial}`, telephone] };
      if (dice.chance(50)) return one.correct(someOf(dice, own, 70));
      return dice.oneOf(Object.values(FOLLOWING_UP))(one, dice, server);
    });
  },
};

const CHANGES = {
  personal: {
    house_address: ['1 Older Road', '2 Newer Road'],
    state_of_residence: ['Ogun', 'Lagos'],
    code: ['', 'LATER'],
    remove_back: [true],
  },
  employment: {
    employer_city: ['Yaba', 'Epe'],
    net_monthly_income: [40_000, 150_000, 300_000, 600_000],
    other_obligation: [0, 60_000],
    pay_date: [1, 28, 31],
    loan_amount: [200_000, 300_000, 2_000_000],
    loan_tenor: [3, 18],
  },
  account: {
    preferred_account_number: ['0000014578', '0123456785'],
    preffered_account_bankcode: ['058', '011'],
  },
};
const STEPS = ['personal', 'employment', 'account'] as const;

async function save(her: Customer, dice: Dice) {
  const [step, tab] = [dice.oneOf(STEPS), anyTab(her, dice)];
  const [{ revision }, files] = [
    tab,
    { personal: ['file', 'file_back'], employment: ['file'], account: [] }[step],
  ];
  await aFewTimes(dice, 2, () => {
    const picked = dice.someOf(files, 35).map((name) => [name, anyFile(her, dice)]);
    const changes = { ...someOf(dice, CHANGES[step]), ...someOf(dice, { keep: ['mine', 'theirs'] }, 20) };
    // The last reply may have been lost.
    if (dice.chance(50)) tab.revision = revision;
    return her.save(step, { ...changes, ...Object.fromEntries(picked) }, tab);
  });
  if (tab === her.tabs.first && dice.chance(35)) await her.findOut({ revision });
}

export const DRAFTING: Chances = {
  save,
  'save more': save,
  async type(her, dice) {
    const step = dice.oneOf([...STEPS, 'start'] as const);
    // Typing and saves of one step, from either tab, which may overtake each other.
    await aFewTimes(dice, 5, () => {
      const tab = anyTab(her, dice);
      const answers = step === 'start' ? { lastname: 'Oka' } : someOf(dice, CHANGES[step], 60);
      const out = dice.chance(35) && { attempt: Math.max(1, tab.attempt + dice.oneOf([-2, 3])) };
      if (dice.chance(35)) return step === 'start' ? her.correct(answers, tab) : her.save(step, answers, tab);
      const fields = {
        step,
        answers: { ...answers, remove_back: undefined },
        ...someOf(dice, { code: ['TYPED'] }),
      };
      return her.change('PUT', '/application/unsent', { ...fields, ...out }, tab);
    });
    await her.call('GET', dice.oneOf(['/application/start', '/application/submitted']));
  },
  'say more, and ask for the offer': (her, dice) =>
    her.save('employment', someOf(dice, CHANGES.employment, 60)).then(() => her.offer()),
  'open the application': (her) => her.start(),
  'price a loan': (her, dice) =>
    her.call(
      'POST',
      '/application/calculate',
      { loan_amount: dice.oneOf([200_000, 900_000, 9_000_000]), loan_tenor: dice.oneOf([3, 12, 18]) },
      dice.chance(20) ? '' : undefined,
    ),
  accept(her, dice) {
    const loan = quote(dice.oneOf([200_000, 350_000, 3_000_000]), dice.oneOf([6, 12]));
    const monthly_repayment = loan.monthly_repayment + dice.oneOf([0, 0, -0.6, 1, 40]);
    return her.accept(dice.chance(50) ? undefined : { ...loan, monthly_repayment }, anyTab(her, dice));
  },
  'look an account up': (her, dice) =>
    her.call('POST', '/application/account-name', {
      bank_code: dice.oneOf(['011', '058']),
      account_number: '0000014579',
    }),
  submit: (her, dice) => her.submit(anyTab(her, dice)),
  'find out': (her) => her.findOut(),
  'send the last try again': (her) => her.lastTry?.(),
};

async function lenderAnswers(her: Customer, dice: Dice, server: StoppedServer) {
  const path = `/lender/applications/${anyReference(her, dice)}`;
  const { data } = (await server.lender().get(path)).body;
  if (!data) return;
  const stage = dice.oneOf(dice.chance(85) ? [...nextStages(data), data.stage] : STAGES);
  const particulars = {
    needs_documents: { documents: [['id'], ['bank_statement'], ['id', 'bank_statement'], ['other']] },
    offered: { loan_amount: [200_000, 300_000, 623_000, 9_000_000], loan_tenor: [6, 18] },
    paid_out: { paid_on: [-40, -1, 0, 1].map((days) => addDays(todayInLagos(), days)) },
  };
  const usual = particulars[dice.chance(90) ? stage : dice.oneOf(Object.keys(particulars))] ?? {};
  const [said, from] = [someOf(dice, usual, 65), someOf(dice, { from: [data.stage] }, 85)];
  await aFewTimes(dice, 3, () =>
    server.lender().post(`${path}/stage`, {
      stage,
      ...(dice.chance(70) ? said : someOf(dice, usual, 50)),
      ...from,
      ...someOf(dice, { message: ['Sorry.'] }, 50),
    }),
  );
}

function onAFile(method: string): Chances[string] {
  return (her, dice) => {
    const { id, removal_key } = given(her, dice, 'id');
    const fields = {
      ...(method === 'PUT' && { password: dice.oneOf([PASSWORD, `${PASSWORD} `, 'wrong']) }),
      ...(dice.chance(60) && { removal_key }),
    };
    return her.change(
      method,
      `/application/documents/${id}`,
      fields,
      undefined,
      dice.chance(40) ? '' : undefined,
    );
  };
}

/** Files of a few kinds come and go, often just after the lender has asked for them. */
async function sendFiles(her: Customer, dice: Dice, server: StoppedServer) {
  const kinds = [dice.oneOf(['bank_statement', 'id']), dice.oneOf(ASKABLE_KINDS)];
  const ask = () =>
    her.lenderSets('needs_documents', { documents: kinds.slice(dice.below(2)), message: 'Again.' });
  const upload = () => her.upload(anyFile(her, dice), dice.oneOf(kinds));
  const onOne = (method: string) => () => onAFile(method)(her, dice, server);
  if (dice.chance(60)) await ask();
  await upload();
  await aFewTimes(dice, 8, async () =>
    dice.oneOf([
      upload,
      upload,
      upload,
      onOne('DELETE'),
      onOne('DELETE'),
      onOne('PUT'),
      ask,
      () => her.findOut(),
    ])(),
  );
}

async function hearFromMono(her: Customer, dice: Dice, server: StoppedServer) {
  const meta = {
    ...someOf(dice, { ref: [anyReference(her, dice)], retrieved_data: [['Transactions'], ['identity']] }, 70),
    data_status: dice.oneOf(['AVAILABLE', 'AVAILABLE', 'PARTIAL', 'FAILED']),
  };
  const event = `mono.events.account_${dice.oneOf(['connected', 'updated', 'updated', 'unlinked'])}`;
  const body = JSON.stringify({ event, data: { account: { _id: dice.oneOf(['one', 'one', 'two']) }, meta } });
  const secret = dice.chance(95) ? MONO_WEBHOOK_SECRET : 'wrong';
  return server.client().send('POST', '/webhooks/mono', body, { 'mono-webhook-secret': secret });
}

export const FOLLOWING_UP: Chances = {
  'the lender answers': lenderAnswers,
  'the lender answers again': lenderAnswers,
  'send files': sendFiles,
  'send more files': sendFiles,
  async 'send a locked file, and passwords'(her, dice, server) {
    await her.upload(new File([PDFS.locked], 'locked.pdf'));
    await aFewTimes(dice, 3, async () => onAFile('PUT')(her, dice, server));
  },
  'send large files': (her, dice) =>
    aFewTimes(dice, 3, () =>
      her.upload(sampleFile('large.png', Buffer.alloc(dice.oneOf([490_000, 530_000]) + dice.below(1000)))),
    ),
  withdraw: (her, dice) =>
    her.change('POST', '/application/withdraw', { reference: anyReference(her, dice) }),
  async 'answer an offer'(her, dice, server) {
    const reference = anyReference(her, dice);
    if (dice.chance(60)) await her.lenderSets('offered', { loan_amount: dice.oneOf([200_000, 250_000]) });
    if (dice.chance(20)) await WAITING.wait!(her, dice, server);
    const { history = [] } = Object(
      (await server.lender().get(`/lender/applications/${reference}`)).body.data,
    );
    const ids = history.flatMap(({ offer }) => offer?.id ?? []);
    const offer_id = dice.oneOf([ids.at(-1) ?? 'none', ...ids]);
    await her.change('POST', '/application/final-offer', {
      reference: reference.toLowerCase(),
      offer_id,
      accept: dice.chance(65),
    });
  },
  'Mono has news': (her, dice, server) => aFewTimes(dice, 5, () => hearFromMono(her, dice, server)),
  async 'apply again'(her, dice, server) {
    await her.fillIn();
    if (dice.chance(40)) await lenderAnswers(her, dice, server);
    if (dice.chance(70)) await her.submit(anyTab(her, dice));
  },
};

export const INVESTING: Chances = {
  'work out a return': (her, dice) =>
    her.call('POST', calculateInvestment.path, {
      ...investmentDetails(),
      ...someOf(dice, { investment_type: ['1', '3'], repayment_type: ['1', '3', '4'] }, 70),
    }),
  invest: (her, dice) =>
    her.invest({
      ...someOf(
        dice,
        {
          amount: [900_000, 1_234_567.89],
          investment_type: ['1', '2', '3'],
          repayment_type: ['1', '3', '4'],
          email: [her.newEmail()],
          bvn: ['22277700000'],
          accountnumber: ['0123456785'],
          request_id: [`${her.requestId}-other`],
          consent: [false],
          file: [anyFile(her, dice), anyFile(her, dice), ''],
        },
        25,
      ),
    }),
  'find out': (her) => her.findOut(),
  'correct it again and again': (her, dice) =>
    aFewTimes(dice, 14, () =>
      her.invest(someOf(dice, { amount: [900_000, 950_000], file: [goodFile(her, dice)] }, 60)),
    ),
};
