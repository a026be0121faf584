/** What must be true after every step. */
import { APPLICANT, SECRETS } from '../../../flow/samples/people.ts';
import type { Move } from '../../../flow/moves.ts';
import { lender } from '../../../lender.config.ts';
import { addressOf, parseAddress } from './addresses.ts';
import { linksOn } from './links.ts';
import { has, lacks, mismatch, same } from './mismatch.ts';
import { RANDOM_ID, type Sent } from './network.ts';
import { fieldLabelled } from './person.ts';
import type { View } from './probe.ts';
import type { Answers, Reaction, Screen } from './script.ts';

function checkButtons(
  { buttons, fields }: View,
  { offers = [], disabled = [], isBusy, takesTyping }: Screen,
) {
  const named = (isDisabled: boolean) =>
    buttons.filter((one) => one.isDisabled === isDisabled).map(({ name }) => name);
  for (const name of offers) has('buttons that can be pressed', named(false), name);
  for (const name of disabled) has('disabled buttons', named(true), name);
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

const MONEY = /(?:₦|NGN |USD )[\d,]*\d(?:\.\d\d)?|\d[\d,]*\.\d\d(?!\d)%?/g;

/** Every sum must lie within words that the test expects, so each is checked together with its label. */
function checkWords(
  { text, notices }: View,
  { says = [], alsoSays = [], neverSays = [] }: Screen,
  reaction: Reaction,
) {
  const expected = [...says, ...alsoSays, ...(reaction.alsoSays ?? [])].map((one) =>
    one.replaceAll('\t', ''),
  );
  const isExpected = Array<boolean>(text.length).fill(false);
  for (const words of expected) {
    has('words on the screen', text, words);
    for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1))
      isExpected.fill(true, at, at + words.length);
  }
  for (const words of neverSays) lacks('words on the screen', text, words);
  for (const notice of notices)
    if (!expected.some((words) => notice.includes(words))) mismatch('notice', { oneOf: expected }, notice);
  for (const { 0: sum, index } of text.matchAll(MONEY)) {
    const around = text.slice(Math.max(0, index - 40), index + sum.length + 10);
    if (isExpected.slice(index, index + sum.length).includes(false))
      mismatch(`sum, as nothing expects ${sum}`, { oneOf: expected }, around);
  }
}

function checkBoxes({ fields }: View, { form }: Screen, { hints, signs, closed, ranges }: Reaction) {
  const declared = Object.values(form?.fields ?? {});
  for (const { label, type, ...box } of fields) {
    const name = label.replace(/ \/ .*/, '');
    const field = declared.find((one) => one.label === name);
    if (field) same(`hint for "${name}"`, box.hint, hints?.[name] ?? field.hint ?? '');
    if (box.sign) same(`sign before "${name}"`, box.sign, signs?.[name] ?? '₦');
    // A browser reports no change when a picker that still holds a file is given the same one.
    if (type === 'file') same(`file left in "${name}"`, box.value, '');
    if (type === 'range') same(`range of "${name}"`, box.range, ranges?.[name]);
    same(`options of "${name}" that cannot be chosen`, box.closed, closed?.[name] ?? []);
  }
}

function checkLinks(view: View, screen: Screen) {
  const expected = linksOn(screen);
  const names = new Set(view.links.map(({ name }) => name));
  same('links', [...names].sort(), Object.keys(expected).sort());
  for (const { name, href } of view.links) {
    const isInSite = /^\/?#/.test(href);
    same(
      `address of the link "${name}"`,
      isInSite ? parseAddress(href.replace(/^\/?#/, '')).route : href,
      expected[name],
    );
  }
}

/** What a form's boxes should hold, given what has been typed there. */
export function boxesOn({ form }: Screen, typed: Answers): Answers {
  const all = { ...form?.holds, ...typed };
  const omitted = form?.omits?.(all) ?? [];
  return Object.fromEntries(Object.entries(all).filter(([label]) => !omitted.includes(label)));
}

export function checkScreen(view: View, screen: Screen, typed: Answers): void {
  same('address', parseAddress(view.address), parseAddress(addressOf(screen)));
  same('heading', view.heading, screen.heading ?? '');
  same('dialog', view.dialog, screen.dialog ?? '');
  same('way in or out', view.account, screen.canSignOut ? 'Sign out' : 'My application');
  if (screen.heading) {
    same('title of the tab', view.title, `${screen.heading} | ${lender.name}`);
    same('progress', [view.progress, view.navigation], screen.progress ?? ['', []]);
  }
  const reaction = screen.form?.reacts?.(boxesOn(screen, typed)) ?? {};
  checkWords(view, screen, reaction);
  checkBoxes(view, screen, reaction);
  checkButtons(view, screen);
  checkLinks(view, screen);
  for (const [label, value] of Object.entries(boxesOn(screen, typed)))
    same(`answer in "${label}"`, fieldLabelled(view.fields, label).value, value);
  for (const pin of [SECRETS.pin, SECRETS.wrongPin]) lacks('storage', view.stored, pin);
  for (const detail of Object.values(APPLICANT)) lacks('local storage', view.kept, detail);
}

/** The heading if it is new, a mistake if there is one, and otherwise a message or the control last used. */
export function checkInView(
  { inView }: View,
  before: Screen | undefined,
  screen: Screen,
  { name, event }: Move,
): void {
  const isNew = screen.dialog
    ? screen.dialog !== before?.dialog
    : !before?.dialog && screen.heading !== before?.heading;
  same('answer to whether a toast covers the heading', inView.isHeadingCovered, false);
  const isMistaken = name === 'INVALID' || event.output?.errors;
  const wanted = isMistaken ? 'mistake' : isNew || screen.route !== before?.route ? 'heading' : 'anything';
  if (!inView[wanted]) mismatch('things in the window', { [wanted]: true }, inView);
}

/** A mistake, the person's or one that the server found, is shown at its own field. */
export function checkMistakes({ fields, mistakes }: View, { form }: Screen, { name, event }: Move): void {
  if (name === 'INVALID' && form?.blank) {
    const { label, message } = form.blank;
    has(`mistake at "${label}"`, fieldLabelled(fields, label).error, message);
  }
  for (const [field, message] of Object.entries<string>(event.output?.errors ?? {})) {
    const shown = fields.flatMap(({ name, error }) => (name.startsWith(field) && error) || []);
    has(`mistake at ${field}`, shown.join(), message);
    // A form of one box has no list.
    if (field !== 'password') has('list of mistakes', mistakes.join(), message);
  }
}

export function checkRequests(sent: Sent[], expected: Sent[]): void {
  const masked = JSON.parse(JSON.stringify(sent).replace(/"[0-9a-f]{32}"/g, `"${RANDOM_ID}"`));
  const inOrder = (requests: Sent[]) => requests.toSorted((one, other) => one.to.localeCompare(other.to));
  same('requests', inOrder(masked), inOrder(expected));
}
