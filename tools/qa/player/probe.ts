/** These functions run inside the page, in jsdom and in Chromium alike, so they use nothing outside themselves. */
import type { TransitionName } from '../../../flow/chart.ts';
import type { AnyActorRef, StateValue } from 'xstate';

interface Probe {
  /** What the running actor did. */
  microsteps: { transitions: TransitionName[]; value: StateValue }[];
  openedWindows: string[];
  /** Links that lead out of the site. The probe notes them, and goes nowhere. */
  followed: string[];
  /** Where Back or Forward last landed, before the app had its say. */
  landedAt: string | null;
  /** To the browser's history. */
  entriesAdded: number;
}

declare global {
  var probe: Probe;
  /** The actor that last took a step. */
  var runningActor: Pick<AnyActorRef, 'getSnapshot'> | undefined;
  /** Lets the app finish reading the file that was last picked. */
  var finishReading: () => void;
}

export function installProbe(): void {
  const probe: Probe = (globalThis.probe = {
    microsteps: [],
    openedWindows: [],
    followed: [],
    landedAt: null,
    entriesAdded: 0,
  });
  globalThis.inspectFlow = (event) => {
    if (event.type !== '@xstate.microstep' || event._transitions.length === 0) return;
    globalThis.runningActor = event.actorRef;
    probe.microsteps.push({
      transitions: event._transitions.map(({ source: { path }, eventType, guard }) => ({
        source: { path },
        eventType,
        guard: typeof guard === 'function' ? guard.name : guard,
      })),
      value: Reflect.get(event.snapshot, 'value'),
    });
  };
  // The app begins by reading a picked file's first bytes, and here it waits for them until the path says so.
  const reading: (() => void)[] = [];
  globalThis.finishReading = () => reading.splice(0).forEach((finish) => finish());
  File.prototype.slice = function (...range) {
    const part = Blob.prototype.slice.apply(this, range);
    const read = part.arrayBuffer.bind(part);
    part.arrayBuffer = () => new Promise<void>((resolve) => reading.push(resolve)).then(read);
    return part;
  };
  const push = history.pushState.bind(history);
  history.pushState = (...entry) => {
    probe.entriesAdded++;
    push(...entry);
  };
  window.print = () => probe.openedWindows.push('print');
  window.open = (url) => {
    probe.openedWindows.push(String(url));
    return null;
  };
  window.addEventListener('click', (event) => {
    const href = (event.target as Element).closest('a')?.getAttribute('href');
    if (!href || /^\/?#/.test(href)) return;
    event.preventDefault();
    probe.followed.push(href);
  });
  window.addEventListener('popstate', () => (probe.landedAt = location.hash.slice(1)), { capture: true });
}

export type Happening =
  | { leftForMs: number }
  | { sharedKey: object | null }
  | { leftIn: Record<string, string> }
  | 'return'
  | 'forgotten'
  | 'hidden';

export function happen(what: Happening): void {
  if (what === 'return') window.dispatchEvent(new Event('focus'));
  else if (what === 'hidden') {
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
    Reflect.deleteProperty(document, 'hidden');
  } else if (what === 'forgotten') {
    localStorage.setItem('tabs.forgotten', `${Math.random()}`);
    window.dispatchEvent(new Event('storage'));
  } else if ('leftIn' in what) Object.assign(sessionStorage, what.leftIn);
  else if ('sharedKey' in what) {
    if (what.sharedKey) localStorage.setItem('loan.resumeKey', JSON.stringify(what.sharedKey));
    else localStorage.removeItem('loan.resumeKey');
    window.dispatchEvent(new Event('storage'));
  } else {
    // The phone wakes that much later. The clock is then put back, so that every date stays today's.
    window.dispatchEvent(new Event('wheel'));
    const now = Date.now.bind(Date);
    Date.now = () => now() + what.leftForMs;
    document.dispatchEvent(new Event('visibilitychange'));
    Date.now = now;
  }
}

/** Text that stands beside something else. */
export function looseText(): string[] {
  return [...document.querySelectorAll('[data-state]:not([data-state=arriving]) *')].flatMap(
    ({ childNodes }) =>
      [...childNodes].flatMap((node) => (childNodes.length > 1 && node instanceof Text ? node.data : [])),
  );
}

export interface Field {
  /** For one box of a date, with its legend: `Date of birth / Day`. */
  label: string;
  name: string;
  type: string;
  /** As a person sees it: the chosen option's text, or `yes` for a ticked box. */
  value: string;
  isLocked: boolean;
  options: string[];
  /** The options that cannot be chosen. */
  closed: string[];
  hint: string;
  /** What stands before an amount. */
  sign: string;
  /** A slider's least, most, step and place. */
  range: number[];
  /** Its `inputmode` or `type`, and its `autocomplete`. */
  keyboard: string;
  autofill: string | null;
  /** The hint and the error, when the field is marked as wrong. */
  error: string | null;
}

type Words = 'anyHeading' | 'heading' | 'dialog' | 'text' | 'title' | 'account' | 'progress' | 'address';
type Lists = 'notices' | 'navigation' | 'mistakes' | 'toasts' | 'rows';

export interface View extends Probe, Record<Words, string>, Record<Lists, string[]> {
  state: string | null | undefined;
  buttons: { name: string; isDisabled: boolean }[];
  links: { name: string; href: string }[];
  fields: Field[];
  focusedField: string | null | undefined;
  inView: Record<'heading' | 'mistake' | 'anything' | 'isHeadingCovered', boolean>;
  /** Local storage, and every kind of storage, as JSON. */
  kept: string;
  stored: string;
}

/** What a person can see and reach. An open dialog is all of that, if the page behind it is inert. */
export function readPage(): View {
  const textOf = (node?: Node | null) => (node?.textContent ?? '').replace(/\s+/g, ' ').trim();
  const root = document.querySelector('[data-state]');
  const inert = [...document.querySelectorAll('[inert]')];
  const reachable = <Found extends Element>(selector: string) =>
    [...(root?.querySelectorAll<Found>(selector) ?? [])].filter(
      (element) => !inert.some((part) => part.contains(element)),
    );
  const isOff = (element: Element) => element.matches(':disabled, [readonly], [aria-disabled=true]');

  const nameOf = (element: Element) => element.getAttribute('aria-label') ?? textOf(element);
  const MISTAKES = '[aria-label="There is a problem"]';

  // jsdom lays nothing out, so there everything is in view and nothing is covered.
  function isInView(element: Element) {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= -1 && bottom <= innerHeight + 1;
  }
  const anyInView = (selector: string) =>
    document.body.clientHeight === 0 || reachable(selector).some(isInView);
  const [toast, title] = ['[aria-label=Notifications] [data-tone]', 'h1, dialog h2'].map((selector) =>
    reachable(selector)[0]?.getBoundingClientRect(),
  );

  // jsdom's own `labels` searches the whole page for each box.
  const labels = reachable<HTMLLabelElement>('label');
  const fields = reachable<HTMLInputElement | HTMLSelectElement>('input:not([hidden]), select').map(
    (control): Field => {
      const label = labels.find((one) => (one.htmlFor ? one.htmlFor === control.id : one.contains(control)));
      const isPart = control.type === 'text' && label?.contains(control);
      const legend = isPart ? `${textOf(control.closest('fieldset')?.querySelector('legend'))} / ` : '';
      let { value } = control;
      if ('selectedOptions' in control) value &&= textOf(control.selectedOptions[0]);
      else if (control.type === 'checkbox') value = control.checked ? 'yes' : '';
      const options = [...control.querySelectorAll('option')].filter((option) => option.value);
      const about = document.getElementById(control.getAttribute('aria-describedby') ?? '');
      return {
        label: legend + (control.getAttribute('aria-label') ?? textOf(label)),
        name: control.name,
        type: control.type,
        value,
        isLocked: isOff(control),
        options: options.map(textOf),
        closed: options.filter(({ disabled }) => disabled).map(textOf),
        hint: textOf(about?.querySelector('[class*=hint]')),
        sign: control.inputMode === 'decimal' ? textOf(control.previousElementSibling) : '',
        range: 'step' in control ? [control.min, control.max, control.step, value].map(Number) : [],
        keyboard: control.getAttribute('inputmode') ?? control.type,
        autofill: control.getAttribute('autocomplete'),
        error: control.getAttribute('aria-invalid') === 'true' ? textOf(about) : null,
      };
    },
  );

  return {
    ...globalThis.probe,
    anyHeading: textOf(document.querySelector('h1')),
    address: location.hash.slice(1),
    state: root?.getAttribute('data-state'),
    heading: reachable('h1').map(textOf).join(),
    dialog: reachable('dialog h2').map(textOf).join(),
    text: reachable('main, dialog').map(textOf).join(),
    notices: reachable(':is(main, dialog) [data-tone]').map(textOf),
    title: document.title,
    account: textOf(root?.querySelector('header [class*=account]')),
    progress: reachable('nav[aria-label=Steps] > p').map(textOf).join(),
    navigation: reachable('nav[aria-label=Steps] button').map(nameOf),
    buttons: reachable(':is(nav[aria-label=Steps], main, dialog) button')
      .filter((button) => !button.closest(MISTAKES))
      .map((button) => ({ name: nameOf(button), isDisabled: isOff(button) })),
    links: reachable('a').map((link) => ({ name: nameOf(link), href: link.getAttribute('href') ?? '' })),
    mistakes: reachable(`${MISTAKES} button`).map(textOf),
    rows: reachable('main tr').map((row) => [...row.children].map(textOf).join('\t')),
    kept: JSON.stringify(Object.entries(localStorage)),
    fields,
    focusedField: document.activeElement?.getAttribute('name'),
    inView: {
      heading: reachable('main :is(h1, h2), dialog h2').slice(0, 1).some(isInView),
      mistake: anyInView(`${MISTAKES} h2, [data-invalid] [id$=-about], [role=alert]:not([data-tone])`),
      anything: anyInView(
        'h1, main output:not(:empty), [data-tone], [data-invalid] [id$=-about], :focus, [aria-disabled]',
      ),
      isHeadingCovered: Boolean(
        toast && title && toast.bottom > title.top && toast.top < title.bottom && toast.left < title.right,
      ),
    },
    toasts: reachable('[aria-label=Notifications] [data-tone]').map(
      (toast) => `${toast.getAttribute('data-tone')}: ${textOf(toast)}`,
    ),
    stored: JSON.stringify([
      Object.entries(sessionStorage),
      Object.entries(localStorage),
      document.cookie,
      history.state,
    ]),
  };
}
