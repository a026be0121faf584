import type { Answers as Saved, Fields } from '../../../domain/form.ts';
import type { AnyEventObject } from 'xstate';
import { detailsFields } from '../../../domain/investment/forms.ts';
import { FORM_STEPS } from '../../../domain/loan/progress.ts';
import { startFields } from '../../../domain/loan/start.ts';
import { must } from '../../must.ts';
import { eventually } from './eventually.ts';
import { boxes } from './forms.ts';
import { lacks, mismatch } from './mismatch.ts';
import type { Answers, UserActions, Screen } from './script.ts';
import type { Field, Happening } from './probe.ts';
import type { BrowserTab, Link } from './tab.ts';

const PAUSE_MS = 2000;

export function fieldLabelled(fields: Field[], label: string): Field {
  const field =
    fields.find((one) => one.label === label) ?? fields.find((one) => one.label.startsWith(label));
  return (
    field ??
    mismatch(
      'fields',
      { with: label },
      fields.map((one) => one.label),
    )
  );
}

/** Works the page by role and label, and remembers what they typed so that the page can be held to it. */
export class Person implements UserActions {
  /** Milliseconds on the page's clock. */
  now = 0;
  /** The form in front of them, when what is typed there should be kept. */
  form: string | undefined;
  changes = 0;
  /** They pause after each box, on a network that answers only once they have filled in the next. */
  isSlow = false;
  /** How they asked for a page, until it has come to rest. */
  cameBy: 'address' | 'link' | undefined;
  /** The forms that hold typing which the server has not been sent. */
  readonly unsent = new Set<string>();
  #typed: { form: string; label: string; name: string; value: string }[] = [];

  #saved: Partial<Record<string, Saved>> = {};
  #sealed = { typed: [...this.#typed], unsent: [...this.unsent], saved: this.#saved };

  constructor(readonly tab: BrowserTab) {}

  visit(address: string): Promise<unknown> {
    this.cameBy = 'address';
    return this.tab.visit(address);
  }

  enter(links: Link[], address: string): Promise<unknown> {
    this.cameBy = 'link';
    return this.tab.enter(links, address);
  }

  press(button: string): Promise<unknown> {
    return this.tab.press(button);
  }

  pressToFill(button: string, label: string, value: string): Promise<unknown> {
    this.remember(label, label, value);
    return this.press(button);
  }

  follow(link: string): Promise<unknown> {
    this.cameBy = 'link';
    return this.tab.follow(link);
  }

  async meanwhile(happening: Happening): Promise<unknown> {
    await this.wait(1);
    return this.tab.happen(happening);
  }

  pressEnter(label: string): Promise<unknown> {
    return this.tab.pressEnter(label);
  }

  slide(label: string, value: number): Promise<unknown> {
    return this.tab.slide(label, value);
  }

  pick(label: string, ...files: File[]): Promise<unknown> {
    this.changes++;
    return this.tab.pick(label, ...files);
  }

  async wait(ms: number): Promise<void> {
    this.now += ms;
    await this.tab.wait(ms);
  }

  /** Like anyone, they leave alone a box that already holds the right answer. */
  async fill(answers: Answers): Promise<void> {
    let { fields } = await this.tab.read();
    for (const [wanted, value] of Object.entries(answers)) {
      const { label, name, type, value: shown } = fieldLabelled(fields, wanted);
      if (shown === value) continue;
      this.changes++;
      if (type === 'checkbox') {
        await this.tab.toggle(label);
        // A tick may put other boxes on the page.
        ({ fields } = await this.tab.read());
      } else if (type === 'select-one') await this.tab.choose(label, value);
      else await this.tab.type(label, value);
      this.remember(wanted, name, value);
      if (this.isSlow && FORM_STEPS.some(({ id }) => id === this.form)) await this.#pause();
    }
  }

