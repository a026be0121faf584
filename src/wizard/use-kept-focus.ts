import { useEffect, useRef, type FocusEvent } from 'react';

/**
 * A button may go as it is pressed, as "Cancel upload" does. Unless a screen has put the focus somewhere, the control
 * before it takes it. Gives the `onFocus` of the element that holds them all.
 */
export function useKeptFocus(): (event: FocusEvent) => void {
  const trail = useRef<HTMLElement[]>([]);
  useEffect(() => {
    const [focused, ...earlier] = trail.current;
    if (focused?.isConnected === false && document.activeElement === document.body)
      earlier.find(({ isConnected }) => isConnected)?.focus({ preventScroll: true });
  });
  return ({ currentTarget, target }) => {
    const controls = [
      ...currentTarget.querySelectorAll<HTMLElement>('h1, a, button, input, select, [tabindex]'),
    ];
    trail.current = controls.slice(0, controls.findIndex((one) => one === target) + 1).reverse();
  };
}
