/** A static screen is a screen's HTML with no script. It shows in a frame, or is drawn as a picture. */
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Size } from '../diagram/drawing.ts';
import type { Scene } from '../screen/messages.ts';
import { wordsOn } from '../wording/on-screen.ts';
import { DEVICES, type Device } from './devices.tsx';
import styles from './Gallery.module.css';
import { copy } from './load.ts';

interface StaticScreen {
  html: string;
  css: string;
}

function pageOf({ html, css }: StaticScreen): string {
  const frozen =
    'html { overflow: hidden; print-color-adjust: exact } *, ::before, ::after { animation: none !important }';
  return `<!doctype html><html lang="en-NG"><style>${css}${frozen}</style>${html}`;
}

/** Down to the footer, or the window's when a dialog is open. */
function heightOf({ contentDocument: page }: HTMLIFrameElement, device: Device): number {
  const end = page?.querySelector('dialog') ? 0 : page?.querySelector('main')?.getBoundingClientRect().bottom;
  return Math.ceil(Math.max(DEVICES[device].height, end ?? 0));
}

function outline({ contentDocument: page }: HTMLIFrameElement, words: string[]): void {
  for (const { text, element } of page ? wordsOn(page) : [])
    if (words.includes(text))
      element.setAttribute('style', 'outline: 4px solid #d81b60; outline-offset: 2px');
}

interface StaticFrameProps {
  /** The screen's HTML, or a scene to copy it from. */
  source: string | Scene;
  css: string;
  title: string;
  device: Device;
  scale: number;
  /** Otherwise it waits until it is scrolled to. */
  isWanted?: boolean;
  onDrawn?: () => void;
  /** Words to draw the eye to. */
  outlined?: string[];
}

export function StaticFrame({
  source,
  css,
  title,
  device,
  scale,
  isWanted,
  onDrawn,
  outlined,
}: StaticFrameProps): ReactNode {
  const { width } = DEVICES[device];
  const [height, setHeight] = useState(DEVICES[device].height);
  const [wasSeen, setSeen] = useState(false);
  const [html, setHtml] = useState<string>();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (seen) => seen.some((one) => one.isIntersecting) && setSeen(true),
    );
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    if (wasSeen || isWanted)
      void Promise.resolve(typeof source === 'string' ? source : copy(source)).then(setHtml);
  }, [wasSeen, isWanted, source]);
  const sizes = { '--width': width, '--height': height, '--on-screen': scale };
  return (
    <div ref={box} className={styles.staticScreen} style={Object(sizes)} inert>
      {html && (
        <iframe
          title={title}
          srcDoc={pageOf({ html, css })}
          style={{ width, height }}
          onLoad={({ currentTarget }) => {
            setHeight(heightOf(currentTarget, device));
            if (outlined) outline(currentTarget, outlined);
            onDrawn?.();
          }}
        />
      )}
    </div>
  );
}

/** An unseen frame that gives the whole size of one screen after another. */
export async function rulerFor(
  css: string,
  device: Device,
): Promise<{ sizeOf: (html: string) => Size; remove: () => void }> {
  const frame = Object.assign(document.createElement('iframe'), {
    ...DEVICES[device],
    srcdoc: pageOf({ html: '', css }),
  });
  frame.style.cssText = 'position: fixed; top: 0; border: 0; visibility: hidden';
  await new Promise((resolve) => {
    frame.onload = resolve;
    document.body.append(frame);
  });
  return {
    sizeOf(html) {
      if (frame.contentDocument) frame.contentDocument.body.innerHTML = html;
      return { ...DEVICES[device], height: heightOf(frame, device) };
    },
    remove: () => frame.remove(),
  };
}

export async function drawn(svg: string, scale = 1): Promise<HTMLCanvasElement> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = Object.assign(document.createElement('canvas'), {
    width: image.width * scale,
    height: image.height * scale,
  });
  // Kept in memory and off the graphics card, since it is read back at once.
  canvas.getContext('2d', { willReadFrequently: true })?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

export function pictureOf(staticScreen: StaticScreen, { width, height }: Size): Promise<HTMLCanvasElement> {
  const page = new DOMParser().parseFromString(pageOf(staticScreen), 'text/html').documentElement;
  const xml = new XMLSerializer().serializeToString(page);
  return drawn(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><foreignObject width="100%" height="100%">${xml}</foreignObject></svg>`,
  );
}
