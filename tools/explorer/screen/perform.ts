/** Does to the real form what a person would have done, so that it holds their answers and their errors. */
import type { AnyEventObject } from 'xstate';

/** A form's list of mistakes. */
export const MISTAKES = 'section[tabindex]';
/** The consent box is in no event: a form cannot be sent without it. */
const TICKED = '[data-field="consent"] input:not(:checked)';
/** In ticks, after which the screen is shown as it stands. */
const PATIENCE = 50;

/** Not a timer, which a browser slows to a few milliseconds, and in a hidden tab to a second. React waits in the same two ways. */
function tick(): Promise<unknown> {
  return new Promise((resolve) => {
    if ('setImmediate' in globalThis) return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', resolve);
    port1.start();
    return port2.postMessage(null);
  });
}

/** Long enough for a form's effects, and what they draw. */
export async function settle(): Promise<void> {
  for (let ticks = 0; ticks < 4; ticks++) await tick();
}

async function until(isDone: () => boolean): Promise<void> {
  for (let tries = 0; tries < PATIENCE && !isDone(); tries++) await tick();
}

function enter(control: Element | null, value: string): void {
  if (!control) return;
  // React only notices a value that is set past its own setter.
  Reflect.set(Object.getPrototypeOf(control), 'value', value, control);
  control.dispatchEvent(new Event('change', { bubbles: true }));
}

function fill(form: Element, answers: object): void {
  for (const [key, value] of Object.entries(answers)) {
    // A select holds the chosen word, which an answer keeps under `<field>_label`.
    const field = form.querySelector(`[data-field="${key.replace(/_label$/, '')}"]`);
    const boxes = [...(field?.querySelectorAll('input') ?? [])].reverse();
    if (value instanceof Object) fill(form, value);
    // A date's year, month and day.
    else if (boxes.length === 3) boxes.forEach((box, at) => enter(box, String(value).split('-')[at] ?? ''));
    else if (field && value !== null && value !== undefined)
      enter(field.querySelector('input, select'), String(value));
  }
}

const formInFront = (): HTMLFormElement | null =>
  document.querySelector<HTMLFormElement>('dialog form') ?? document.querySelector('form');

/** Fills in the form and sends it, whatever is in it. */
export async function typeAndSend(answers: Record<string, string>, isUnsent = false): Promise<void> {
  const form = formInFront();
  if (!form) return;
  fill(form, answers);
  form.querySelector<HTMLElement>(TICKED)?.click();
  await tick();
  if (!isUnsent) form.requestSubmit();
  await settle();
}

/** `hasSent` tells when the form has answered a press of its button. */
export async function perform({ type, ...fields }: AnyEventObject, hasSent: () => boolean): Promise<void> {
  const form = formInFront();
  // A picked file is in the context, so the screen shows it by itself.
  if (!form || 'file' in fields || 'kind' in fields || 'id' in fields) return;
  if (type === 'INVALID' || type === 'EDIT') {
    const [text, any] = ['input[type="text"]', 'input'].map((selector) => form.querySelector(selector));
    enter(text ?? any ?? null, '');
    if (type === 'EDIT') return;
  } else {
    fill(form, fields);
    if ('answers' in fields) form.querySelector<HTMLElement>(TICKED)?.click();
    // A form that was wrong a moment ago drops its list of mistakes only when it is sent.
    if (!form.querySelector(MISTAKES) || Object.keys(fields).length === 0) return;
  }
  form.requestSubmit();
  await until(hasSent);
}
