import { execFileSync } from 'node:child_process';
import { removeDir, ROOT, tempDir } from '../support/data-dir.ts';

/** Builds the site once for the whole run, apart from dist/. Set SITE_DIR to test a site that is already built. */
export default async function buildSite() {
  if (process.env.SITE_DIR) return undefined;
  const folder = await tempDir();
  const vite = ['node_modules/vite/bin/vite.js', 'build', '--outDir', folder, '--logLevel', 'error'];
  execFileSync(process.execPath, vite, { cwd: ROOT, stdio: 'inherit' });
  process.env.SITE_DIR = folder;
  return () => removeDir(folder);
}
