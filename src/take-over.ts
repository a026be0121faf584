/** The app replaces the prerendered page, where the visitor may already have scrolled, typed or pressed something. */
import type { AppRouter } from './routes/router.ts';
import { sessionStore } from './storage.ts';

const controlsIn = (page: Element | null): HTMLElement[] =>
  page ? [...page.querySelectorAll<HTMLElement>('a, button, input, select, summary')] : [];

type Box = HTMLInputElement | HTMLSelectElement;

const isChanged = (box: Box): boolean =>
  'options' in box ? !box.selectedOptions[0]?.defaultSelected : box.value !== box.defaultValue;

/** Swapping the page in the middle of a tap would lose it, and in the middle of a word would type it twice. */
export async function handsOff(): Promise<void> {
  while (performance.now() < busyUntil) await new Promise((resolve) => setTimeout(resolve, 50));
}

export function takeOver(router: AppRouter, root: HTMLElement, render: () => void): void {
  const before = controlsIn(root.querySelector(`.prerendered#${document.documentElement.dataset.showing}`));
  // Even on a page that a link has left.
  const changed = [...root.querySelectorAll<Box>('input, select')].filter(
    (box) => !box.form && isChanged(box),
  );
  const focused = document.activeElement;
  const caret =
    focused instanceof HTMLInputElement && ([focused.selectionStart, focused.selectionEnd] as const);
  const top = scrollY;
  let after: HTMLElement[] = [];
  // A flow's first address sends the window to the top once more.
  const stop = router.subscribe('onRendered', ({ toLocation }) => {
    if (top > 0 && before.length > 0) scrollTo({ top });
    if (root.querySelector('[data-state]') && !toLocation.state.shownByChart) return;
    stop();
    queueMicrotask(() => after[before.findIndex((old) => old.hasAttribute('data-pressed'))]?.click());
  });
  render();

  if (controlsIn(root).length === before.length) after = controlsIn(root);
  for (const [at, control] of after.entries()) {
    const old = before[at];
    if (old?.matches('[open] > summary')) control.click();
    if (old !== focused) continue;
    control.focus({ preventScroll: true });
    if (caret && caret[0] !== null && control instanceof HTMLInputElement)
      control.setSelectionRange(...caret);
  }
  // A calculator remembers each box by its name. This comes last, as its answer can add a link.
  for (const { name, value } of changed) sessionStore('site').write(name, value);
}
