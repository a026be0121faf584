import type { ReactNode } from 'react';
import { nameOf } from '../names.ts';
import controls from './controls.module.css';

interface SwitchProps<Option> {
  options: Option[];
  value: Option;
  onChange: (option: Option) => void;
}

export function Switch<Option extends string>({ options, value, onChange }: SwitchProps<Option>): ReactNode {
  return (
    <div className={controls.group}>
      {options.map((option) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {nameOf(option)}
        </button>
      ))}
    </div>
  );
}
