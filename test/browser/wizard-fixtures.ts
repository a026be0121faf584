import { newApplicant, succeeds, type Fields } from '../support/applicant.ts';
import { faultyNetwork, type FaultyNetwork } from '../support/faulty-network.ts';
import { PIN } from './applicant.ts';
import { test as base } from './fixtures.ts';

const ROUTES = {
  personal: ['start', 'personal-information', 'personal.form'],
  employment: ['personal', 'employment-details', 'employment.form'],
  offer: ['employment', 'loan-offer', 'offer.shown'],
  account: ['accept', 'account-details', 'account.form'],
  preview: ['account', 'form-preview', 'preview.checking'],
} as const;

type Seeded = Awaited<ReturnType<typeof newApplicant>>;

interface Wizard {
  network: FaultyNetwork;
  /** An account with a PIN, made through the API, whose application is complete up to `through`. */
  member: (through?: Parameters<typeof newApplicant>[1], details?: Fields) => Promise<Seeded>;
  /** Opens a step, signed in as a new member who has saved the ones before it. */
  arriveAt: (step: keyof typeof ROUTES) => Promise<Seeded>;
  /** Likewise, but as `applicant.person` on their own phone, which locks and is opened by the PIN. */
  unlockAt: (step: keyof typeof ROUTES) => Promise<Seeded>;
  /** Given with `test.use`, it has each test arrive at this step before it begins. */
  startAt: keyof typeof ROUTES | undefined;
  /** The member who did so. */
  owner: Seeded;
}

/** The browser reaches the real server through a network that the test can spoil. */
export const test = base.extend<Wizard>({
  network: async ({ server }, provide) => {
    const network = await faultyNetwork(server.url);
    await provide(network);
    network.close();
  },
  baseURL: ({ network }, provide) => provide(network.url),
  member: ({ server }, provide) =>
    provide(async (through, details) => {
      const member = await newApplicant(server.url, through, details);
      await succeeds(member.api.post('/user/account/pin', { pin: PIN }));
      return member;
    }),
  arriveAt: ({ member, applicant, page }, provide) =>
    provide(async (step) => {
      const [through, route, state] = ROUTES[step];
      const seeded = await member(through);
      const { api, person } = seeded;
      const draft = { version: 1, session: { token: api.token, email: person.email }, applicant: person };
      await page.addInitScript((text) => {
        if (location.protocol === 'http:' && !sessionStorage.getItem('loan.draft'))
          sessionStorage.setItem('loan.draft', text);
      }, JSON.stringify(draft));
      await applicant.open(route);
      await applicant.isAt(state);
      return seeded;
    }),
  unlockAt: ({ member, applicant, page }, provide) =>
    provide(async (step) => {
      const [through, route, state] = ROUTES[step];
      const seeded = await member(through, applicant.person);
      await page.goto('/robots.txt');
      const key = JSON.stringify({ key: seeded.key, hasPin: true, isUnderWay: true });
      await page.evaluate((text) => localStorage.setItem('loan.resumeKey', text), key);
      await applicant.open(route);
      await applicant.answer({ pin: PIN }, 'Continue');
      await applicant.isAt(state);
      return seeded;
    }),
  startAt: [undefined, { option: true }],
  owner: [
    async ({ startAt, arriveAt }, provide) => provide(startAt && (await arriveAt(startAt))),
    { auto: true },
  ],
});

export { PIN };
export { expect } from './fixtures.ts';
