// Give this to `node --import`, and the process runs on the frozen config.
import module from 'node:module';
import { resolve } from './redirect.js';

// Node 20 has only `register`, which later versions deprecate.
if ('registerHooks' in module && typeof module.registerHooks === 'function')
  module.registerHooks({ resolve });
else module.register('./redirect.js', import.meta.url);
