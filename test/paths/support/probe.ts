/** These two functions run inside the page, in jsdom and in Chromium alike, so they use nothing outside themselves. */
import type { TransitionName } from '../../../flow/chart.ts';
import type { StateValue } from 'xstate';

interface Probe {
  /** What the running actor did. */
  microsteps: { transitions: TransitionName[]; value: StateValue }[];
  openedWindows: string[];
  /** Where Back or Forward last landed, before the app had its say. */
  landedAt: string | null;
}

declare global {
  var probe: Probe;
  /** Lets the app finish reading the file that was last picked. */
  var finishReading: () => void;
}

export function installProbe() {
  const probe: Probe = (globalThis.probe = { microsteps: [], openedWindows: [], landedAt: null });
  globalThis.inspectFlow = (event) => {
    if (event.type !== '@xstate.microstep' || event._transitions.length === 0) return;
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
  File.prototype.slice = function (...range) {
    const part = Blob.prototype.slice.apply(this, range);
    const read = part.arrayBuffer.bind(part);
    part.arrayBuffer = () => new Promise<void>((resolve) => (globalThis.finishReading = resolve)).then(read);
    return part;
  };
  window.open = (url) => {
    probe.openedWindows.push(String(url));
    return null;
  };
  window.addEventListener('popstate', () => (probe.landedAt = location.hash.slice(1)), { capture: true });
}

export interface Field {
  /** For one box of a date, with its legend: `Date of birth / Day`. */
  label: string;
  name: string;
  type: string;
  /** As a person sees it: the chosen option's text, or `yes` for a ticked box. */
  value: string;
  isLocked: boolean;
  /** The hint and the error, when the field is marked as wrong. */
  error: string | null;
}

export type View = ReturnType<typeof readPage>;

/** What a person can see and reach. An open dialog is all of that, if the page behind it is inert. */
export function readPage() {
  const textOf = (node?: Node | null) => (node?.textContent ?? '').replace(/\s+/g, ' ').trim();
  const root = document.querySelector('[data-state]');
  const reachable = <Found extends Element>(selector: string) =>
    [...(root?.querySelectorAll<Found>(selector) ?? [])].filter((element) => !element.closest('[inert]'));
  const isOff = (element: Element) => element.matches(':disabled, [readonly], [aria-disabled=true]');

  const fields = reachable<HTMLInputElement | HTMLSelectElement>('input, select').map((control): Field => {
    const label = control.labels?.[0];
    const isPart = control.type === 'text' && label?.contains(control);
    const legend = isPart ? `${textOf(control.closest('fieldset')?.querySelector('legend'))} / ` : '';
    let { value } = control;
    if ('selectedOptions' in control) value &&= textOf(control.selectedOptions[0]);
    else if (control.type === 'checkbox') value = control.checked ? 'yes' : '';
    const about = document.getElementById(control.getAttribute('aria-describedby') ?? '');
    return {
      label: legend + (control.getAttribute('aria-label') ?? textOf(label)),
      name: control.name,
      type: control.type,
      value,
      isLocked: isOff(control),
      error: control.getAttribute('aria-invalid') === 'true' ? textOf(about) : null,
    };
  });

  return {
    ...globalThis.probe,
    address: location.hash.slice(1),
    state: root?.getAttribute('data-state'),
    heading: reachable('h1').map(textOf).join(),
    dialog: reachable('dialog h2').map(textOf).join(),
    text: reachable('main, dialog').map(textOf).join(),
    buttons: reachable(':is(nav[aria-label=Steps], main, dialog) button')
      .filter((button) => !button.closest('[aria-label="There is a problem"]'))
      .map((button) => ({
        name: button.getAttribute('aria-label') ?? textOf(button),
        isDisabled: isOff(button),
      })),
    fields,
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
