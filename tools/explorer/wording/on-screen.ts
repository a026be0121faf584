/** Reads the words off a rendered screen, in a browser or in jsdom. */

/** The first that an element is inside names its kind. */
const KINDS = {
  Toast: '[aria-label=Notifications]',
  'Field message': '[class*=error], section[tabindex] li, [data-fault] output',
  Heading: 'h1, h2, h3',
  Hint: '[class*=hint], [class*=picker]',
  Button: 'button, a',
  Options: 'select',
  Label: 'label, legend, th, caption, nav',
  Notice: '[data-tone], output',
};

export type Kind = keyof typeof KINDS | 'Text' | 'Spoken label' | 'Server message' | 'Mail' | 'Not pictured';

export interface Words {
  text: string;
  element: Element;
  isSpoken?: boolean;
}

const tidy = (text: string | null): string => (text ?? '').replace(/\s+/g, ' ').trim();

export function kindOf({ element, isSpoken }: Words): Kind {
  if (isSpoken) return 'Spoken label';
  let kind: keyof typeof KINDS;
  for (kind in KINDS) if (element.closest(KINDS[kind])) return kind;
  return 'Text';
}

const runsOf = (node: Node): string[] =>
  node.nodeType === 3 ? [node.textContent ?? ''] : childrenOf(node).flatMap(runsOf);

/** Pieces that only the layout keeps apart, such as a line and the button under it, get a bar between them. */
const joined = (runs: string[]): string =>
  runs.reduce((all, run) => all + (/[\p{Ll}.?!]$/u.test(all) && /^\p{Lu}/u.test(run) ? ' | ' : '') + run, '');

/** jsdom is slow to give `childNodes`. */
function childrenOf({ firstChild }: Node): Node[] {
  const nodes = [];
  for (let node = firstChild; node; node = node.nextSibling) nodes.push(node);
  return nodes;
}

const isElement = (node: Node): node is Element => node.nodeType === 1;

/** A sentence with a link or bold words in it is one piece. */
function wordsIn(element: Element): Words[] {
  const spoken =
    element.getAttribute('aria-label') ?? element.getAttribute('alt') ?? element.getAttribute('title');
  const found: Words[] = spoken ? [{ text: spoken, element, isSpoken: true }] : [];
  const nodes = childrenOf(element);
  const parts = (): string[] => nodes.map((node) => tidy(node.textContent));
  if (element.localName === 'select') return [...found, { text: parts().join(' | '), element }];
  const children = nodes.filter(isElement);
  if (!nodes.some((node) => node.nodeType === 3 && tidy(node.textContent)))
    return [...found, ...children.flatMap(wordsIn)];
  // A picker's headline stands on a line of its own.
  const text = element.hasAttribute('aria-live') ? parts().join(' ') : tidy(joined(runsOf(element)));
  const inner = children.length > 0 ? [...element.querySelectorAll('button, mark')].flatMap(wordsIn) : [];
  return /\p{L}{2}/u.test(text) ? [...found, { text, element }, ...inner] : found;
}

/** A static screen, to read. */
export function pageOf(html: string): ParentNode {
  return Object.assign(document.createElement('template'), { innerHTML: html }).content;
}

export function wordsOn(page: ParentNode): Words[] {
  const screen = page.querySelector('[data-state]');
  return screen ? wordsIn(screen) : [];
}
