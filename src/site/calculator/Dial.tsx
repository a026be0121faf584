import { useId, type ReactNode } from 'react';
import { groupThousands } from '../../../domain/money.ts';
import { AmountInput } from '../../ui/AmountInput.tsx';
import { Slider } from '../../ui/Slider.tsx';
import type { Choice, Range } from './choice.ts';
import styles from './Dial.module.css';

interface DialProps {
  label: string;
  name: string;
  unit: '₦' | 'months';
  choice: Choice;
  range: Range;
  step: number;
  show: (value: number) => string;
  onType: (text: string) => void;
  onSlide: (choice: Choice) => void;
}

/** One figure, set by a slider or typed in the box above it. */
export function Dial({
  label,
  name,
  unit,
  choice,
  range,
  step,
  show,
  onType,
  onSlide,
}: DialProps): ReactNode {
  const id = useId();
  const slideTo = (value: number): void => onSlide({ text: groupThousands(String(value)), value });
  return (
    <div className={styles.dial}>
      <label htmlFor={id}>{label}</label>
      <div className={styles.box}>
        {unit === '₦' && <span>{unit}</span>}
        <AmountInput
          id={id}
          name={name}
          value={choice.text}
          onChange={onType}
          aria-invalid={choice.isUnreadable}
          aria-describedby={`${id}note`}
        />
        {unit !== '₦' && <span>{unit}</span>}
      </div>
      <Slider
        className={styles.slider}
        {...range}
        step={step}
        value={choice.value}
        aria-label={label}
        aria-valuetext={show(choice.value)}
        onChange={(event) => slideTo(event.target.valueAsNumber)}
      />
      <p className={styles.ends} hidden={Boolean(choice.note)}>
        <span>{show(range.min)}</span>
        <span className="visually-hidden"> to </span>
        <span>{show(range.max)}</span>
      </p>
      <output id={`${id}note`} className={styles.note}>
        {choice.note}
      </output>
    </div>
  );
}
