import { Command } from 'commander';
import { loadSettings } from '../environment.ts';
import { tryWebhook } from '../handover/webhook.ts';
import { queueDepths } from '../jobs/backlog.ts';
import { NO_TLS, trySmtp } from '../mail/smtp.ts';
import type { Settings } from '../settings.ts';
import { withStore } from './shared.ts';

/** Each says what it found, or throws what to mend. */
const CHECKS: Record<string, (settings: Settings, doubts: string[]) => Promise<string>> = {
  async Settings({ MODE }, doubts) {
    if (doubts.length > 0) throw new Error(doubts.join('\n'));
    return `Read, in ${MODE} mode.`;
  },
  async Database({ DATABASE_URL }) {
    const depths = await withStore(({ db }) => queueDepths(db));
    const dead = depths.reduce((sum, one) => sum + one.dead, 0);
    if (dead > 0) throw new Error(`It opens, and its dead jobs number ${dead}. See: loan-wizard jobs list`);
    return `${DATABASE_URL ? 'PostgreSQL' : 'The embedded database'} opens, and the key fits.`;
  },
  async SMTP({ SMTP_URL, MODE }) {
    if (!SMTP_URL) return 'Off: mail is kept in DATA_DIR.';
    const { isEncrypted } = await trySmtp(SMTP_URL);
    if (!isEncrypted && MODE === 'live') throw new Error(NO_TLS);
    return isEncrypted ? 'It let us in, over TLS. No mail was sent.' : NO_TLS;
  },
  Webhook: tryWebhook,
};

export const checkCommand = new Command('check')
  .description('try the settings, the database, SMTP and the webhook, and say what to mend')
  .action(async () => {
    const { settings, doubts } = loadSettings();
    for (const [name, check] of Object.entries(CHECKS)) {
      const [verdict, words] = await check(settings, doubts).then(
        (found) => ['ok', found] as const,
        (error: Error) => ['MEND', error.message] as const,
      );
      for (const line of words.split('\n')) console.log(`${verdict.padEnd(6)}${name.padEnd(10)}${line}`);
      if (verdict === 'MEND') process.exitCode = 1;
    }
  });
