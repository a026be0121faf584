import { formatAmount, groupThousands, toKobo } from '../../domain/money.ts';
import { parseAmount } from '../../domain/normalise.ts';

export interface BoxText {
  text: string;
  caret: number;
}

/** What an `input` event says was done. */
export interface Edit {
  inputType?: string;
  data?: string | null;
  isComposing?: boolean;
}

const FIGURE = /^[\d,]*(\.\d*)?$/;
/** Our own commas always have three digits after them. */
const SHORT_TAIL = /,\d{0,2}$/;
/** Above this, kobo no longer fit a whole number exactly, and reformatting would change the digits. */
const LARGEST_EXACT_NAIRA = 1e13;

const withoutCommas = (text: string): string => text.replaceAll(',', '');
const grouped = (text: string): string => withoutCommas(text).replace(/^\d+/, groupThousands);

/** Regroups, and leaves the caret after the same digit. */
function regroup({ text, caret }: BoxText): BoxText {
  const result = grouped(text);
  let toPass = withoutCommas(text.slice(0, caret)).length;
  let position = 0;
  while (toPass > 0) if (result[position++] !== ',') toPass--;
  return { text: result, caret: position };
}

/** A comma of ours would come straight back, so deleting one takes the digit beyond it. */
function deleteBeyondComma({ text, caret }: BoxText, forward: boolean): BoxText {
  const at = forward ? caret : caret - 1;
  return { text: text.slice(0, at) + text.slice(at + 1), caret: at };
}

/** Text that has one reading becomes a plain figure. Anything else stays, for the field to ask about. */
function tidyPaste(box: BoxText, symbol: string): BoxText {
  // Tidying would drop a naira sign, which in a box for dollars is the very thing to ask about.
  if (symbol !== '₦') return FIGURE.test(box.text) ? regroup(box) : box;
  const parsed = parseAmount(box.text);
  if (parsed.kind !== 'amount' || parsed.naira > LARGEST_EXACT_NAIRA) return box;
  const text = formatAmount(toKobo(parsed.naira));
  return { text, caret: text.length };
}

/** What a money box should hold once the browser has applied an edit to `previous`. */
export function afterEdit(
  previous: string,
  box: BoxText,
  { inputType = '', data, isComposing }: Edit,
  symbol = '₦',
): BoxText {
  // A keyboard that composes would type its whole word again after any change to the box.
  if (isComposing) return box;
  const isDeletion = inputType.startsWith('delete');
  // Android keyboards paste by "typing" the whole text, so the event's type alone cannot tell.
  const isTyping = isDeletion || /^(\d+|.)$/.test(data ?? '');
  if (!isTyping) return tidyPaste(box, symbol);
  // Until three digits follow it, a comma that was typed may stand for the point.
  const hasTheirComma = SHORT_TAIL.test(box.text) && (data === ',' || SHORT_TAIL.test(previous));
  if (hasTheirComma || !FIGURE.test(box.text)) return box;

  const tookOurComma = isDeletion && grouped(box.text) === previous;
  return regroup(tookOurComma ? deleteBeyondComma(box, inputType.endsWith('Forward')) : box);
}
