import { zipSync } from 'fflate';
import { scenesOf, type FlowModel } from '../model/model.ts';
import type { Scene } from '../screen/messages.ts';
import { DEVICES, type Device } from './devices.tsx';
import { copy } from './load.ts';
import { drawn, pictureOf, rulerFor } from './static-screens.tsx';

const PNG_SCALE = 2;
/** The top of a phone's screen. */
const THUMBNAIL = { ...DEVICES.phone, height: 560 };

export function download(name: string, content: BlobPart): void {
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(new Blob([content])),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function asPng(canvas: HTMLCanvasElement): Promise<Blob> {
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error('The picture is too large to export.')))),
  );
}

export async function pngFile(svg: string): Promise<BlobPart> {
  return asPng(await drawn(svg, PNG_SCALE));
}

/** A closed list shows only what is chosen, and the rest is slow to lay out. */
const copyToDraw = async (scene: Scene): Promise<string> =>
  (await copy(scene)).replace(/<option(?![^>]*selected).*?<\/option>/g, '');

const thumbnails = new Map<string, Promise<string>>();

/** For the storyboard. */
export function thumbnailOf({ chart, movesTo }: FlowModel, state: string, css: string): Promise<string> {
  const key = `${chart.id} ${state}`;
  const made =
    thumbnails.get(key) ??
    copyToDraw({ flow: chart.id, moves: movesTo(state) ?? [] })
      .then((html) => pictureOf({ html, css }, THUMBNAIL))
      .then((picture) => picture.toDataURL('image/jpeg', 0.6));
  thumbnails.set(key, made);
  return made;
}

/** A ZIP file of a flow's screens, each whole. */
export async function screensFile(
  flow: FlowModel,
  device: Device,
  css: string,
  onProgress: (done: number) => void,
): Promise<BlobPart> {
  const files: Record<string, Uint8Array> = {};
  const ruler = await rulerFor(css, device);
  // The browser compresses each picture while it draws the next.
  const compressed = [];
  for (const [at, [state, scene]] of scenesOf(flow).entries()) {
    const html = await copyToDraw(scene);
    const png = asPng(await pictureOf({ html, css }, ruler.sizeOf(html))).then((made) => made.arrayBuffer());
    compressed.push(
      png.then((bytes) => (files[`${flow.chart.id}/${device}/${state}.png`] = new Uint8Array(bytes))),
    );
    if (at % 10 === 0) onProgress(at);
  }
  ruler.remove();
  await Promise.all(compressed);
  return new Uint8Array(zipSync(files, { level: 0 }));
}
