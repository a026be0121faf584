import { expect, test } from 'vitest';
import { tooNewInScript, tooNewInStyles } from '../../build/browsers.ts';

test.each([
  ['/(?<=\\d)th/.test(day)', ['a lookbehind']],
  ['new RegExp(`(?<!a)${b}`)', ['a lookbehind']],
  ['AbortSignal.timeout(1)', ['AbortSignal.timeout']],
  ['Object.hasOwn(a, "b")', ['Object.hasOwn']],
  ['crypto.randomUUID()', ['crypto.randomUUID']],
  ['structuredClone(a); window.reportError', ['structuredClone', 'reportError']],
  ['list.at(-1).findLast(f); form.requestSubmit()', ['.findLast()', '.at()', '.requestSubmit()']],
  ['a.addEventListener("b", c, { signal })', ['a listener’s signal']],
  ['a.querySelector(":is(b, c)")', [':is(']],
  ['Object.assign(a, b).text.replaceAll("a", "b"); CSS.escape(a); new AbortController()', []],
])('the script %s has %j beyond the targets', (code, found) => expect(tooNewInScript(code)).toEqual(found));

test.each([
  ['@media (width<=40rem){a{color:red}}', ['a range in a media query']],
  [':where(h1){margin:0}', [':where']],
  ['@container (min-width:1px){a{aspect-ratio:1}}', ['@container', 'aspect-ratio']],
  ['a{color:color-mix(in srgb,red,blue);height:100dvh}', ['color-mix()', 'the unit dvh']],
  ['a{overflow:clip}', ['overflow:clip']],
  ['@media (max-width:40rem){a:hover{width:min(1px,2vw);display:grid}}', []],
])('the styles %s have %j beyond the targets', (sheet, found) =>
  expect(tooNewInStyles(sheet)).toEqual(found),
);
