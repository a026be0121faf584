/** These run inside the page, so they use nothing outside themselves. Each gives a list of faults. */

/** Words and controls that are cut off, split, overlapped or beyond the side of the window. */
export function layoutFaults(): string[] {
  // Further down, a table's heading sticks over its rows.
  scrollTo(0, 0);
  const faults = new Set<string>();
  const width = document.documentElement.clientWidth;
  const front = document.querySelector('dialog') ?? document.body;
  for (const box of [document.documentElement, ...document.querySelectorAll('dialog, :has(> dialog)')])
    if (box.scrollWidth > box.clientWidth) faults.add(`The ${box.localName} scrolls sideways`);

  const shows = (element: Element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !element.closest('.visually-hidden, svg, select, [class*=skip_]:not(:focus)');
  const pieces: { name: string; owner: Element; box: DOMRect; isText: boolean }[] = [];
  for (const root of [front, ...document.querySelectorAll(':has(> dialog) ~ [aria-label=Notifications]')]) {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode());) {
      const [owner, words, range] = [text.parentElement!, text.textContent!, new Range()];
      if (!words.trim() || !shows(owner)) continue;
      range.selectNode(text);
      const lines = [...range.getClientRects()].filter((box) => box.width > 0);
      pieces.push(...lines.map((box) => ({ name: `"${words.slice(0, 30)}"`, owner, box, isText: true })));
      // An address or a file's name may have to break. A word or a figure may not.
      for (const { 0: word, index } of lines.length > 1 ? words.matchAll(/[^\s/-]+/g) : []) {
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        if (!/@|\.[a-z]|\*/.test(word) && range.getClientRects().length > 1) faults.add(`"${word}" is split`);
      }
    }
  }
  for (const owner of front.querySelectorAll<HTMLInputElement>('input, select')) {
    if (!owner.checkVisibility({ opacityProperty: true })) continue;
    const name = `The box ${owner.name}`;
    pieces.push({ name, owner, box: owner.getBoundingClientRect(), isText: false });
    const isFigure = /numeric|decimal/.test(owner.inputMode) && /^[\d,]+$/.test(owner.value);
    if (isFigure && owner.scrollWidth > owner.clientWidth + 1) faults.add(`${name} is cut off`);
  }

  const toastOf = (element: Element) => element.closest('[aria-label=Notifications]');
  // A toast and an open menu are meant to cover the page.
  const layerOf = (element: Element) => toastOf(element) ?? element.closest('[aria-expanded=true] ~ *');
  for (const [at, { name, owner, box, isText }] of pieces.entries()) {
    if (box.left < -1 || box.right > width + 1) faults.add(`${name} is beyond the side`);
    // A toast does not scroll.
    if (toastOf(owner) && (box.top < -1 || box.bottom > innerHeight + 1)) faults.add(`${name} is cut off`);
    // A line's box is taller than its letters.
    const slack = isText ? box.height / 4 : 1;
    for (let frame = isText ? owner : owner.parentElement; frame; frame = frame.parentElement) {
      const { overflowX, borderRightWidth, backgroundColor, display } = getComputedStyle(frame);
      const isDrawn = borderRightWidth !== '0px' || backgroundColor !== 'rgba(0, 0, 0, 0)';
      if (/^(inline|contents)$/.test(display) || !(isDrawn || /hidden|clip/.test(overflowX))) continue;
      const { left, right, top, bottom } = frame.getBoundingClientRect();
      if (
        box.left < left - 1 ||
        box.right > right + 1 ||
        box.top < top - slack ||
        box.bottom > bottom + slack
      )
        faults.add(`${name} spills out of its ${frame.localName}`);
      break;
    }
    for (const other of pieces.slice(at + 1)) {
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      if (across <= 2 || down <= Math.min(box.height, other.box.height) / 3) continue;
      const isSign = owner.ariaHidden && !other.isText;
      if (!isSign && layerOf(owner) === layerOf(other.owner)) faults.add(`${name} overlaps ${other.name}`);
    }
  }
  return [...faults];
}

/**
 * A screen that names a loan or a note shows it together with its main button. Where that is all the screen is for,
 * they show without scrolling.
 */
export function decisionFaults(isAtOnce: boolean): string[] {
  const front = document.querySelector('dialog') ?? document.querySelector('main')!;
  const button = [...front.querySelectorAll('button[class*=primary_]')].at(-1);
  if (!button || button.textContent === 'PRINT') return [];
  const { bottom } = button.getBoundingClientRect();
  if (isAtOnce) {
    const below = Math.round(bottom + (front.matches('dialog') ? 0 : scrollY) - innerHeight);
    return below > 0 ? [`${button.textContent} ends ${below} px below the first screen`] : [];
  }
  const namings = [...front.querySelectorAll('h2, p, output, tr')].filter(({ textContent }) =>
    /₦[\d,]+ over \d+ month|^(Loan amount|Amount invested) ?(₦|NGN|USD)/.test(textContent),
  );
  const isInViewWithIt = (naming: Element) => {
    const box = naming.getBoundingClientRect();
    return Math.max(box.bottom, bottom) - Math.min(box.top, bottom - button.clientHeight) <= innerHeight;
  };
  return namings.length === 0 || namings.some(isInViewWithIt)
    ? []
    : [`${button.textContent} is never in view with "${namings[0]!.textContent}"`];
}

