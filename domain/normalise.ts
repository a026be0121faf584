import { formatAmount, toKobo } from './money.ts';

/** Direction marks, zero-width spaces and fillers, left by contacts apps, WhatsApp and dictation. */
const INVISIBLE = /[\p{Cf}\p{DI}\ufffc]/gu;

/** An Arabic or Persian keyboard types these. Each run starts at a multiple of 16. */
const ARABIC_DIGITS = /[\u0660-\u0669\u06f0-\u06f9]/g;

export function cleanText(text: string): string {
  return text.replace(INVISIBLE, '').normalize('NFC').replace(/\s+/g, ' ').trim();
}

/** Full-width and Arabic forms become ASCII, and the marks of WhatsApp's *bold* and of quoting come off. */
export function plainText(text: string): string {
  return cleanText(text.normalize('NFKC'))
    .replace(ARABIC_DIGITS, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/^[*_~`'"“‘ ]+|[*_~`'"”’ ]+$/g, '');
}

/** Drops separators and a label such as `tel:`. Other letters stay, for the field to refuse. */
export function normaliseDigits(text: string): string {
  return plainText(text)
    .replace(/[\s\p{Pd}().,/−*_~`'"“”‘’]/gu, '')
    .replace(/^[a-z:]*:/i, '');
}

/** At some banks it is a phone number, and so comes from the contacts app with a country code. */
export function normaliseAccountNumber(text: string): string {
  return normaliseDigits(text).replace(/^(?:\+|00)?2340?(?=[1-9]\d{9}$)/, '0');
}

export function normalisePhone(text: string): string {
  return normaliseAccountNumber(text).replace(/^(?=[789][01]\d{8}$)/, '0');
}

export function normaliseEmail(text: string): string {
  const plain = cleanText(text.replace(/[‘’ʼ`´′]/g, "'").normalize('NFKC'));
  return (/^[^<]*<([^<>]+)>[ .,;]*$/.exec(plain)?.[1] ?? plain)
    .replace(/ ?([.@]) ?/g, '$1')
    .replace(/^(?:[a-z -]+:|[ *"'“(])+|[ *"'”).,;]+$/gi, '')
    .toLowerCase();
}

export type ParsedAmount = { kind: 'amount'; naira: number } | { kind: 'unread'; why: string };

const MULTIPLIERS: Record<string, number> = { k: 1e3, thousand: 1e3, m: 1e6, mil: 1e6, million: 1e6 };

export function parseAmount(text: string): ParsedAmount {
  const bare = plainText(text)
    .toLowerCase()
    .replace(/^(?:nil|none|zero)$/, '0')
    .replace(/^[a-z ]+: ?| only$|\/[=-]$/g, '')
    .replace(/^(?:₦|ngn|=?n=?|#) ?| ?(?:naira|ngn|₦)$/g, '')
    .replace(/(\d) ?n$/, '$1')
    // After points or spaces between the thousands, a comma can only be the decimal one.
    .replace(
      /^(\d{1,3}(?:[. ]\d{3})+),(\d\d?)$/,
      (_, whole: string, kobo) => `${whole.replace(/\D/g, '')}.${kobo}`,
    )
    // Phone keyboards add a space after punctuation.
    .replace(/([.,]) /g, '$1')
    .replace(/,$/, '')
    // In `N250,000.50k`, as on a cheque, the k is kobo and not thousands.
    .replace(/(\d,?\d{3})[.:](\d\d) ?k?$/, '$1.$2');
  const [, figure = '', suffix = ''] = /^(.*?) ?(k|m|mil|thousand|million)?$/.exec(bare) ?? [];
  const multiplier = MULTIPLIERS[suffix] ?? 1;

  // `250.000` is a quarter of a million in some places and 250 in others.
  if (!suffix && /^\d{1,3}\.\d{3}$|^\d+(,\d{3})*,\d{1,2}$/.test(figure)) {
    const [asThousands, asDecimal] = [
      figure.replace(/\D/g, ''),
      figure.replace(/,(?=.*,)/g, '').replace(',', '.'),
    ].map((naira) => formatAmount(toKobo(Number(naira))));
    return { kind: 'unread', why: `Did you mean ${asThousands} or ${asDecimal}? Type it that way` };
  }
  const plain = /^\d{1,3}(\.\d{3}){2,}$/.test(figure) ? figure.replaceAll('.', '') : figure;
  const [, whole, fraction = ''] = /^(\d+|\d{1,3}(?:[, ']\d{3})+)(?:\.(\d*))?$/.exec(plain) ?? [];
  if (whole === undefined || (!suffix && fraction.length > 2)) {
    const isDollars = /\$|usd|dollar/.test(bare);
    return {
      kind: 'unread',
      why: isDollars ? 'Enter the amount in naira' : 'Enter an amount in figures, like 250,000',
    };
  }
  const naira = Number(`${whole.replace(/\D/g, '')}.${fraction}0`) * multiplier;
  return { kind: 'amount', naira: Math.round(naira * 100) / 100 };
}
