import { useId, useRef, type ReactNode } from 'react';
import type { Offer } from '../../../domain/contract/application.ts';
import { formatAmount, formatNaira, toKobo } from '../../../domain/money.ts';
import { TENORS, type Quote } from '../../../domain/offer.ts';
import { lender } from '../../../lender.config.ts';
import { Slider } from '../../ui/Slider.tsx';
import { describedBy, FieldFrame } from '../../wizard/form/FieldFrame.tsx';
import { MoneyBox, SelectBox } from '../../wizard/form/controls.tsx';
import { Form } from '../../wizard/form/Form.tsx';
import { Notice } from '../../wizard/parts.tsx';
import { describeLoan } from '../rows.ts';
import type { LoanView } from '../view.ts';
import styles from './OfferControls.module.css';
import type { Adjustment } from './use-adjustment.ts';

interface OfferControlsProps {
  snapshot: LoanView['snapshot'];
  ceiling: Offer;
  quote: Quote;
  adjustment: Adjustment;
}

function Status({ snapshot, quote }: OfferControlsProps): ReactNode {
  if (snapshot.matches({ offer: 'recalculating' })) return 'Working out the new repayment…';
  if (snapshot.matches({ offer: { shown: 'unchanged' } })) return `Still ${describeLoan(quote)}`;
  if (!snapshot.matches({ offer: { shown: 'lowered' } })) return null;
  return (
    <Notice tone="warning">
      {`Over ${quote.loan_tenor} months the most we can offer is ${formatNaira(quote.loan_amount)}, so we have lowered the amount.`}
    </Notice>
  );
}

/** During a call these are `aria-disabled` and ignore input: real disabling would drop the focus. */
export function OfferControls(props: OfferControlsProps): ReactNode {
  const { snapshot, ceiling, quote, adjustment } = props;
  const { text, amount, months, error, change, commit } = adjustment;
  const id = useId();
  const input = useRef<'pointer' | 'keys' | null>(null);
  const busy = snapshot.hasTag('busy');
  const shared = {
    'aria-disabled': busy || undefined,
    onKeyDown: () => (input.current = 'keys'),
    onPointerDown: () => (input.current = 'pointer'),
  };
  const amountFrame = {
    id,
    name: 'loan_amount',
    label: 'Loan amount',
    hint: `Up to ${formatNaira(ceiling.loan_amount)}.`,
    error,
  };
  const tenors = [...new Set([...TENORS, quote.loan_tenor])].sort((one, other) => one - other);

  function release(): void {
    input.current = null;
    commit();
  }

  return (
    <Form onSubmit={release}>
      <FieldFrame {...amountFrame}>
        <MoneyBox
          {...shared}
          {...describedBy(amountFrame)}
          id={id}
          name="loan_amount"
          readOnly={busy}
          value={text}
          onChange={(typed) => change({ text: typed }, 'pause')}
        />
        <Slider
          {...shared}
          aria-label="Loan amount slider"
          aria-valuetext={formatNaira(amount)}
          min={0}
          max={ceiling.loan_amount}
          step={lender.loan.amountStep}
          value={amount}
          onChange={({ target }) =>
            change(
              { text: formatAmount(toKobo(target.valueAsNumber)) },
              input.current === 'pointer' ? 'release' : 'pause',
            )
          }
          onPointerUp={release}
          onTouchEnd={release}
        />
      </FieldFrame>
      <FieldFrame id={`${id}-tenor`} name="loan_tenor" label="Loan tenor" hint={null} error={undefined}>
        <SelectBox
          {...shared}
          id={`${id}-tenor`}
          name="loan_tenor"
          value={months}
          onChange={({ target }) =>
            change({ months: Number(target.value) }, input.current === 'keys' ? 'pause' : 'now')
          }
        >
          {tenors.map((tenor) => (
            <option key={tenor} value={tenor} disabled={tenor < (ceiling.shortest_tenor ?? 0)}>
              {`${tenor} months`}
            </option>
          ))}
        </SelectBox>
        <output className={styles.status}>
          <Status {...props} />
        </output>
      </FieldFrame>
    </Form>
  );
}
