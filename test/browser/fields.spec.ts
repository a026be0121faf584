/** `npm run paths -- --cover fields`: every declared field, on the real screen and at the real server. */
import { money, type Field } from '../../domain/fields.ts';
import { questionsOf } from '../../domain/form.ts';
import { replayListing } from '../../flow/replay.ts';
import { bySurprises, pathToState } from '../../flow/runs.ts';
import { happyPath, moveIds } from '../../flow/moves.ts';
import { casesFor, FILES, KEYBOARDS, wholeDates } from '../../tools/qa/fields/cases.ts';
import { FORMS } from '../../tools/qa/fields/forms.ts';
import { scriptFor } from '../../tools/qa/player/script.ts';
import { SCRIPTS } from '../paths/scripts.ts';
import { chromiumTab } from '../../tools/qa/player/chromium-tab.ts';
import { boxes } from '../../tools/qa/player/forms.ts';
import { Person } from '../../tools/qa/player/person.ts';
import { Run } from '../../tools/qa/player/run.ts';
import { expect, test } from './paths-fixtures.ts';

const { PATHS_FLOWS } = process.env;
const runs = new Map();

for (const { id, flow, state, fields, usual, button, sign, server } of FORMS) {
  if (PATHS_FLOWS && !PATHS_FLOWS.split(',').includes(flow)) continue;
  const script = scriptFor(SCRIPTS, flow);
  const cases = questionsOf(fields).flatMap(([name, field]) =>
    casesFor(field, usual[name]!, sign).map((one) => ({ name, field, ...one })),
  );
  const count = cases.length + (fields.file ? FILES.length : 0);
  const replay = { type: 'replay', description: `npm run paths -- --cover fields --flow ${flow}` };

  test(
    `${flow}-fields-${id}: screen and server agree on ${count} cases`,
    { annotation: replay },
    async ({ page, lender }) => {
      test.slow();
      if (!runs.has(flow)) runs.set(flow, replayListing(script.flow));
      const tab = await chromiumTab(page);
      const [run, person, send] = [new Run(script, tab), new Person(tab), await server?.(lender)];
      for (const move of moveIds(pathToState(script.flow.chart, runs.get(flow), state, bySurprises)!))
        await run.play(move);

      const front = page.locator('//dialog | //*[@data-state][not(.//dialog)]//main');
      const frameOf = (name: string, { controlName = name }: Field) =>
        front.locator(`[data-field="${controlName}"]`);
      const messageOf = (name: string, field: Field) =>
        frameOf(name, field).evaluate((frame) =>
          frame.matches('[data-invalid]')
            ? frame.querySelector('[id$=-about] > :last-child')!.textContent
            : undefined,
        );
      const isOnScreen = async (name: string) => (await frameOf(name, fields[name]!).count()) > 0;

      async function agree(what: string, name: string, field: Field, typed: unknown, isTaken: boolean) {
        const { controlName = name } = field;
        const { reply, held } =
          (await send?.({ ...usual, [name]: typed, ...(typed === '' && { [controlName]: '' }) })) ?? {};
        const said =
          reply?.body.errors?.[controlName] ?? (reply?.status === 413 ? reply.body.message : undefined);
        const message = send ? said : isTaken ? undefined : expect.any(String);
        if (send) expect.soft(said === undefined, `The server takes ${what}: ${said}`).toBe(isTaken);
        await expect
          .configure({ soft: true, timeout: 3000 })
          .poll(() => messageOf(name, field), `The screen's message for ${what}`)
          .toEqual(message);
        return held?.[name];
      }

      // Sent with a box empty, a form checks each change from then on.
      await person.press(button);
      await expect(front.locator('[data-invalid]').first()).toBeVisible();
      const shown = (await tab.read()).fields;
      for (const [name, field] of questionsOf(fields)) {
        if (!(await isOnScreen(name))) continue;
        const { kind, options, autoComplete = 'off', controlName = name } = field;
        const control = shown.find((one) => [controlName, `${name}_day`].includes(one.name))!;
        if (KEYBOARDS[kind]) expect.soft(control.keyboard, `The keyboard for ${name}`).toBe(KEYBOARDS[kind]);
        expect
          .soft((control.autofill ?? 'off').replace('-day', ''), `The autofill of ${name}`)
          .toBe(autoComplete);
        if (control.type === 'select-one' && control.value === '')
          await agree(`${name}, empty`, name, field, '', false);
        if (!options) continue;
        expect.soft(control.options, `The options of ${name}`).toEqual(options.map(({ label }) => label));
        // What the server makes of each option. A long list shows as much at its two ends.
        for (const { value } of options.length > 12 ? [options[0]!, options.at(-1)!] : options) {
          const { reply, held } = (await send?.({ ...usual, [name]: value })) ?? {};
          expect.soft(reply?.body.errors, `${name} as ${value}`).toBeUndefined();
          if (held) expect.soft(String(held[name]), `${name} as stored`).toBe(value);
        }
      }

      const selects = questionsOf(fields).filter(([, { options, kind }]) => options ?? kind === 'bank');
      await person.fill(boxes(Object.fromEntries(selects), usual));
      for (const { name, field, what, typed, means } of cases) {
        if (selects.some(([one]) => one === name) || field.kind === 'tickBox' || !(await isOnScreen(name)))
          continue;
        const box = { [name]: { ...field, kind: field.kind === 'date' ? 'date' : 'words' } } as const;
        // Emptying an empty box would be no change.
        if (typed === '') await person.fill(boxes(box, usual));
        await person.fill(boxes(box, { [name]: typed }));
        const held = await agree(
          `${name}, ${what} (${typed.slice(0, 30)})`,
          name,
          field,
          typed,
          means !== undefined,
        );
        const isOwnEmail = name === 'email' && typed === usual.email;
        if (held !== undefined && !isOwnEmail) expect.soft(held, `${name} as stored, ${what}`).toBe(means);
      }

      for (const [name, field] of questionsOf(fields).filter(([, { kind }]) => kind === 'date')) {
        for (const whole of wholeDates('1994-03-27')) {
          await person.fill({ [`${field.label} / Day`]: whole });
          const parts = (await tab.read()).fields.filter((one) => one.name.startsWith(`${name}_`));
          expect
            .soft(parts.map(({ value }) => value).join(), `${name}, pasted as ${whole}`)
            .toMatch(/^27,(03|March),1994$/);
        }
      }

      for (const { what, bytes, isTaken } of fields.file ? FILES : []) {
        const file = new File([new Uint8Array(bytes)], 'scan.pdf');
        await person.pick(fields.file!.label, file);
        await expect(frameOf('file', fields.file!)).toContainText('Getting it ready');
        await tab.finishReading();
        await expect(frameOf('file', fields.file!)).not.toContainText('Getting it ready');
        await agree(`a file that is ${what}`, 'file', fields.file!, file, isTaken);
      }
    },
  );
}

