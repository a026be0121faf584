/** How many of a run's outcomes the server really gave. As a default export, it is a Vitest reporter. */
import type { Reporter, TestModule } from 'vitest/node';
import type { Sources, Source } from '../real/proxy.ts';

declare module 'vitest' {
  interface TaskMeta {
    outcomes?: Sources;
  }
}

export function realShare(outcomes: Sources): string[] {
  if (outcomes.length === 0) return [];
  const from = (source: Source) => outcomes.flatMap(([id, one]) => (one === source ? id : []));
  const [real, injected, skipped] = [from('real'), from('injected'), from('skipped')];
  const kinds = (ids: string[]) => [...new Set(ids)].sort().join(', ');
  const lines = [
    `${real.length} of ${outcomes.length} outcomes were real, and ${injected.length + skipped.length} were injected.`,
  ];
  const endings = kinds(injected.map((id) => id.replace(/^\w+\./, '')));
  if (endings) lines.push(`Injected, as our server does not give them on demand: ${endings}.`);
  if (skipped.length > 0)
    lines.push(
      `Skipped at this sandbox and injected, as they take its mail or the lender's key: ${kinds(skipped)}.`,
    );
  return lines;
}

export default class RealShare implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const tests = modules.flatMap(({ children }) => [...children.allTests()]);
    for (const line of realShare(tests.flatMap((test) => test.meta().outcomes ?? []))) console.log(line);
  }
}
