import { createContext } from 'react';
import * as v from 'valibot';
import type { Answers } from '../../domain/form.ts';
import type { FormEffect } from '../../machines/form-step.ts';
import { forgetStatedPay } from '../stated-pay.ts';
import { randomId } from './random-id.ts';
import { memoryStore, type Store } from '../storage.ts';

export type FormValues = Record<string, string>;

const KEY = 'typed';
const VERSION = 1;
const FILE_NAME = 'pickedFile';

const stored = v.fallback(
  v.object({
    requestId: v.fallback(v.optional(v.string()), undefined),
    forms: v.record(v.string(), v.fallback(v.record(v.string(), v.fallback(v.string(), '')), {})),
  }),
  () => ({ forms: {} }),
);

/** What has been typed but not yet sent, by form. It survives a reload. */
export class TypedAnswers {
  readonly #store: Store;
  readonly #watchers = new Set<(answers: Answers | null) => void>();

  constructor(store: Store) {
    this.#store = store;
  }

  #read(): v.InferOutput<typeof stored> {
    return v.parse(stored, this.#store.read(KEY));
  }

  #write(form: string, values: FormValues): void {
    const all = this.#read();
    this.#store.write(KEY, { ...all, version: VERSION, forms: { ...all.forms, [form]: values } });
  }

  values(form: string): FormValues {
    return this.#read().forms[form] ?? {};
  }

  keep(form: string, field: string, value: string): void {
    this.#write(form, { ...this.values(form), [field]: value });
  }

  /** The file that was last picked there. Its bytes do not survive a reload. */
  fileName(form: string): string | undefined {
    return this.values(form)[FILE_NAME];
  }

  /** Tells the form on screen of answers that the chart puts in its boxes. Gives the way to stop. */
  watch(watcher: (answers: Answers | null) => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  /** Carries out whatever a chart emits, if it is about typing. */
  apply(effect: FormEffect): void {
    if (effect.type === 'forgetEverythingTyped') {
      this.#store.write(KEY, undefined);
      forgetStatedPay();
    }
    if (effect.type === 'retype') for (const watcher of this.#watchers) watcher(effect.answers);
    if (effect.type === 'rememberFileName') this.keep(effect.page, FILE_NAME, effect.name);
    if (effect.type !== 'forgetTyped') return;
    const others = Object.entries(this.values(effect.page)).filter(
      ([name]) => effect.fields && !effect.fields.includes(name),
    );
    this.#write(effect.page, Object.fromEntries(others));
  }

  /** Marks the tries of one request, until everything is forgotten. */
  requestId(): string {
    const all = this.#read();
    const requestId = all.requestId ?? randomId();
    this.#store.write(KEY, { ...all, version: VERSION, requestId });
    return requestId;
  }
}

export const TypedAnswersContext = createContext(new TypedAnswers(memoryStore()));
