/** What is typed lives in properties, which HTML leaves out unless they are made attributes. */
function writeValuesDown(): void {
  for (const input of document.querySelectorAll('input')) {
    input.toggleAttribute('checked', input.checked);
    if (input.type !== 'file') input.setAttribute('value', input.value);
  }
  for (const option of document.querySelectorAll('option'))
    option.toggleAttribute('selected', option.selected);
}

/** Without the long lists of suggestions, which show only while a person types. */
export function copyScreen(): string {
  writeValuesDown();
  return document.querySelector('[data-state]')?.outerHTML.replace(/<datalist.*?<\/datalist>/g, '') ?? '';
}