  /** Typing must go to the server when they stop for a while, or turn to another app. */
  async #pause() {
    this.tab.network.holdTyping();
    await eventually(() => this.tab.read());
    await (this.changes % 3 === 0 ? this.tab.happen('hidden') : this.wait(PAUSE_MS));
    await eventually(() =>
      lacks('forms whose typing has not been sent', [...this.unsent].join(), must(this.form)),
    );
  }

  protected remember(label: string, name: string, value: string): void {
    if (!this.form) return;
    this.#typed.push({ form: this.form, label, name, value });
    this.unsent.add(this.form);
  }

  typedIn(form: string | undefined): Answers {
    return Object.fromEntries(
      this.#typed.filter((one) => one.form === form).map(({ label, value }) => [label, value]),
    );
  }

  /** Typing goes if its answer has been saved as something else since. */
  #yieldTo(saved: Record<string, Saved>): void {
    for (const [form, now] of Object.entries(saved)) {
      const before = this.#saved[form] ?? now;
      const fields = Object.entries<Fields[string]>(
        FORM_STEPS.find(({ id }) => id === form)?.fields ?? startFields,
      );
      const same = fields.filter(
        ([key, { controlName: name = key }]) => name in now && now[name] === before[name],
      );
      const stays = (label: string) => same.some(([, field]) => label.replace(/ \/ .*/, '') === field.label);
      if (Object.keys(now).some((name) => now[name] !== before[name]))
        this.#typed = this.#typed.filter((one) => one.form !== form || stays(one.label));
    }
    this.#saved = { ...saved };
  }

  /** The chart says when typed answers have served their turn. */
  forget({ type, page, fields, answers, forms = {} }: AnyEventObject, screen: Screen | undefined): void {
    if (type === 'savedAnswers') return this.#yieldTo(forms);
    if (type === 'keepTyping') this.#saved[page] = undefined;
    if (type === 'sealTyping')
      this.#sealed = {
        typed: this.#typed.filter(({ form }) => form !== 'start'),
        unsent: [...this.unsent],
        saved: this.#saved,
      };
    if (type === 'unsealTyping') {
      this.#typed = [...this.#sealed.typed.filter(({ form }) => !this.unsent.has(form)), ...this.#typed];
      for (const form of this.#sealed.unsent) this.unsent.add(form);
      this.#saved = { ...this.#saved, ...this.#sealed.saved };
      this.#sealed = { typed: [], unsent: [], saved: {} };
    }
    if (type === 'retype' || type === 'rememberFileNames') this.unsent.add(page);
    if (type === 'forgetTyped' && !fields) this.unsent.delete(page);
    if (type === 'forgetEverythingTyped') this.unsent.clear();
    for (const [form, values] of Object.entries<Answers>(forms)) {
      if (this.unsent.has(form)) continue;
      const declared: Fields = FORM_STEPS.find(({ id }) => id === form)?.fields ?? startFields;
      const restored = Object.entries(values).map(([name, value]) => ({
        form,
        label: must(declared[name]).label,
        name,
        value,
      }));
      this.#typed = [...this.#typed.filter((one) => one.form !== form), ...restored];
    }
    if (type === 'typeIn') {
      const declared: Fields = FORM_STEPS.find(({ id }) => id === page)?.fields ?? detailsFields;
      for (const [name, text] of Object.entries<string>(answers))
        for (const [label, value] of Object.entries(
          boxes({ [name]: must(declared[name]) }, { [name]: text.replaceAll(',', '') }),
        ))
          this.#typed.push({ form: page, label, name, value });
      this.unsent.add(page);
    }
    if (type === 'retype' && answers) {
      // As if they had typed what the chart has put in their boxes.
      const theirs = Object.entries(screen?.fields ?? {}).filter(([name]) => name in answers);
      for (const [label, value] of Object.entries(boxes(Object.fromEntries(theirs), answers)))
        this.#typed.push({ form: page, label, name: '', value });
    }
    if (type === 'forgetEverythingTyped') [this.#typed, this.#saved] = [[], {}];
    if (type === 'forgetTyped') {
      this.#typed = this.#typed.filter(
        ({ form, name }) => form !== page || (fields && !fields.includes(name)),
      );
    }
  }
}
