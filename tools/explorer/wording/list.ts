/** The rows of the wording list. */
import type { ExplorerData } from '../../../flow/flow.ts';
import type { Scene } from '../screen/messages.ts';
import type { Kind } from './on-screen.ts';

export interface Wording {
  /** Stays the same for as long as the words do. */
  id: string;
  kind: Kind;
  text: string;
  /** Those on which it appears. The first is where `scene` shows it. */
  screens: string[];
  /** The labels of the fields that it belongs to. */
  fields: string[];
  /** Where it is written. None where that is not clear. */
  files?: string[];
  /** None for a mail. */
  scene?: Scene;
  state?: string;
}

/** Sentences that differ only in a figure, a date or the name of a field are the same wording. */
function gistOf(kind: Kind, text: string, element?: Element): string {
  if (element?.closest('section[tabindex] li')) return `summary ${text.endsWith('is missing')}`;
  if (/^(Field message|Hint|Options)$/.test(kind)) return `${kind} ${text}`;
  return `${kind} ${text.replace(/\d+ [A-Z][a-z]+ \d{4}|[\d,.]*\d/g, '#')}`;
}

const idOf = (gist: string): string =>
  Array.from(gist)
    .reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16_777_619) >>> 0, 2_166_136_261)
    .toString(36);

export class WordingList {
  readonly rows: Wording[] = [];
  readonly #byGist = new Map<string, Wording>();

  /** It begins with the mail, which needs no screen. */
  constructor({ mails }: Pick<ExplorerData, 'mails'>) {
    for (const [screen, { subject, text }] of mails)
      this.note({ kind: 'Mail', text: `${subject}\n\n${text}` }, screen);
  }

  note(
    words: Pick<Wording, 'kind' | 'text' | 'scene' | 'state'>,
    screen?: string,
    field?: string | null,
    element?: Element,
  ): void {
    const gist = gistOf(words.kind, words.text, element);
    const row = this.#byGist.get(gist) ?? { id: idOf(gist), ...words, screens: [], fields: [] };
    if (!this.#byGist.has(gist)) this.rows.push(row);
    this.#byGist.set(gist, row);
    if (screen && !row.screens.includes(screen)) row.screens.push(screen);
    if (field && field !== words.text && !row.fields.includes(field)) row.fields.push(field);
  }
}
