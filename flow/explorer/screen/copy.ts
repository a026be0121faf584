import type { Copy } from './messages.ts';

/** What is typed lives in properties, which HTML leaves out unless they are made attributes. */
function writeValuesDown(): void {
  for (const input of document.querySelectorAll('input')) {
    input.toggleAttribute('checked', input.checked);
    if (input.type !== 'file') input.setAttribute('value', input.value);
  }
  for (const option of document.querySelectorAll('option'))
    option.toggleAttribute('selected', option.selected);
}

/** The screen as a page with no script, and its height down to the footer. */
export function copyScreen(): Copy {
  writeValuesDown();
  const styles = [...document.querySelectorAll('style, link[rel="stylesheet"]')].map(
    ({ outerHTML }) => outerHTML,
  );
  const page = document.querySelector('[data-state]')?.outerHTML;
  const end = document.querySelector('dialog')
    ? 0
    : (document.querySelector('main')?.getBoundingClientRect().bottom ?? 0) + scrollY;
  return {
    html: `<!doctype html><html lang="en-NG" style="overflow: hidden; print-color-adjust: exact">${styles.join('')}<style>*, ::before, ::after { animation: none !important }</style>${page}`,
    height: Math.ceil(Math.max(innerHeight, end)),
  };
}
