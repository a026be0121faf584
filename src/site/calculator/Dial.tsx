import { useId, type ReactNode } from 'react';
import { formatNaira, groupThousands } from '../../../domain/money.ts';
import { count } from '../../../domain/words.ts';
import { AmountInput } from '../../ui/AmountInput.tsx';
import { Slider } from '../../ui/Slider.tsx';
import type { Chosen, Range } from './choice.ts';
import styles from './Dial.module.css';

/** With no script at all, a changed control would sit beside figures that are not its own. See src/before-paint.ts. */
export const IS_PRERENDERED = typeof document === 'undefined';

interface BoxProps {
  label: string;
  name: string;
  unit: '₦' | 'months';
  text: string;
  /** Why the text cannot be read. */
  fault?: string | undefined;
  note?: string | undefined;
  onType: (text: string) => void;
  children?: ReactNode;
}

/** One typed figure. Children stand between the box and what is said about it. */
export function Box({ label, name, unit, text, fault, note = fault, onType, children }: BoxProps): ReactNode {
  const id = useId();
  return (
    <div className={styles.dial}>
      <label htmlFor={id}>{label}</label>
      <div className={styles.box}>
        {unit === '₦' && <span>{unit}</span>}
        <AmountInput
          id={id}
          name={name}
          value={text}
          onChange={onType}
          aria-invalid={fault ? true : undefined}
          aria-describedby={`${id}note`}
        />
        {unit !== '₦' && <span>{text === '1' ? 'month' : unit}</span>}
      </div>
      {children}
      <output id={`${id}note`} className={styles.note}>
        {note}
      </output>
    </div>
  );
}

interface DialProps extends Pick<BoxProps, 'label' | 'unit'> {
  choice: Chosen;
  /** The slider's. A typed figure may lie beyond it. */
  range: Range;
}

const SHOWN = { '₦': formatNaira, months: (months: number) => count(months, 'month') };

/** The largest step that divides both, so that a slider can reach both its ends. */
function commonStep(one: number, other: number): number {
  return other === 0 ? one : commonStep(other, one % other);
}

/** One figure, set by a slider or typed in the box above it. */
export function Dial({ choice, range, ...box }: DialProps): ReactNode {
  const show = SHOWN[box.unit];
  const { value, isUnreadable, note, ...typing } = choice;
  return (
    <Box {...box} {...typing} note={note} fault={isUnreadable ? note : undefined}>
      <Slider
        className={styles.slider}
        {...range}
        step={commonStep(range.step ?? 1, commonStep(range.min, range.max))}
        value={value}
        disabled={IS_PRERENDERED}
        aria-label={box.label}
        aria-valuetext={show(value)}
        onSlide={(slid) => typing.onType(groupThousands(String(slid)))}
      />
      <p className={styles.ends} hidden={Boolean(note)}>
        <span>{show(range.min)}</span>
        <span className="visually-hidden"> to </span>
        <span>{show(range.max)}</span>
      </p>
    </Box>
  );
}
