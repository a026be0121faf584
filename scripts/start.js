// `npm start`. The server runs in this very process, so that it gets the signals that npm passes on.
import './build-when-stale.js';

process.argv.splice(2, 0, 'serve');
await import(new URL('../dist/server/cli.js', import.meta.url).href);
