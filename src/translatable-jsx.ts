/**
 * The built site's JSX runtime. A browser that translates a page swaps each text node for a <font>, so React
 * crashes when it removes one, and its changes to one go unseen. Text that is all of an element's content is safe,
 * since React then writes to the element. So this leaves no text beside anything else.
 */
import { createElement, Fragment, type ElementType, type Key, type ReactNode } from 'react';

export { Fragment };

interface Props {
  children?: ReactNode;
}

const isText = (child: ReactNode): child is string | number => /^(string|number)$/.test(typeof child);
const isElement = (child: ReactNode): boolean => Boolean(child) && typeof child === 'object';

/** Each run of text becomes one element, which no style names. Every other child keeps its position. */
function wrapText(children: ReactNode[]): ReactNode[] {
  let run = '';
  return children.map((child, at) => {
    if (isElement(child)) return child;
    if (isText(child)) run += child;
    if (!run || (at + 1 < children.length && !isElement(children[at + 1]))) return null;
    const wrapped = createElement('x-text', null, run);
    run = '';
    return wrapped;
  });
}

export function jsx(type: ElementType, props: Props, key?: Key): ReactNode {
  const all: ReactNode[] = Array.isArray(props.children) ? props.children : [props.children];
  const isMixed = type === Fragment || all.some(isElement);
  const children = all.some(isText) && { children: isMixed ? wrapText(all) : all.filter(isText).join('') };
  return createElement(type, { key, ...props, ...children });
}

/** @alias */
export const jsxs = jsx;
