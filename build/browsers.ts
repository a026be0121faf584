/** The oldest browsers that the site is for. The build lowers syntax to them, and fails on anything else they lack. */
import { createRequire } from 'node:module';
import type { CompatData, Identifier } from '@mdn/browser-compat-data';
import { parseSync, Visitor, type Plugin } from 'vite';

const OLDEST = { chrome: 87, webview_android: 87, firefox: 92, safari: 14, safari_ios: 14 } as const;

const { chrome, firefox, safari, safari_ios } = OLDEST;
const TARGET = [`chrome${chrome}`, `firefox${firefox}`, `safari${safari}`, `ios${safari_ios}`];

/** What may be used all the same: by a part of the file's path, what it first checks for. */
const CHECKED_FOR: Record<string, string[]> = {
  '/react-dom/': ['.startViewTransition()', ':view-transition-group(', 'navigation', 'navigator.connection'],
  '/router-core/': [
    '.startViewTransition()',
    'document.startViewTransition',
    ':active-view-transition-type(',
  ],
  // http.ts supplies `Object.hasOwn`. The last three serve options that the site does not give.
  '/ky/': ['AbortSignal.any', 'Object.hasOwn', '.at()', '.throwIfAborted()', 'TransformStream'],
  '/@noble/ciphers/': ['Uint8Array.fromHex'],
  '/api/http.ts': ['Object.hasOwn'],
  '/wizard/traversal.ts': ['navigation'],
  '/form/prepare-file.ts': ['createImageBitmap'],
};

/** Without these a page looks plainer, and works as well. */
const ONLY_LOOKS =
  /^(accent-color|break-(after|inside)|cursor|:focus-visible|:has|overflow-anchor|overflow-wrap:anywhere|overscroll-|scroll-(margin|padding)|text-wrap)/;

const data = (): CompatData => createRequire(import.meta.url)('@mdn/browser-compat-data');

/** Whether every target has it. Undefined for a name that is no feature. */
function isOld(feature: Identifier | undefined): boolean | undefined {
  const { __compat: compat } = feature ?? {};
  return (
    compat &&
    Object.entries(OLDEST).every(([browser, oldest]) =>
      [Reflect.get(compat.support, browser)]
        .flat()
        .some(
          (one) =>
            one &&
            !one.flags &&
            !one.prefix &&
            !one.alternative_name &&
            parseFloat(String(one.version_added).replace('≤', '')) <= oldest,
        ),
    )
  );
}

const inside = (parent: Identifier | undefined, name: string): Identifier | undefined =>
  parent && Object.hasOwn(parent, name) ? parent[name] : undefined;

const childrenOf = (parent: Identifier = {}): [string, Identifier][] =>
  Object.keys(parent).flatMap((name) => (name !== '__compat' && parent[name] ? [[name, parent[name]]] : []));

/** A method's owner is not known, so it counts as new if it is new on one of these and old on none. */
const OWNERS =
  /^(Object|Array|String|Promise|Map|Set|RegExp|Date|(HTML(Input|Form|Dialog|Select)?)?Element|Node|Document|Blob|File|Response|Headers|URL\w*|AbortSignal)$/;

