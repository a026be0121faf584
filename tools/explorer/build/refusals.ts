/** Finds which calls can end in each of the server's refusals. */
import type { Refusal } from '../wording/written.ts';
import { declarationsIn, SERVER_SOURCES, type Declaration } from './source.ts';

const nameOf = (declaration: string): string =>
  /^(?:export )?(?:async )?(?:const|function) (\w+)/.exec(declaration)?.[1] ?? '';

export function refusalsIn(project: string): Refusal[] {
  const all = declarationsIn(project, SERVER_SOURCES).filter(({ within }) => nameOf(within));
  // These describe a call, answer a provider, or are said when all is well.
  const isAside = ({ file, within }: Declaration): boolean =>
    /summary/i.test(nameOf(within)) ||
    file.endsWith('/statement.ts') ||
    (within.includes('handler(') && !within.includes('throw '));
  return all
    .filter((one) => one.texts.length > 0 && !isAside(one))
    .flatMap(({ texts, file, within }) => {
      const users = new Map([[within, file]]);
      const calls: string[] = [];
      for (const [user, home] of users) {
        const call = /\bhandler\(\w+\.(\w+)/.exec(user)?.[1];
        const mention = new RegExp(`\\b${nameOf(user)}\\b`);
        if (call) calls.push(call);
        else
          for (const other of all)
            if ((other.file === home || user.startsWith('export')) && mention.test(other.within))
              users.set(other.within, other.file);
      }
      return texts.map((text) => ({ text, calls }));
    });
}
