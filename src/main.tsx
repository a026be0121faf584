import './ui/base.css';
import './site/shell/prerendered.css';
import { createHashHistory, RouterProvider } from '@tanstack/react-router';
import { StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { preloadFlows } from './routes/flow-routes.tsx';
import { createAppRouter, type AppRouter } from './routes/router.ts';
import { preloadPages } from './routes/site-routes.tsx';
import { watchStatedPay } from './stated-pay.ts';

const READING_AFTER_MS = 1500;

function focusables(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(':is(header, main, footer) :is(a, button)')];
}

/** The app replaces the prerendered page, where the visitor may already have scrolled or tabbed. */
function keepPlace(router: AppRouter): void {
  if (document.documentElement.hasAttribute('data-deep-link')) return;
  const top = scrollY;
  const focused = focusables().findIndex((element) => element === document.activeElement);
  const stop = router.subscribe('onRendered', () => {
    stop();
    if (top > 0) scrollTo({ top });
    focusables()[focused]?.focus({ preventScroll: true });
  });
}

/** A scroll, a touch, a key or a short stay. Someone who leaves at once does not pay for the wizard's code. */
function startsReading(): Promise<unknown> {
  return new Promise((resolve) => {
    setTimeout(resolve, READING_AFTER_MS);
    for (const sign of ['scroll', 'pointerdown', 'keydown']) addEventListener(sign, resolve, { once: true });
  });
}

async function preloadWhileReading(): Promise<void> {
  await startsReading();
  // The benchmark tells the page's own bytes from preloaded ones by this mark.
  performance.mark('preload');
  void preloadPages();
  preloadFlows();
}

// Not a top-level await: a lazy page imports from this file, and the two would wait for each other.
async function start(container: HTMLElement): Promise<void> {
  const router = createAppRouter(createHashHistory());
  watchStatedPay();
  await router.load();
  keepPlace(router);
  // At once, so that the place just noted is still the visitor's place.
  flushSync(() =>
    createRoot(container).render(
      <StrictMode>
        <RouterProvider router={router} />
      </StrictMode>,
    ),
  );
  performance.mark('interactive');
  await preloadWhileReading();
}

const container = document.getElementById('root');
if (!container) throw new Error('index.html has no #root element.');
void start(container);
