// `npm run dev`: Vite serves the site and passes /api to the server, which restarts when its source changes.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse, populate } from 'dotenv';
import { createServer } from 'vite';

if (existsSync('.env')) populate(process.env, parse(legacyHookDecode(readFileSync('.env'))));

// Left alone, Vite scans every page in the repository, and the flow explorer's needs a config of its own.
const vite = await createServer({ optimizeDeps: { entries: ['index.html'] } });
const site = await vite.listen();
const address = site.resolvedUrls?.local[0];

const tsx = fileURLToPath(import.meta.resolve('tsx/cli'));
const api = spawn(process.execPath, [tsx, 'watch', '--clear-screen=false', 'server/cli.ts', 'serve'], {
  stdio: 'inherit',
  // Links in mail must open the site that reloads.
  env: { ...process.env, PUBLIC_URL: address },
});
api.on('exit', (code) => process.exit(code ?? 0));
process.on('exit', () => api.kill());

console.log(`Open ${address} for the site with hot reload. The address below is its API.`);