/** Watches a walk with the Tab key, which the app does not hear, and then puts the focus back. */
export function watchTabs(isWholePage: boolean): { presses: number; end: () => string[] } {
  const front =
    document.querySelector('dialog, header:has([aria-expanded=true])') ??
    document.querySelector(isWholePage ? 'body' : 'main')!;
  const CONTROLS = 'a[href], button, input, select, textarea, summary';
  // React gives `onclick` to whatever it listens to. The arrow keys reach the other tabs.
  const wanted = [...front.querySelectorAll<HTMLElement>('*')].filter(
    (element) =>
      (element.matches(CONTROLS) || (element.onclick && !element.querySelector(CONTROLS))) &&
      !element.matches(':disabled, [role=tab][aria-selected=false]') &&
      element.checkVisibility({ visibilityProperty: true }),
  );
  const nameOf = (element: Element) =>
    `"${element.getAttribute('name') ?? element.ariaLabel ?? element.textContent.slice(0, 30)}"`;
  const [before, reached, faults] = [
    document.activeElement as HTMLElement,
    new Set<Element>(),
    [] as string[],
  ];

  function note() {
    const focused = document.activeElement!;
    if (!wanted.includes(focused as HTMLElement) || reached.size === reached.add(focused).size) return;
    const isSeen = [...focused.getClientRects()].some(({ left, right, top, bottom }) => {
      const y = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
      return y > top && y < bottom && focused.contains(document.elementFromPoint((left + right) / 2, y));
    });
    if (!isSeen) faults.push(`${nameOf(focused)} is out of sight with the focus`);
    if ([focused, focused.parentElement!].every((one) => getComputedStyle(one).outlineStyle === 'none'))
      faults.push(`${nameOf(focused)} has no focus ring`);
  }
  const walk = new AbortController();
  for (const type of ['focusin', 'focusout', 'keydown', 'scroll'])
    addEventListener(
      type,
      (event) => {
        event.stopImmediatePropagation();
        if (type === 'keydown') note();
      },
      { capture: true, signal: walk.signal },
    );
  // The walk begins just before the first control.
  const mark = Object.assign(document.createElement('span'), { tabIndex: -1 });
  mark.style.position = 'absolute';
  front.prepend(mark);
  mark.focus();

  return {
    presses: wanted.length,
    end() {
      note();
      mark.remove();
      (document.activeElement as HTMLElement).blur();
      before.focus({ preventScroll: true });
      walk.abort();
      return [
        ...faults,
        ...wanted.filter((one) => !reached.has(one)).map((one) => `Tab misses ${nameOf(one)}`),
      ];
    },
  };
}

/** The page's own words, without those of its controls. */
export function linesToPrint(): { text: string; isPale: boolean }[] {
  const texts = document.createTreeWalker(document.querySelector('main')!, NodeFilter.SHOW_TEXT);
  const lines = [];
  while (texts.nextNode()) {
    const [owner, text] = [texts.currentNode.parentElement!, texts.currentNode.textContent!];
    if (
      !text.trim() ||
      !owner.checkVisibility() ||
      owner.closest('button, select, [class*=button_], .visually-hidden')
    )
      continue;
    const [, green] = getComputedStyle(owner).color.match(/\d+/g)!;
    lines.push({ text, isPale: Number(green) > 128 });
  }
  return lines;
}

interface Heard {
  focused: Element;
  heading: string | undefined;
  lines: Set<string>;
  notices: Set<string>;
  live: Map<Element, string>;
}

/** Compares the page with how it was at the last call: what would a screen reader have made of the move? */
export function speechFaults(isResult: boolean): string[] {
  const front = document.querySelector<HTMLElement>('dialog') ?? document.querySelector('main');
  if (!front) return [];
  const all = (selector: string) =>
    [...document.querySelectorAll(selector)].filter((one) => !one.closest('[inert]'));
  const notices = all('[data-tone], [data-invalid] [id$=-about] > :last-child');
  const now: Heard = {
    focused: document.activeElement!,
    heading: front.querySelector('h1, dialog h2')?.textContent,
    lines: new Set(front.innerText.split('\n')),
    notices: new Set(
      [...document.querySelectorAll('[data-tone], [id$=-about] > *')].map((one) => one.textContent),
    ),
    live: new Map(
      all('output, [aria-live], [role=status], [role=alert]').map((one) => [one, one.textContent]),
    ),
  };
  const before: Heard | undefined = Reflect.get(window, 'heard');
  Reflect.set(window, 'heard', now);
  // A page that has just loaded is read from its top.
  if (!before) return [];

  const { focused } = now;
  if (focused.closest('[inert]') || (focused === document.body && before.focused !== focused))
    return ['The focus fell to the page'];
  const hasMoved = focused !== before.focused;
  if (now.heading !== before.heading)
    return hasMoved || focused.matches('h1') ? [] : [`The focus did not move to "${now.heading}"`];

  // Only an alert is read when it comes with its words. Any other region has to be there first.
  const spoken = [...now.live]
    .filter(
      ([region, text]) => text && text !== (before.live.get(region) ?? (region.role === 'alert' ? '' : text)),
    )
    .map(([region]) => region);
  const description = document.getElementById(focused.getAttribute('aria-describedby') ?? '');
  if (hasMoved) spoken.push(focused, ...(description ? [description] : []));
  // The list of mistakes takes the focus. A short form has none, and tells the first.
  const isListed =
    front.querySelector('[aria-label="There is a problem"]') ??
    spoken.find((one) => one.closest('[data-invalid]'));
  const unspoken = notices.filter(
    (notice) =>
      !before.notices.has(notice.textContent) &&
      !(isListed && notice.closest('[data-invalid]')) &&
      !spoken.some((one) => one.contains(notice) || notice.contains(one)),
  );
  const news = [...now.lines].filter((line) => line && !before.lines.has(line));
  if (unspoken.length > 0) return unspoken.map(({ textContent }) => `"${textContent}" is not announced`);
  return isResult && news.length > 0 && spoken.length === 0 ? [`"${news.join(' ')}" is not announced`] : [];
}
