/** The inside of the explorer's iframe. */
import '../../../src/ui/base.css';
import { createRoot, type Root } from 'react-dom/client';
import { wordsOn } from '../wording/on-screen.ts';
import { GAP, says } from '../wording/written.ts';
import { copyScreen } from './copy.ts';
import type { Report, Scene } from './messages.ts';
import { MISTAKES } from './perform.ts';
import { Player } from './player.tsx';
import { router } from './LiveScreen.tsx';

function report(message: Report): void {
  // A page opened from disk has no origin to name.
  parent.postMessage(message, '*');
}

const fail = (error: unknown): void => report({ type: 'failed', message: String(error) });

/** The screens are the ones that ship, so it is their surroundings that keep them still. */
function holdStill(): void {
  // The countdown's numerals.
  Reflect.set(window, 'setInterval', () => 0);
  // A dialog or a heading may move the focus within the screen, but not take it from the explorer.
  const focus = Reflect.get(HTMLElement.prototype, 'focus');
  HTMLElement.prototype.focus = function (this: HTMLElement, options): void {
    if (document.hasFocus()) focus.call(this, options);
  };
  function noteLink(event: Event): void {
    const link = event.target instanceof Element && event.target.closest('a');
    if (!link) return;
    event.preventDefault();
    report({ type: 'followed', link: link.textContent.trim() });
  }
  document.addEventListener('click', noteLink, { capture: true });
}

/** Where the person would be looking, likeliest first: the mistakes, a warning, or the button just pressed. */
const SIGHTS = [
  MISTAKES,
  '[data-invalid]',
  '[data-tone="warning"]',
  'output:not(:empty)',
  'button[aria-disabled="true"]',
];

function scrollToTheAction(): void {
  const sight = SIGHTS.map((selector) => document.querySelector(`main form ${selector}`)).find(Boolean);
  const box = document.querySelector('dialog') ? undefined : sight?.getBoundingClientRect();
  const isInView = !box || scrollY + box.bottom < innerHeight;
  scrollTo(
    0,
    isInView ? 0 : scrollY + Math.min(box.top - innerHeight * 0.2, box.bottom - innerHeight * 0.65),
  );
}

function pointOut(words: string): void {
  const { element } =
    wordsOn(document).find(({ text }) => text === words) ??
    wordsOn(document).find(({ text }) => words.includes(GAP) && says(text, words)) ??
    {};
  if (!element) return;
  element.setAttribute('data-found', '');
  element.animate({ outline: ['3px solid #f0a000'], outlineOffset: ['3px'] }, { fill: 'forwards' });
  const isFixed = element.closest('dialog, [aria-label=Notifications]');
  scrollTo(0, isFixed ? 0 : scrollY + element.getBoundingClientRect().top - innerHeight * 0.35);
}

function serveScreens(root: Root): void {
  holdStill();
  const player = new Player(root, (event) => report({ type: 'sent', event }));
  let queue = router.load();
  let latest: Scene | undefined;

  async function show(scene: Scene): Promise<void> {
    if (scene !== latest) return;
    for (const mark of document.querySelectorAll('[data-found]')) {
      mark.removeAttribute('data-found');
      for (const outline of mark.getAnimations()) outline.cancel();
    }
    await player.show(scene);
    if (scene.wantsCopy) report({ type: 'copied', html: copyScreen() });
    else if (scene.find) pointOut(scene.find);
    else scrollToTheAction();
    if (scene === latest) document.body.removeAttribute('aria-busy');
  }

  addEventListener('message', ({ source, data }: MessageEvent<Scene | undefined>) => {
    // Browser extensions post messages too.
    if (source !== parent || !data?.moves) return;
    latest = data;
    document.body.setAttribute('aria-busy', 'true');
    queue = queue.then(() => show(data)).catch(fail);
  });
  report({ type: 'ready' });
}

serveScreens(createRoot(document.body.firstElementChild ?? document.body, { onUncaughtError: fail }));
