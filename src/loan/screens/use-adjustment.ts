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

/** When a change is priced: at once, after a pause in arrow keys, or once the applicant is done with the control. */
type Timing = 'now' | 'pause' | 'done';

export interface Adjustment extends Choice {
  amount: number;
  error: string | undefined;
  /** The controls hold something other than the figures on screen. */
  isUnpriced: boolean;
  change: (changes: Partial<Choice>, timing: Timing) => void;
  /** Has whatever the controls hold priced. */
  finish: () => void;
}

/** The offer's controls. They hold only keystrokes; once those are sent, they show what the chart holds. */
export function useAdjustment({ snapshot, send }: LoanView, ceiling: Offer, quote: Quote): Adjustment {
  const [typing, setTyping] = useState<(Choice & { timing: Timing }) | null>(null);
  const { adjustment, application } = snapshot.context;
  const isBelowMinimum = snapshot.matches({ offer: { shown: 'belowMinimum' } });
  const isAsked = isBelowMinimum || snapshot.matches({ offer: 'recalculating' });
  const held = (isAsked && adjustment) || { amount: quote.loan_amount, months: quote.loan_tenor };
  const shown = typing ?? { text: formatAmount(toKobo(held.amount)), months: held.months };

  const parsed = v.safeParse(rules.amount, shown.text);
  const amount = parsed.success ? Math.round(parsed.output * 10) / 10 : held.amount;
  const isNew = amount !== held.amount || shown.months !== held.months;
  const tooMuch =
    amount > ceiling.loan_amount && `The most we can offer you is ${formatNaira(ceiling.loan_amount)}`;
  const fault = tooMuch || parsed.issues?.[0].message;
  const tooLittle = isBelowMinimum && !isNew && `Loans start at ${formatNaira(lowestAmount(application))}`;

  const price = useEffectEvent(() => {
    if (fault) return;
    setTyping(null);
    if (isNew) send({ type: 'ADJUST', requestedLoan: { amount, months: shown.months } });
  });

  useEffect(() => {
    if (typing?.timing === 'now') price();
    const timer = typing?.timing === 'pause' ? setTimeout(price, KEY_PAUSE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [typing]);

  return {
    ...shown,
    amount: Math.min(amount, ceiling.loan_amount),
    // A box that is empty or half typed is no mistake until they have done with it.
    error: (typing?.timing === 'done' ? tooMuch : fault) || tooLittle || undefined,
    isUnpriced: isNew || fault !== undefined,
    finish: () => setTyping((now) => now && { ...now, timing: 'now' }),
    change(changes, timing) {
      if (!snapshot.matches({ offer: 'accepting' })) setTyping({ ...shown, ...changes, timing });
    },
  };
}
