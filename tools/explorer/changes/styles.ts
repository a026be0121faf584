/** Which design tokens and style rules differ between two sheets. */

export interface Rule {
  selector: string;
  /** With its media query. */
  text: string;
}

export interface TokenChange {
  name: string;
  before: string;
  after: string;
}

function read(css: string): { tokens: Map<string, string>; rules: Rule[] } {
  const tokens = new Map<string, string>();
  const rules: Rule[] = [];
  const within: string[] = [];
  const tidy = css
    .replace(/\/\*.*?\*\//gs, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?([{}]) ?/g, '$1');
  for (const [, head = '', body, close] of tidy.matchAll(/([^{}]+)\{(?:([^{}]*)\})?|(\})/g)) {
    if (close) within.pop();
    else if (body === undefined) within.push(head);
    else if (head.trim() === ':root' && within.length === 0)
      for (const [, name = '', value = ''] of body.matchAll(/--([\w-]+): ?([^;]+)/g)) tokens.set(name, value);
    else rules.push({ selector: head, text: [...within, `${head} { ${body} }`].join(' ') });
  }
  return { tokens, rules };
}

/** A token that only follows another, as a tint follows its colour, is no change of its own. */
export function tokenChanges(earlier: string, now: string): TokenChange[] {
  const { tokens } = read(earlier);
  const changes: TokenChange[] = [];
  for (const [name, after] of read(now).tokens) {
    const before = tokens.get(name) ?? after;
    const follows = changes.some(
      (one) => before !== one.before && before.replaceAll(one.before, one.after) === after,
    );
    if (before !== after && !follows) changes.push({ name, before, after });
  }
  return changes;
}

/** The rules of `css` that `other` does not have. */
export function rulesOnlyIn(css: string, other: string): Rule[] {
  const shared = new Set(read(other).rules.map(({ text }) => text));
  return read(css).rules.filter(({ text }) => !shared.has(text));
}

/** As it stands, or once it is hovered or focused. */
export function touches({ selector }: Rule, page: ParentNode): boolean {
  const plain = selector
    .replace(/::[\w-]+|:(hover|active|focus[\w-]*|before|after)\b/g, '')
    .replace(/(^|,)\s*(html|body|:root)?\s*(?=,|$)/g, '$1*');
  try {
    return page.querySelector(plain) !== null;
  } catch {
    // A step of an animation, for one.
    return false;
  }
}
