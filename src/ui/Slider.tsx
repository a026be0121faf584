import type { ComponentProps, ReactNode } from 'react';
import { classes } from './classes.ts';
import styles from './Slider.module.css';

interface SliderProps extends Omit<ComponentProps<'input'>, 'type'> {
  min: number;
  max: number;
  value: number;
}

/** A native range input. Its filled track is SVG because the security policy forbids style attributes. */
export function Slider({ className, ...props }: SliderProps): ReactNode {
  const { min, max, value } = props;
  const share = max > min ? Math.max(0, (value - min) / (max - min)) : 1;
  return (
    <div className={classes(styles.slider, className)}>
      <svg aria-hidden="true">
        <rect width={`${(share * 100).toFixed(1)}%`} height="100%" />
      </svg>
      <input type="range" {...props} />
    </div>
  );
}
