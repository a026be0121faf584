/** What must be true after every step. */
import assert from 'node:assert/strict';
import { SECRETS } from '../../../flow/samples/people.ts';
import type { Move } from '../../../flow/turn.ts';
import { addressOf, parseAddress } from './addresses.ts';
import type { Sent } from './network.ts';
import { fieldLabelled, type Answers } from './person.ts';
import type { View } from './probe.ts';
import type { Screen } from './script.ts';

/** Stands for the 128 random bits of a `request_id`. */
export const RANDOM_ID = '<random id>';

/** Stands for the tab's name, and for an attempt that is higher than its last. */
export const STAMP = { writer: RANDOM_ID, attempt: '<higher>' };

/** Unlike a bare assertion, this keeps both the label and the two values in the message. */
export function same(what: string, actual: unknown, expected: unknown) {
  const [found, wanted] = [actual, expected].map((value) => JSON.stringify(value ?? null));
  assert.deepEqual(
    JSON.parse(found!),
    JSON.parse(wanted!),
    `Wrong ${what}\n  expected ${wanted}\n  found    ${found}`,
  );
}

function checkButtons(
  { buttons, fields }: View,
  { offers = [], disabled = [], isBusy, takesTyping }: Screen,
) {
  const named = (isDisabled: boolean) =>
    buttons.filter((one) => one.isDisabled === isDisabled).map(({ name }) => name);
  for (const name of offers) assert.ok(named(false).includes(name), `"${name}" cannot be pressed`);
  for (const name of disabled) assert.ok(named(true).includes(name), `"${name}" is not shown as disabled`);
  if (isBusy) same('buttons enabled while busy', named(false), offers);
  else same('disabled buttons', named(true), disabled);

  const boxes = fields.filter(({ type }) => type !== 'select-one' && type !== 'checkbox');
  const odd = boxes
    .filter(({ label, isLocked }) => {
      const isLive = Array.isArray(takesTyping) ? takesTyping.includes(label) : takesTyping;
      return isLocked !== Boolean(isBusy && !isLive);
    })
    .map(({ label }) => label);
  same(isBusy ? 'boxes that take typing while busy' : 'locked boxes', odd, []);
}

export function checkScreen(view: View, screen: Screen, typed: Answers) {
  same('address', parseAddress(view.address), parseAddress(addressOf(screen)));
  same('heading', view.heading, screen.heading ?? '');
  same('dialog', view.dialog, screen.dialog ?? '');
  for (const words of screen.says ?? [])
    assert.ok(view.text.includes(words), `The screen does not say "${words}":\n${view.text}`);
  for (const words of screen.neverSays ?? [])
    assert.ok(!view.text.includes(words), `The screen says "${words}"`);
  checkButtons(view, screen);
  for (const [label, value] of Object.entries({ ...screen.form?.holds, ...typed })) {
    if (screen.form?.omits?.includes(label)) continue;
    same(`answer in "${label}"`, fieldLabelled(view.fields, label).value, value);
  }
  for (const pin of [SECRETS.pin, SECRETS.wrongPin])
    assert.ok(!view.stored.includes(pin), 'The PIN is in storage');
}

/** A mistake, the person's or one that the server found, is shown at its own field. */
export function checkMistakes({ fields }: View, { form }: Screen, { name, event }: Move) {
  if (name === 'INVALID' && form?.blank) {
    const { label, message } = form.blank;
    assert.ok(fieldLabelled(fields, label).error?.includes(message), `"${label}" does not say "${message}"`);
  }
  for (const [field, message] of Object.entries<string>(event.output?.errors ?? {})) {
    const isShown = fields.some((one) => one.name.startsWith(field) && one.error?.includes(message));
    assert.ok(isShown, `${field} does not say "${message}"`);
  }
}

export function checkRequests(sent: Sent[], expected: Sent[]) {
  const masked = JSON.parse(JSON.stringify(sent).replace(/"[0-9a-f]{32}"/g, `"${RANDOM_ID}"`));
  const inOrder = (requests: Sent[]) => requests.toSorted((one, other) => one.to.localeCompare(other.to));
  same('requests', inOrder(masked), inOrder(expected));
}