export function tooNewInScript(code: string): string[] {
  const { api, javascript } = data();
  const globals: Record<string, Identifier> = Object.fromEntries(
    [api, api.Window, javascript.builtins].flatMap(childrenOf),
  );
  const owners = Object.entries(globals).flatMap(([name, owner]) => (OWNERS.test(name) ? [owner] : []));
  const found = new Set<string>();
  const checkText = (text: string): void => {
    if (/\(\?<[=!]/.test(text)) found.add('a lookbehind');
    for (const selector of tooNewSelectors(text.match(/:[a-z-]+\(|:focus-visible/g) ?? []))
      found.add(selector);
  };
  const declared = new Set(
    Array.from(code.matchAll(/\b(?:function|class|const|let|var) (\w+)/g), ([, name]) => name),
  );
  const checkGlobal = (name: string): void => {
    if (!declared.has(name) && isOld(inside(globals, name)) === false) found.add(name);
  };

  new Visitor({
    Literal: (node) => checkText('regex' in node ? node.regex.pattern : String(node.value)),
    TemplateElement: ({ value }) => checkText(value.raw),
    NewExpression: ({ callee }) => (callee.type === 'Identifier' ? checkGlobal(callee.name) : undefined),
    MemberExpression({ object, property, computed }) {
      if (computed || object.type !== 'Identifier' || property.type !== 'Identifier') return;
      const { name } = object;
      if (/^(window|globalThis|self)$/.test(name)) return checkGlobal(property.name);
      if (/^[A-Z]|^navigation$/.test(name)) checkGlobal(name);
      // `document` is a Document, and so on.
      const kind = name.replace(
        /^(document|navigator|crypto|history|location|performance)$/,
        (one) => one[0]?.toUpperCase() + one.slice(1),
      );
      const owner = /^[A-Z]/.test(kind) && !declared.has(name) ? inside(globals, kind) : undefined;
      if (isOld(inside(owner, `${property.name}_static`) ?? inside(owner, property.name)) === false)
        found.add(`${name}.${property.name}`);
    },
    CallExpression({ callee, arguments: given }) {
      if (callee.type === 'Identifier') checkGlobal(callee.name);
      if (callee.type !== 'MemberExpression' || callee.property.type !== 'Identifier') return;
      if (
        callee.object.type === 'Identifier' &&
        Object.hasOwn(globals, callee.object.name) &&
        /^[A-Z]/.test(callee.object.name)
      )
        return;
      const { name } = callee.property;
      const verdicts = owners.map((owner) => isOld(inside(owner, name)));
      if (verdicts.includes(false) && !verdicts.includes(true)) found.add(`.${name}()`);
      const options = name === 'addEventListener' && given[2];
      if (options && /\bsignal\b/.test(code.slice(options.start, options.end)))
        found.add('a listener’s signal');
    },
  }).visit(parseSync('module.js', code).program);
  return [...found];
}

function tooNewSelectors(selectors: string[]): string[] {
  return selectors.filter((one) => isOld(inside(data().css.selectors, one.replace(/[:(]/g, ''))) === false);
}

function allUnder(parent: Identifier): [string, Identifier][] {
  return childrenOf(parent).flatMap((child) => [child, ...allUnder(child[1])]);
}

/** Takes minified CSS. What has a vendor's prefix is for that vendor alone. */
export function tooNewInStyles(sheet: string): string[] {
  const { properties, types = {}, 'at-rules': atRules } = data().css;
  const values = allUnder(types);
  const isNewValue = (name: string): boolean => {
    const verdicts = values.filter(([one]) => one === name).map(([, value]) => isOld(value));
    return verdicts.includes(false) && !verdicts.includes(true);
  };
  const found = new Set<string>();
  for (const [, text = '', end] of sheet.matchAll(/([^{};]+)([{};])/g)) {
    if (end === '{') {
      const rule = /^@([\w-]+)/.exec(text)?.[1];
      if (rule && isOld(inside(atRules, rule)) === false) found.add(`@${rule}`);
      if (rule && /[<>]/.test(text)) found.add('a range in a media query');
      if (!rule) for (const one of tooNewSelectors(text.match(/::?[a-z][a-z-]*/g) ?? [])) found.add(one);
      continue;
    }
    const [name = '', value = ''] = text.split(/:(.*)/);
    const property = inside(properties, name);
    if (sheet.includes(`-webkit-${name}:`)) continue;
    if (isOld(property) === false) found.add(name);
    else if (isOld(inside(property, value)) === false) found.add(text);
    for (const [, call] of value.matchAll(/([a-z-]+)\(/g))
      if (call && isNewValue(call)) found.add(`${call}()`);
    for (const [, unit] of value.matchAll(/\d([dsl]v[hwib]|cq[hwib]|r?lh)\b/g)) found.add(`the unit ${unit}`);
  }
  return [...found];
}

export function oldBrowsers(): Plugin {
  return {
    name: 'old-browsers',
    apply: 'build',
    config: () => ({ build: { target: TARGET } }),
    generateBundle: {
      order: 'post',
      handler(_options, bundle) {
        const faults = Object.values(bundle).flatMap((file) => {
          if (file.type === 'asset')
            return file.fileName.endsWith('.css')
              ? tooNewInStyles(String(file.source))
                  .filter((one) => !ONLY_LOOKS.test(one))
                  .map((one) => `${one} in the styles`)
              : [];
          return Object.entries(file.modules).flatMap(([id, { code }]) => {
            const allowed = Object.entries(CHECKED_FOR).flatMap(([part, names]) =>
              id.includes(part) ? names : [],
            );
            return tooNewInScript(code ?? '')
              .filter((one) => !allowed.includes(one))
              .map((one) => `${one} in ${id}`);
          });
        });
        if (faults.length > 0) this.error([`Too new for ${TARGET.join(', ')}:`, ...faults].join('\n  '));
      },
    },
  };
}
