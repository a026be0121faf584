import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chromium-headless-shell'];

/** The one in `CHROMIUM`, or on the PATH. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM || onPath.find((path) => existsSync(path));
}

/** Playwright's launch options for it, with its own traffic off. A stand-in for a graphics card would only slow it. */
export function chromiumOptions(): { executablePath: string; args: string[] } {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('No Chromium on the PATH. Install it, or set CHROMIUM to its path.');
  return {
    executablePath,
    args: ['--disable-gpu', '--disable-quic', '--disable-sync', '--disable-component-update'],
  };
}
