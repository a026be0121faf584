import assert from 'node:assert/strict';
import type { AnyEventObject } from 'xstate';
import type { Field } from './probe.ts';
import type { Harness } from './harness.ts';

/** By label. The first words of a long label will do. */
export type Answers = Record<string, string>;

export function fieldLabelled(fields: Field[], label: string) {
  const field =
    fields.find((one) => one.label === label) ?? fields.find((one) => one.label.startsWith(label));
  assert.ok(
    field,
    `There is no field labelled "${label}", only: ${fields.map((one) => one.label).join(', ')}`,
  );
  return field;
}

/** Works the page by role and label, and remembers what they typed so that the page can be held to it. */
export class Person {
  /** Milliseconds on the page's clock. */
  now = 0;
  /** The form in front of them, when what is typed there should be kept. */
  form: string | undefined;
  /** How many boxes they have changed. */
  changes = 0;
  #typed: { form: string; label: string; name: string; value: string }[] = [];

  constructor(readonly harness: Harness) {}

  visit = (address: string) => this.harness.visit(address);
  press = (button: string) => this.harness.press(button);
  pressEnter = (label: string) => this.harness.pressEnter(label);

  pick(label: string, file: File) {
    this.changes++;
    return this.harness.pick(label, file);
  }

  async wait(ms: number) {
    this.now += ms;
    await this.harness.wait(ms);
  }

  async sees(label: string) {
    return (await this.harness.read()).fields.some((field) => field.label === label);
  }

  /** Like anyone, they leave alone a box that already holds the right answer. */
  async fill(answers: Answers) {
    const { fields } = await this.harness.read();
    for (const [wanted, value] of Object.entries(answers)) {
      const { label, name, type, value: shown } = fieldLabelled(fields, wanted);
      if (shown === value) continue;
      this.changes++;
      if (type === 'checkbox') await this.harness.toggle(label);
      else if (type === 'select-one') await this.harness.choose(label, value);
      else await this.harness.type(label, value);
      if (this.form) this.#typed.push({ form: this.form, label: wanted, name, value });
    }
  }

  typedIn(form: string | undefined): Answers {
    return Object.fromEntries(
      this.#typed.filter((one) => one.form === form).map(({ label, value }) => [label, value]),
    );
  }

  /** As if they had typed these, which the chart has put in their boxes. */
  adopt(form: string, answers: Answers) {
    for (const [label, value] of Object.entries(answers)) this.#typed.push({ form, label, name: '', value });
  }

  /** The chart says when typed answers have served their turn. */
  forget({ type, page, fields }: AnyEventObject) {
    if (type === 'forgetEverythingTyped') this.#typed = [];
    if (type === 'forgetTyped') {
      this.#typed = this.#typed.filter(
        ({ form, name }) => form !== page || (fields && !fields.includes(name)),
      );
    }
  }
}
