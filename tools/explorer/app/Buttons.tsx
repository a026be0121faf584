import type { ComponentProps, ReactNode } from 'react';
import { inWords } from '../../../flow/names.ts';
import controls from './controls.module.css';

interface SwitchProps<Option> {
  options: Option[];
  value: Option;
  onChange: (option: Option) => void;
}

export function Switch<Option extends string>({ options, value, onChange }: SwitchProps<Option>): ReactNode {
  const press = (one: Option): Press => [
    inWords(one),
    () => onChange(one),
    { 'aria-pressed': one === value },
  ];
  return <Buttons of={options.map(press)} />;
}

/** Its words, what it does, and perhaps more attributes. */
export type Press = [label: string, onClick: () => void, more?: ComponentProps<'button'>];

export function Buttons({ of }: { of: Press[] }): ReactNode {
  return (
    <div className={controls.group}>
      {of.map(([label, onClick, more], index) => (
        <button key={index} type="button" onClick={onClick} {...more}>
          {label}
        </button>
      ))}
    </div>
  );
}
