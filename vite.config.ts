import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { lenderConfig } from './build/lender-config.ts';

export default defineConfig({
  plugins: [lenderConfig(), react()],
  build: { outDir: 'dist/site' },
  server: {
    host: '127.0.0.1',
    proxy: { '/api': `http://127.0.0.1:${process.env.PORT ?? 3000}` },
  },
});