if (PATHS_FLOWS?.split(',').includes('loan') ?? true) {
  const replay = { type: 'replay', description: 'npm run paths -- --cover fields --flow loan' };

  test(
    'loan-fields-offer: CONTINUE accepts nothing but the figures shown',
    { annotation: replay },
    async ({ page }) => {
      const script = scriptFor(SCRIPTS, 'loan');
      const tab = await chromiumTab(page);
      const run = new Run(script, tab);
      const usual = happyPath(script.flow);
      const steps = usual.slice(0, usual.findIndex(({ state }) => state === 'offer.shown.ready') + 1);
      for (const move of moveIds(steps)) await run.play(move);
      const most = steps.at(-1)!.snapshot.context.application.ceiling.loan_amount;
      const refused = casesFor(money('Loan amount'), most).filter(({ means }) => means === undefined);

      for (const typed of [...refused.map((one) => one.typed), `${most + 1}`]) {
        await tab.type('Loan amount', typed);
        // A finger does not wait to see whether the button is disabled.
        await page.getByRole('button', { name: 'CONTINUE' }).dispatchEvent('click');
        await expect(page.locator('main'), `The offer, at "${typed}"`).toContainText(
          'Change the amount to continue',
        );
        expect(tab.network.sent).toEqual([]);
      }
    },
  );
}
