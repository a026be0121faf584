import type { FocusEvent, ReactNode } from 'react';
import { plainText } from '../../../domain/normalise.ts';
import { FieldFrame, useField, type ControlProps } from './FieldFrame.tsx';
import styles from './form.module.css';

const PARTS = [
  { part: 'day', label: 'Day' },
  { part: 'month', label: 'Month' },
  { part: 'year', label: 'Year' },
] as const;

type Parts = Record<(typeof PARTS)[number]['part'], string>;

/** What comes along with a date that is copied: a label, a weekday, a time, a full stop. */
const AROUND_A_DATE =
  /^[a-z .]+: ?|^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[,. ]+|(?:T|,? )\d\d?:\d\d.*$|[.,;]$/gi;

/** A whole date put into one box, as `01/05/1990`, `1 May 1990` or `1990-05-01`, with or without its separators. */
function wholeDate(pasted: string): Parts | undefined {
  const text = plainText(pasted)
    .replace(AROUND_A_DATE, '')
    // No month is 19 or 20, so eight digits have one reading.
    .replace(/^(\d\d)(\d\d)((?:19|20)\d\d)$/, '$1/$2/$3')
    .replace(/^((?:19|20)\d\d)(\d\d)(\d\d)$/, '$1/$2/$3')
    .replace(/^(\d\d?)([a-z]{3,})(\d{4})$/i, '$1/$2/$3');
  const [first = '', middle = '', last = '', ...more] = text.split(/ of |[\p{Pd}/., ]+/iu);
  if (more.length > 0 || !/^\d{1,4}$/.test(last)) return undefined;
  if (/^\d{4}$/.test(first)) return { year: first, month: middle, day: last };
  const [day, month] = /^\d/.test(first) ? [first, middle] : [middle, first];
  return last.length === 4 ? { day, month, year: last } : undefined;
}

/** What the boxes hold, as `year-month-day` exactly as typed. */
export function dateIn(box: (part: keyof Parts) => string): string {
  const whole = PARTS.map(({ part }) => wholeDate(box(part))).find(Boolean);
  return (['year', 'month', 'day'] as const)
    .map((part) => whole?.[part] ?? box(part).replaceAll('-', '/'))
    .join('-');
}

/** Three boxes for one answer. */
export function DateField(props: ControlProps): ReactNode {
  const { frame, value, change, input } = useField(props);
  const [year = '', month = '', day = ''] = value.split('-');
  const parts: Parts = { day, month, year };

  function leave({ currentTarget, relatedTarget }: FocusEvent): void {
    if (!currentTarget.closest('fieldset')?.contains(relatedTarget)) input.onBlur();
  }

  return (
    <FieldFrame {...frame} isGroup>
      <div className={styles.date}>
        {PARTS.map(({ part, label }) => (
          <label key={part}>
            {label}
            <input
              type="text"
              inputMode="numeric"
              {...input}
              id={`${frame.id}-${part}`}
              name={`${frame.name}_${part}`}
              className={styles.control}
              autoComplete={props.autoComplete ? `${props.autoComplete}-${part}` : 'off'}
              readOnly={props.isLocked}
              value={parts[part]}
              onChange={(event) => change(dateIn((one) => (one === part ? event.target.value : parts[one])))}
              onBlur={leave}
            />
          </label>
        ))}
      </div>
    </FieldFrame>
  );
}
