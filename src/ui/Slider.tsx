import { useRef, type ComponentProps, type ReactNode, type TouchEvent } from 'react';
import { classes } from './classes.ts';
import styles from './Slider.module.css';

interface SliderProps extends Omit<ComponentProps<'input'>, 'type' | 'onChange'> {
  min: number;
  max: number;
  value: number;
  onSlide: (value: number) => void;
  /** The finger or the mouse has let go. */
  onRelease?: () => void;
}

/** How far a finger moves before it is known to be sliding or scrolling. */
const SLOP_PX = 8;

interface Swipe {
  x: number;
  y: number;
  way?: 'across' | 'along';
  /** Where the finger would put the thumb. */
  value?: number;
}

/** A native range input. Its filled track is SVG because the security policy forbids style attributes. */
export function Slider({ className, onSlide, onRelease, ...props }: SliderProps): ReactNode {
  const { min, max, value } = props;
  const share = max > min ? Math.min(1, Math.max(0, (value - min) / (max - min))) : 1;
  const swipe = useRef<Swipe | null>(null);

  // Browsers move the thumb as soon as a finger lands, even one that goes on to scroll.
  function follow({ touches }: TouchEvent): void {
    const { clientX: x = 0, clientY: y = 0 } = touches[0] ?? {};
    const from = (swipe.current ??= { x, y });
    const [along, across] = [Math.abs(x - from.x), Math.abs(y - from.y)];
    if (along + across > SLOP_PX) from.way ??= along > across ? 'along' : 'across';
  }

  function slide(to: number): void {
    if (swipe.current) swipe.current.value = to;
    if (!swipe.current || swipe.current.way === 'along') onSlide(to);
  }

  function lift({ type }: TouchEvent): void {
    const { way, value: to } = swipe.current ?? {};
    swipe.current = null;
    if (way === 'across' || to === undefined || (!way && type === 'touchcancel')) return;
    onSlide(to);
    onRelease?.();
  }

  return (
    <div className={classes(styles.slider, className)}>
      <svg aria-hidden="true">
        <rect width={`${(share * 100).toFixed(1)}%`} height="100%" />
      </svg>
      <input
        type="range"
        {...props}
        onChange={({ target }) => slide(target.valueAsNumber)}
        onTouchStart={follow}
        onTouchMove={follow}
        onTouchEnd={lift}
        onTouchCancel={lift}
        onMouseUp={onRelease}
      />
    </div>
  );
}
