import '../../src/ui/base.css';
import { createRoot } from 'react-dom/client';
import { Explorer } from './app/Explorer.tsx';
import { load } from './app/load.ts';

const container = document.getElementById('root');
if (!container) throw new Error('index.html has no #root element.');
void load('project').then((project) => createRoot(container).render(<Explorer project={project} />));
