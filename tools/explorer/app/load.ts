/** What the page gets from outside itself: the data scripts, and copies of screens. */
import type { Data } from '../model/data.ts';
import { copier, type Report } from '../screen/messages.ts';

declare global {
  interface Window {
    explorerData?: Partial<Data>;
  }
}

export async function load<Name extends keyof Data>(name: Name): Promise<Data[Name]> {
  if (window.explorerData?.[name] === undefined)
    await new Promise((resolve) => {
      const script = Object.assign(document.createElement('script'), { src: `${name}.js` });
      for (const end of ['load', 'error']) script.addEventListener(end, resolve);
      document.head.append(script);
    });
  const data = window.explorerData?.[name];
  if (data === undefined) throw new Error(`${name}.js could not be loaded.`);
  return data;
}

const frame = Object.assign(document.createElement('iframe'), { src: 'screen.html', title: 'Copier' });
frame.style.display = 'none';
document.body.append(frame);

const { copy, hear } = copier((scene) => frame.contentWindow?.postMessage(scene, '*'));
addEventListener(
  'message',
  ({ source, data }: MessageEvent<Report>) => source === frame.contentWindow && hear(data),
);

export { copy };
