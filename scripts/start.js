// `npm start`: builds if need be, then becomes the server.
import './build-when-stale.js';

// npm passes SIGTERM to the shell between us, which dies without passing it on. Its death is our signal.
const shell = process.ppid;
setInterval(() => process.ppid !== shell && process.kill(process.pid, 'SIGTERM'), 250).unref();

process.argv.splice(2, 0, 'serve');
await import(new URL('../dist/server/cli.js', import.meta.url).href);
