/** All that a customer and the lender can see, as one fact to a line, with nothing random left in it. */
import { createHash } from 'node:crypto';
import { FORM_STEPS } from '../../../domain/loan/progress.ts';
import { tokenIn } from '../../support/applicant.ts';
import type { webhookPeer } from '../../support/loopback.ts';
import type { Customer } from './customer.ts';

export type Facts = Map<string, string>;

/** The answers that the actions change. The rest are left out, so that a new field changes nothing here. */
const CHANGED = /city|house_address|state_of|pay_date|income|preferred_account_n|loan_/;
const LEFT_OUT = new Set([
  ...FORM_STEPS.flatMap(({ fields }) => Object.keys(fields).filter((name) => !CHANGED.test(name))),
  ...'sha256 size url path typing_key removal_key access_token resume_key revision'.split(' '),
]);
const RANDOM = /\b[LI]N-\w{5}-\w{5}\b|[\da-f]{8}-[\da-f-]{27}|[\w-]+@example\.com/g;

const digestOf = (value: unknown) =>
  createHash('sha1').update(JSON.stringify(value)).digest('hex').slice(0, 4);

export class Onlooker {
  readonly #names: string[] = [];
  readonly #told = new Set<string>();

  constructor(
    readonly her: Customer,
    readonly hook: ReturnType<typeof webhookPeer>,
  ) {}

  /** Random values are numbered in the order in which they were first seen. */
  #plain(text: string) {
    const numbered = text.replace(
      RANDOM,
      (name) => `#${this.#names.indexOf(name) + 1 || this.#names.push(name)}`,
    );
    return numbered
      .replace(/\d{10,}/g, (digits) =>
        digits === this.her.accountNumber ? 'hers' : digits.replace(/(?<=555|666|777)0?\d{4}$/, 'NNNN'),
      )
      .replace(/(?<=\d{4}-\d\d-\d\d)T[\d:.]+Z/g, '');
  }

  factsIn(value: unknown, path: string, facts: Facts = new Map()): Facts {
    if (path.endsWith('_url')) return facts;
    if (Object(value) !== value)
      return value === null ? facts : facts.set(path, this.#plain(String(value as string | number)));
    const { loan_amount, loan_tenor, first_due, schedule } = Object(value);
    if (schedule)
      return facts.set(path, `${loan_amount} over ${loan_tenor} from ${first_due} (${digestOf(value)})`);
    if (Array.isArray(value) && value.every((one) => typeof one === 'string'))
      return this.factsIn(value.join() || null, path, facts);
    for (const [key, inner] of Object.entries(value!))
      if (!LEFT_OUT.has(key)) this.factsIn(inner, `${path}.${this.#plain(key)}`, facts);
    return facts;
  }

  async #opens(link: unknown) {
    return (await this.her.server.client(link as string).get('/application/documents')).body;
  }

  /** The mail and the webhooks that have gone out since the last look. Their order is not promised. */
  async news() {
    const { server, emails, references } = this.her;
    await server.jobsDone();
    const isNew = (id: unknown) => this.#told.size < this.#told.add(String(id)).size;
    const news: string[] = [];
    for (const email of emails)
      for (const { messageId, subject, text } of await server.allMailTo(email)) {
        if (!isNew(messageId)) continue;
        const figures = new Set(
          text.match(/(₦|NGN )[\d,.]*\d|\d+ months|\d+ [A-Z][a-z]+ 20\d\d|ending \d+|(?<=^- ).+/gm),
        );
        const [link] = /http\S+token=\S+/.exec(text) ?? [];
        const opened = link
          ? [`its link opens ${(await this.#opens(tokenIn(link))).reference ?? 'nothing'}`]
          : [];
        news.push(`mail to ${email}: ${[subject, ...[...figures].slice(0, 8), ...opened].join('; ')}`);
      }
    for (const { headers, body } of this.hook.received) {
      const { type, data } = JSON.parse(body);
      if (references.includes(data.reference) && isNew(headers['webhook-id']))
        news.push(`webhook ${type} of ${data.reference}`);
    }
    return news.map((one) => this.#plain(one)).sort();
  }

  async facts(): Promise<Facts> {
    const { server, held, older, references } = this.her;
    const read = async (token: unknown, path: string) => {
      const { message: _, status: _word, ...body } = (await server.client(token as string).get(path)).body;
      return body;
    };
    const seen = {
      record: [],
      draft: held.loan_id && (await read(held.access_token, `/application/details?loan_id=${held.loan_id}`)),
      status: held.access_token && (await read(held.access_token, '/application/submitted')),
      link: held.link && (await read(held.link, '/application/documents')),
      olderToken: older && ((await read(older.access_token, '/application/submitted')).error_code ?? 'works'),
    };
    for (const reference of references) {
      const kind = reference.startsWith('IN') ? 'investments' : 'applications';
      const { audit: _, ...record } = (await server.lender().get(`/lender/${kind}/${reference}`)).body.data;
      // The two sides of an ID arrive in no fixed order, so files go by their names.
      record.documents = Object.fromEntries(
        record.documents
          .map((file) => [`${file.kind} ${file.name.split('.')[0]}`, file])
          .sort(([one], [other]) => one.localeCompare(other)),
      );
      // These go by their references, which are random.
      record.related.sort(
        (one, other) => references.indexOf(one.reference) - references.indexOf(other.reference),
      );
      seen.record.push(record);
    }
    return this.factsIn(JSON.parse(JSON.stringify(seen)), '');
  }
}

/** Facts that share a parent share a line, and what has gone is named once, by its topmost part. */
export function changesBetween(before: Facts, after: Facts): string[] {
  const lines = new Map<string, string[]>();
  const note = (path: string, told: string) => {
    const [, parent = '', name] = /^\.?(?:(.*)\.)?(.*)$/.exec(path)!;
    lines.set(parent, [...new Set([...(lines.get(parent) ?? []), name + told])]);
  };
  for (const [path, value] of after) if (before.get(path) !== value) note(path, `=${value}`);
  const isLeft = (path: string) => [...after.keys()].some((one) => `${one}.`.startsWith(`${path}.`));
  for (const path of before.keys()) {
    const parts = path.split('.');
    const gone = parts.map((_, at) => parts.slice(0, at + 1).join('.')).find((part) => part && !isLeft(part));
    if (gone) note(gone, ' gone');
  }
  return Array.from(lines, ([parent, told]) => `${parent && `${parent}: `}${told.join(', ')}`);
}
