import { createContext } from 'react';
import * as v from 'valibot';
import type { FormEffect } from '../../machines/form-step.ts';
import { memoryStore, type Store } from './storage.ts';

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

  /** Carries out whatever a chart emits, if it is about typing. */
  apply(effect: FormEffect): void {
    if (effect.type === 'forgetEverythingTyped') this.#store.write(KEY, undefined);
    if (effect.type === 'rememberFileName') this.keep(effect.page, FILE_NAME, effect.name);
    if (effect.type !== 'forgetTyped') return;
    const others = Object.entries(this.values(effect.page)).filter(
      ([name]) => effect.fields && !effect.fields.includes(name),
    );
    this.#write(effect.page, Object.fromEntries(others));
  }

  /** 128 random bits that mark a repeat of one request, until everything is forgotten. */
  requestId(): string {
    const all = this.#read();
    const hex = (byte: number): string => byte.toString(16).padStart(2, '0');
    const requestId = all.requestId ?? Array.from(crypto.getRandomValues(new Uint8Array(16)), hex).join('');
    this.#store.write(KEY, { ...all, version: VERSION, requestId });
    return requestId;
  }
}

export const TypedAnswersContext = createContext(new TypedAnswers(memoryStore()));
