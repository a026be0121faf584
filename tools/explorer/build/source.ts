/** Finds the sentences in the source, without running it. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSync, type ESTree } from 'vite';
import { GAP, SCREEN_SOURCES, type Written } from '../wording/written.ts';

/** Where the server's refusals and mail are. */
export const SERVER_SOURCES =
  /^server\/(accounts|applications|documents|investments|mail\/messages|http\/limits)/;
/** Lists of names, and words for programmers, officers and the public pages. */
const OTHERS =
  /suggestions\/|domain\/(banks|dates|flags|guessed-addresses|lender-schema|contract|loan\/(step|clashes)\.)|ui\/(amount-editing|Icon|Loading|Unavailable)|\.css$/;

const SILENT_CALLS =
  /^(Error|page|guard|warn|info|error|querySelector(All)?|closest|matches|header|includes|some|endsWith|seal|open|fingerprint)$/;

function nameOf(node: ESTree.Node): string {
  if (node.type === 'MemberExpression') return nameOf(node.property);
  return 'name' in node && typeof node.name === 'string' ? node.name : '';
}

/** Nothing inside these is read by an applicant. */
function isSilent(node: ESTree.Node, isServer: boolean): boolean {
  if (node.type === 'Property') {
    const key = nameOf(node.key);
    return (
      /^(description|summary|condition|meta|autoComplete|authorization|rel)$/.test(key) ||
      (isServer && /^(message|name)$/.test(key))
    );
  }
  if (node.type === 'JSXAttribute')
    return (
      !/^(aria-label|alt|label|heading|title|legend|caption|headline|detail|hint|fault)$/.test(
        nameOf(node.name),
      ) && node.value?.type === 'Literal'
    );
  if (node.type === 'CallExpression' || node.type === 'NewExpression')
    return SILENT_CALLS.test(nameOf(node.callee));
  return (
    /^(Import|TS(Literal|TypeAlias|Interface)|TaggedTemplate)/.test(node.type) ||
    (node.type === 'BinaryExpression' && node.operator !== '+')
  );
}

function textsIn(node: ESTree.Node, isServer: boolean): string[] {
  if (isSilent(node, isServer)) return [];
  if (node.type === 'JSXText') return /\p{L}{2}/u.test(node.value) ? [node.value] : [];
  const inner = Object.values(node)
    .flat()
    .flatMap((child) => (child?.type ? textsIn(child, isServer) : []));
  const own =
    node.type === 'TemplateLiteral'
      ? node.quasis.map(({ value }) => value.cooked).join(GAP)
      : node.type === 'Literal' && node.value;
  const isProse =
    typeof own === 'string' && /^\p{Lu}\p{Ll}+$|(\p{L}{2}|…)[,.:]? \p{L}{2}|\p{L}{2} …/u.test(own);
  return isProse ? [own, ...inner] : inner;
}

/** A top-level declaration, as source, with the sentences in it. */
export interface Declaration {
  file: string;
  within: string;
  texts: string[];
}

/** By file, so that only one that was saved is parsed again. */
const parsed = new Map<string, { code: string; declarations: Declaration[] }>();

function declarationsOf(file: string, code: string): Declaration[] {
  const known = parsed.get(file);
  if (known?.code === code) return known.declarations;
  const isServer = /^server\/(?!mail)/.test(file);
  const declarations = parseSync(file, code).program.body.map((node) => ({
    file,
    within: code.slice(node.start, node.end),
    texts: textsIn(node, isServer)
      .map((text) => text.replace(/\s+/g, ' ').trim())
      .filter((text) => !isServer || /^\p{Lu}\S* \S+ /u.test(text)),
  }));
  parsed.set(file, { code, declarations });
  return declarations;
}

export function declarationsIn(project: string, sources: RegExp): Declaration[] {
  return ['domain', 'machines', 'src', 'server']
    .filter((folder) => existsSync(join(project, folder)))
    .flatMap((folder) =>
      readdirSync(join(project, folder), { recursive: true, encoding: 'utf8' }).map(
        (file) => `${folder}/${file.replaceAll('\\', '/')}`,
      ),
    )
    .filter((file) => /\.tsx?$/.test(file) && sources.test(file) && !OTHERS.test(file))
    .sort()
    .flatMap((file) => declarationsOf(file, readFileSync(join(project, file), 'utf8')));
}

export function sentencesIn(project: string): Written[] {
  return [SCREEN_SOURCES, SERVER_SOURCES]
    .flatMap((sources) => declarationsIn(project, sources))
    .flatMap(({ file, texts }) => texts.map((text) => ({ file, text })));
}
