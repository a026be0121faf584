import type { ComponentProps, ReactNode } from 'react';
import { afterEdit, type Edit } from './amount-editing.ts';

interface AmountInputProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  value: string;
  onChange: (text: string) => void;
  /** The currency's sign, which is shown beside the box. */
  symbol?: string;
}

/** An unstyled money box that groups thousands as they are typed. Read its text with `parseAmount`. */
export function AmountInput({ value, onChange, symbol, ...props }: AmountInputProps): ReactNode {
  function apply(target: HTMLInputElement, edit: Edit): void {
    const box = { text: target.value, caret: target.selectionStart ?? target.value.length };
    const { text, caret } = afterEdit(value, box, edit, symbol);
    // Written here, React finds the text already in place and leaves the caret alone.
    if (text !== box.text) {
      target.value = text;
      target.setSelectionRange(caret, caret);
    }
    onChange(text);
  }

  return (
    <input
      type="text"
      inputMode="decimal"
      autoComplete="off"
      {...props}
      value={value}
      onChange={({ target, nativeEvent }) =>
        apply(target, nativeEvent instanceof InputEvent ? nativeEvent : {})
      }
      onCompositionEnd={({ currentTarget, data }) => apply(currentTarget, { data })}
    />
  );
}
