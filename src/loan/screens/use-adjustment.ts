import { useEffect, useEffectEvent, useState } from 'react';
import * as v from 'valibot';
import type { Offer } from '../../../domain/contract/application.ts';
import { formatAmount, formatNaira, toKobo } from '../../../domain/money.ts';
import type { Quote } from '../../../domain/offer.ts';
import * as rules from '../../../domain/rules.ts';
import { lowestAmount } from '../../../machines/loan/progress.ts';
import type { LoanView } from '../view.ts';

const KEY_PAUSE_MS = 700;

interface Choice {
  text: string;
  months: number;
}

/** When a change is priced: at once, after a pause in key presses, or when the slider is let go. */
type Timing = 'now' | 'pause' | 'release';

export interface Adjustment extends Choice {
  amount: number;
  error: string | undefined;
  change: (changes: Partial<Choice>, timing: Timing) => void;
  /** Asks the chart to price the controls' values. False when they are the quote's already. */
  commit: () => boolean;
}

/** The offer's controls. They hold only keystrokes; once those are sent, they show what the chart holds. */
export function useAdjustment({ snapshot, send }: LoanView, ceiling: Offer, quote: Quote): Adjustment {
  const [typing, setTyping] = useState<(Choice & { timing: Timing }) | null>(null);
  const { adjustment, application } = snapshot.context;
  const isBelowMinimum = snapshot.matches({ offer: { shown: 'belowMinimum' } });
  const isUnpriced = isBelowMinimum || snapshot.matches({ offer: 'recalculating' });
  const held = (isUnpriced && adjustment) || { amount: quote.loan_amount, months: quote.loan_tenor };
  const shown = typing ?? { text: formatAmount(toKobo(held.amount)), months: held.months };

  function read(text: string): { amount: number; error?: string } {
    const parsed = v.safeParse(rules.amount, text);
    if (!parsed.success) return { amount: held.amount, error: parsed.issues[0].message };
    const amount = Math.round(parsed.output * 10) / 10;
    if (amount <= ceiling.loan_amount) return { amount };
    return {
      amount: ceiling.loan_amount,
      error: `The most we can offer you is ${formatNaira(ceiling.loan_amount)}`,
    };
  }

  function commit(choice: Choice | null = typing): boolean {
    if (!choice) return false;
    const { amount, error } = read(choice.text);
    if (error) return true;
    setTyping(null);
    const isNew = amount !== held.amount || choice.months !== held.months;
    if (isNew) send({ type: 'ADJUST', requestedLoan: { amount, months: choice.months } });
    return isNew;
  }

  const commitAfterPause = useEffectEvent(() => commit());
  useEffect(() => {
    // A figure that ends in a point is still being typed.
    if (typing?.timing !== 'pause' || typing.text.endsWith('.')) return undefined;
    const timer = setTimeout(commitAfterPause, KEY_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typing]);

  const { amount, error } = read(shown.text);
  return {
    ...shown,
    amount,
    error: typing
      ? error
      : isBelowMinimum
        ? `Loans start at ${formatNaira(lowestAmount(application))}`
        : undefined,
    commit: () => commit(),
    change(changes, timing) {
      if (snapshot.hasTag('busy')) return;
      const next = { text: shown.text, months: shown.months, ...changes };
      setTyping({ ...next, timing });
      if (timing === 'now') commit(next);
    },
  };
}
