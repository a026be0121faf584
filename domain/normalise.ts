import { MONTH_NAMES } from './dates.ts';

/** Direction marks, zero-width spaces and soft hyphens, which contacts apps and WhatsApp wrap text in. */
const INVISIBLE = /\p{Cf}/gu;

/** Where the Arabic-Indic and Persian digits start: an Arabic keyboard types these. */
const OTHER_ZEROS = [0x660, 0x6f0];

export function cleanText(text: string): string {
  return text.replace(INVISIBLE, '').normalize('NFC').replace(/\s+/g, ' ').trim();
}

/** Full-width and Arabic forms become ASCII, and the marks of WhatsApp's *bold* and of quoting come off. */
function plainText(text: string): string {
  return cleanText(text.normalize('NFKC'))
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => {
      const code = digit.charCodeAt(0);
      return String(code - (OTHER_ZEROS.findLast((zero) => zero <= code) ?? 0));
    })
    .replace(/^[*_~`'"“‘ ]+|[*_~`'"”’ ]+$/g, '');
}

/** Drops separators only. A letter stays, so that the field refuses it rather than guess. */
export function normaliseDigits(text: string): string {
  return plainText(text).replace(/[\s\p{Pd}().,/−]/gu, '');
}

export function normalisePhone(text: string): string {
  return normaliseDigits(text)
    .replace(/^tel:/i, '')
    .replace(/^(?:\+|00)?2340?(?=\d{10}$)/, '0')
    .replace(/^(?=[789][01]\d{8}$)/, '0');
}

export function normaliseEmail(text: string): string {
  const plain = cleanText(text.normalize('NFKC'));
  return (/<([^<>]+)>$/.exec(plain)?.[1] ?? plain)
    .replace(/^mailto:/i, '')
    .replace(/ ?([.@]) ?/g, '$1')
    .replace(/^[*"“‘]+|[*"”’.,;]+$/g, '')
    .toLowerCase();
}

/** `1990-May-1` becomes `1990-05-01`. The result may still be no date: the field checks that. */
export function normaliseDate(text: string): string {
  const [year = '', month = '', day = '', ...rest] = text.split('-').map(plainText);
  const name = month.toLowerCase().replace(/\.$/, '');
  const named = MONTH_NAMES.findIndex((full) => name.length >= 3 && full.toLowerCase().startsWith(name));
  const pad = (part: string): string => part.replace(/^\d$/, '0$&');
  const dayNumber = day.replace(/(?<=\d)(st|nd|rd|th)$/i, '');
  return [year, pad(named < 0 ? month : String(named + 1)), pad(dayNumber), ...rest].join('-');
}

export type ParsedAmount =
  | { kind: 'amount'; naira: number }
  /** `250.000` is a quarter of a million in some places and 250 in others. */
  | { kind: 'ambiguous'; asThousands: number; asDecimal: number }
  | { kind: 'invalid' };

const MULTIPLIERS: Record<string, number> = { k: 1e3, thousand: 1e3, m: 1e6, million: 1e6 };

export function parseAmount(text: string): ParsedAmount {
  const bare = plainText(text)
    .toLowerCase()
    .replace(/^(?:₦|ngn|=?n=?|#|\$|usd) ?| ?(?:naira|ngn|₦)$/g, '');
  const [, figure = '', suffix = ''] = /^(.*?) ?(k|m|thousand|million)?$/.exec(bare) ?? [];
  const multiplier = MULTIPLIERS[suffix] ?? 1;

  if (!suffix && /^\d{1,3}\.\d{3}$|^\d+,\d{1,2}$/.test(figure)) {
    const [asThousands, asDecimal] = [figure.replace(/\D/, ''), figure.replace(',', '.')];
    return { kind: 'ambiguous', asThousands: Number(asThousands), asDecimal: Number(asDecimal) };
  }
  const plain = /^\d{1,3}(\.\d{3}){2,}$/.test(figure) ? figure.replaceAll('.', '') : figure;
  const [, whole, fraction = ''] = /^(\d+|\d{1,3}(?:[, ']\d{3})+)(?:\.(\d*))?$/.exec(plain) ?? [];
  if (whole === undefined || (!suffix && fraction.length > 2)) return { kind: 'invalid' };
  const naira = Number(`${whole.replace(/\D/g, '')}.${fraction}0`) * multiplier;
  return { kind: 'amount', naira: Math.round(naira * 100) / 100 };
}
