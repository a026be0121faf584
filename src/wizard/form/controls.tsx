import { useState, type ComponentProps, type ReactNode } from 'react';
import { AmountInput } from '../../ui/AmountInput.tsx';
import { classes } from '../../ui/classes.ts';
import { Icon } from '../../ui/Icon.tsx';
import { About, FieldFrame, useField, type ControlProps } from './FieldFrame.tsx';
import styles from './form.module.css';

const MOST_SUGGESTIONS = 8;

/** The keyboard and autofill for each kind of text. None sets `maxLength`, which would cut a paste short. */
const KINDS = {
  words: { autoCapitalize: 'words' },
  name: { autoCapitalize: 'words', spellCheck: false },
  // `type="email"` would rewrite or hide what was pasted before we could clean it.
  email: { inputMode: 'email', autoCapitalize: 'none', spellCheck: false },
  phone: { type: 'tel', className: styles.medium },
  digits: { inputMode: 'numeric', className: styles.medium },
  number: { inputMode: 'numeric', className: styles.short },
  pin: { type: 'password', inputMode: 'numeric', className: styles.medium },
  code: { autoCapitalize: 'none', spellCheck: false, className: styles.medium },
} satisfies Record<string, ComponentProps<'input'>>;

interface TextFieldProps extends ControlProps {
  kind: keyof typeof KINDS;
  suggestions?: readonly string[];
}

function closest(suggestions: readonly string[], typed: string): readonly string[] {
  const wanted = typed.trim().toLowerCase();
  const matches = suggestions.filter((suggestion) => suggestion.toLowerCase().includes(wanted));
  const startsIt = (suggestion: string): number => Number(suggestion.toLowerCase().startsWith(wanted));
  // A list short enough to scroll is offered whole before anything is typed.
  if (wanted === '') return suggestions.length < 50 ? suggestions : [];
  return matches.sort((one, other) => startsIt(other) - startsIt(one)).slice(0, MOST_SUGGESTIONS);
}

export function TextField({ kind, autoComplete = 'off', suggestions, ...props }: TextFieldProps): ReactNode {
  const { frame, value, change, input } = useField(props);
  const look: ComponentProps<'input'> = KINDS[kind];
  const listId = suggestions && `${frame.id}-list`;
  // Chrome rebuilds a box when its list first has an option, which makes a composing keyboard type its word
  // again. So the list has a stand-in until the box is used.
  const [isUsed, setUsed] = useState(false);
  return (
    <FieldFrame {...frame}>
      <input
        type="text"
        {...look}
        {...input}
        className={classes(styles.control, look.className)}
        autoComplete={autoComplete}
        list={listId}
        onFocus={() => setUsed(true)}
        readOnly={props.isLocked}
        value={value}
        onChange={(event) => change(event.target.value)}
      />
      {suggestions && (
        <datalist id={listId}>
          {(isUsed ? closest(suggestions, value) : [frame.label]).map((suggestion) => (
            <option key={suggestion} value={suggestion} aria-label={isUsed ? suggestion : undefined} />
          ))}
        </datalist>
      )}
    </FieldFrame>
  );
}

export function MoneyBox({ symbol = '₦', ...props }: ComponentProps<typeof AmountInput>): ReactNode {
  return (
    <div className={classes(styles.money, styles.medium)}>
      <span aria-hidden="true">{symbol}</span>
      <AmountInput {...props} symbol={symbol} className={styles.control} />
    </div>
  );
}

export function AmountField({ symbol, ...props }: ControlProps & { symbol?: string }): ReactNode {
  const { frame, value, change, input } = useField(props);
  return (
    <FieldFrame {...frame}>
      <MoneyBox {...input} symbol={symbol} readOnly={props.isLocked} value={value} onChange={change} />
    </FieldFrame>
  );
}

export function SelectBox(props: ComponentProps<'select'>): ReactNode {
  return (
    <div className={styles.select}>
      <select {...props} className={styles.control} />
      <Icon name="chevron-down" />
    </div>
  );
}

export function SelectField(props: ControlProps): ReactNode {
  const { options = [], placeholder = 'Select', autoComplete } = props;
  const { frame, value, change, input } = useField(props);
  return (
    <FieldFrame {...frame}>
      <SelectBox
        {...input}
        autoComplete={autoComplete}
        value={value}
        onChange={(event) => change(event.target.value)}
      >
        <option value="" disabled>
          {placeholder}
        </option>
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </SelectBox>
    </FieldFrame>
  );
}

/** Its value is `on` or empty. Children stand in for the label, which the error summary still uses. */
export function CheckboxField({ children, ...props }: ControlProps & { children?: ReactNode }): ReactNode {
  const { frame, value, change, input } = useField(props);
  return (
    <div className={styles.field} data-field={frame.name} data-invalid={frame.error ? '' : undefined}>
      <About {...frame} />
      <label className={styles.checkbox}>
        <input
          type="checkbox"
          {...input}
          checked={value !== ''}
          onChange={(event) => change(event.target.checked ? 'on' : '')}
        />
        <span>{children ?? frame.label}</span>
      </label>
    </div>
  );
}
