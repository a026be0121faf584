import './ui/base.css';
import { createHashHistory, RouterProvider } from '@tanstack/react-router';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { preloadFlows } from './routes/flow-routes.tsx';
import { createAppRouter } from './routes/router.ts';

const router = createAppRouter(createHashHistory());
await router.load();

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no #root element.');
createRoot(root).render(
  <StrictMode>
    <RouterProvider router={router} />
  </StrictMode>,
);
preloadFlows();
