import { Command } from 'commander';
import { funnels, type Funnel } from '../handover/funnel.ts';
import { print, printJson, sinceOption, withStore } from './shared.ts';

function asTable({ code, steps }: Funnel): string {
  const line = (name: string, ...figures: (number | string)[]): string =>
    `  ${name.padEnd(12)}${figures.map((figure) => String(figure).padStart(9)).join('')}\n`;
  const lines = steps.map(({ step, reached, left }) => line(step, reached, left));
  return [
    code === null ? 'No code\n' : `Code ${code}\n`,
    line('STEP', 'REACHED', 'LEFT'),
    ...lines,
    '\n',
  ].join('');
}

export const funnelCommand = new Command('funnel')
  .description('how many applications reached and left each step, by referral code')
  .addOption(sinceOption())
  .option('--json', 'print JSON')
  .action(({ since, json }: { since: Date; json?: boolean }) =>
    withStore(async (store) => {
      const all = await funnels(store, since);
      await (json
        ? printJson(all)
        : print(all.length > 0 ? all.map(asTable) : ['No application has been started.\n']));
    }),
  );
