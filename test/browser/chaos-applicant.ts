/** An applicant who keeps trying. They look at the screen and do the obvious thing, and never type an answer twice. */
import { errors, expect, type Browser } from '@playwright/test';
import { formatNaira } from '../../domain/money.ts';
import { apiClient } from '../support/applicant.ts';
import { faultyNetwork } from '../support/faulty-network.ts';
import { mailbox } from '../support/mail.ts';
import type { ServerProcess } from '../support/server-process.ts';
import { Applicant, type Upload } from './applicant.ts';
import { seeded, type Invented } from './chaos-answers.ts';

const CHANCE = { drop: 0.3, reload: 0.12, reloadWhileTyping: 0.02, expiry: 0.05 };
const MOST_EXPIRIES = 2;
const MOST_MOVES = 600;

export const newTally = () => ({
  requests: 0,
  lostRequests: 0,
  lostReplies: 0,
  reloads: 0,
  expiredTokens: 0,
});

export async function applyThroughChaos(
  browser: Browser,
  server: ServerProcess,
  person: Invented,
  tally: ReturnType<typeof newTally>,
  onState: (state: string) => void,
) {
  const [weather, whim] = [seeded(`${person.key}/network`), seeded(`${person.key}/moves`)];
  const network = await faultyNetwork(server.url, () => {
    const roll = weather();
    tally.requests++;
    if (roll >= CHANCE.drop) return undefined;
    tally[roll < CHANCE.drop / 2 ? 'lostRequests' : 'lostReplies']++;
    return roll < CHANCE.drop / 2 ? 'loseRequest' : 'loseReply';
  });
  const context = await browser.newContext({ baseURL: network.url, viewport: { width: 360, height: 740 } });
  await context.addInitScript(() => (window.open = () => null));
  const page = await context.newPage();
  page.setDefaultTimeout(5000);
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  const me = new Applicant(page);
  const typed = new Set<string>();
  const story: string[] = [];
  let [expiries, mayHavePin] = [0, false];

  async function reload() {
    tally.reloads++;
    story.push('reload');
    await page.reload({ waitUntil: 'commit' }).catch(() => undefined);
  }

  /** Logging the token out behind the browser's back gives the 401 that its expiry would. */
  async function expireToken() {
    const token = await page.evaluate(() => JSON.parse(sessionStorage.getItem('loan.draft')!).session?.token);
    const reply =
      token &&
      (await apiClient(server.url, token)
        .post('/user/account/logout')
        .catch(() => undefined));
    if (reply?.status !== 200) return;
    [expiries, tally.expiredTokens] = [expiries + 1, tally.expiredTokens + 1];
    story.push('expiry');
  }

  async function complete(form: keyof Invented['forms'], extra: Record<string, true> = {}, file?: Upload) {
    for (const [name, value] of Object.entries({ ...person.forms[form], ...extra })) {
      if (typed.has(`${form}.${name}`)) continue;
      await me.fill({ [name]: value === true || String(value) });
      typed.add(`${form}.${name}`);
      if (whim() < CHANCE.reloadWhileTyping) return reload();
    }
    // A file's bytes are the one thing that a reload may ask for again.
    if (file && !(await page.getByText(file.name, { exact: true }).isVisible())) await me.fill({ file });
    return me.press('CONTINUE');
  }

  async function chooseOffer() {
    const { loan_amount, loan_tenor } = person.stored.offer;
    const wanted = page.getByRole('heading', {
      name: `${formatNaira(loan_amount)} over ${loan_tenor} months`,
    });
    if (await wanted.isVisible()) return me.press('CONTINUE');
    await me.fill({ loan_amount: String(loan_amount) });
    return me.control('loan_amount').press('Enter');
  }

  async function enterCode(state: string) {
    const mails = await mailbox(server.dataDir, person.email);
    const otp = mails.flatMap(({ text }) => /code is (\d{6})/.exec(text)?.[1] ?? []).at(-1);
    const isStillTheLatest = otp === (await me.control('otp').inputValue());
    if (state.endsWith('wrong') && isStillTheLatest) return me.press('Email me a new code');
    if (!otp) return undefined;
    mayHavePin = true;
    return me.answer({ otp, dob: person.forms.start.dob, pin: person.pin }, 'Continue');
  }

  function enterPin(state: string) {
    if (state.endsWith('wrong')) mayHavePin = false;
    return mayHavePin ? me.answer({ pin: person.pin }, 'Continue') : me.press('Email me a code');
  }

  const moves: [RegExp, (state: string) => Promise<unknown>][] = [
    [/^start\.form/, () => complete('start', { consent: true })],
    [/^personal\.form/, () => complete('personal', {}, person.files[0])],
    [/^employment\.form/, () => complete('employment', {}, person.files[1])],
    [/^offer\.shown/, chooseOffer],
    [/^account\.form/, () => complete('account')],
    [/^preview\.checking/, () => me.press('SUBMIT')],
    [/^signIn\.pin/, enterPin],
    [/^signIn\.code/, enterCode],
    [/^conflict/, () => me.press('Use the newer answers')],
    [/Failed$|couldNot/, () => me.press('TRY AGAIN')],
  ];

  async function look() {
    const state = page.locator('[data-state]').getAttribute('data-state', { timeout: 2500 });
    return state.catch(() => 'nothing');
  }

  try {
    const address = `/#/loan-application/start-application?code=${person.code}`;
    await expect(() => page.goto(address)).toPass({ intervals: [100] });
    for (let move = 0; move < MOST_MOVES; move++) {
      const state = await look();
      if (state !== story.at(-1)) story.push(state);
      onState(state);
      if (/^submitted|receipt$|alreadyApplied$/.test(state)) return expect(faults).toEqual([]);
      // The form is refused only if an answer was lost, since every answer was right when typed.
      expect(state, `${person.email}: ${story.join(' > ')}`).not.toMatch(/invalid$|notQualified/);

      const act = moves.find(([pattern]) => pattern.test(state))?.[1];
      // Even a short run has one expiry.
      const expiry = tally.expiredTokens === 0 && state.startsWith('account') ? 1 : CHANCE.expiry;
      try {
        if (state === 'nothing' || whim() < CHANCE.reload) await reload();
        else if (act && expiries < MOST_EXPIRIES && whim() < expiry) await expireToken();
        else await act?.(state);
      } catch (error) {
        // The screen moved on while they were reaching for it.
        if (!(error instanceof errors.TimeoutError)) throw error;
      }
      await page.waitForTimeout(act ? 50 : 200);
    }
    throw new Error(`${person.email} never finished: ${story.join(' > ')}`);
  } finally {
    await context.close();
    network.close();
  }
}
