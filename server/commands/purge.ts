import { Command, InvalidArgumentError } from 'commander';
import { purge } from '../handover/purge.ts';
import { ago, DAY } from '../time.ts';
import { withStore } from './shared.ts';

function wholeDays(text: string): number {
  if (!/^\d{1,4}$/.test(text)) throw new InvalidArgumentError('Give a whole number of days, such as 90.');
  return Number(text);
}

export const purgeCommand = new Command('purge')
  .description('delete abandoned drafts, their documents, and accounts left with nothing')
  .option('--days <days>', 'a draft is abandoned when it has not been saved for this long', wholeDays, 90)
  .option('--dry-run', 'only count them', false)
  .action(({ days, dryRun }: { days: number; dryRun: boolean }) =>
    withStore(async ({ db }) => {
      const { drafts, accounts } = await purge(db.sql, ago(days * DAY), dryRun);
      console.log(`${dryRun ? 'Would delete' : 'Deleted'} drafts: ${drafts}, accounts: ${accounts}.`);
    }),
  );
