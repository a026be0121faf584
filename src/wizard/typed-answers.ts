import { createContext } from 'react';
import * as v from 'valibot';
import { memoryStore, type Store } from './storage.ts';

export type FormValues = Record<string, string>;

const KEY = 'typed';
const VERSION = 1;

const stored = v.fallback(
  v.object({
    requestId: v.fallback(v.optional(v.string()), undefined),
    forms: v.record(v.string(), v.fallback(v.record(v.string(), v.fallback(v.string(), '')), {})),
  }),
  () => ({ forms: {} }),
);

/** What has been typed or picked but not yet sent, by form. Text survives a reload; a file's bytes cannot. */
export class TypedAnswers {
  readonly #store: Store;
  readonly #files = new Map<string, File>();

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

  forget(form: string, fields?: readonly string[]): void {
    const others = fields ? Object.entries(this.values(form)).filter(([name]) => !fields.includes(name)) : [];
    this.#write(form, Object.fromEntries(others));
  }

  file(form: string): File | null {
    return this.#files.get(form) ?? null;
  }

  keepFile(form: string, file: File | null): void {
    if (file) this.#files.set(form, file);
    else this.#files.delete(form);
  }

  /** 128 random bits that mark a repeat of one request, until everything is forgotten. */
  requestId(): string {
    const all = this.#read();
    const hex = (byte: number): string => byte.toString(16).padStart(2, '0');
    const requestId = all.requestId ?? Array.from(crypto.getRandomValues(new Uint8Array(16)), hex).join('');
    this.#store.write(KEY, { ...all, version: VERSION, requestId });
    return requestId;
  }

  forgetEverything(): void {
    this.#files.clear();
    this.#store.write(KEY, undefined);
  }
}

export const TypedAnswersContext = createContext(new TypedAnswers(memoryStore()));
