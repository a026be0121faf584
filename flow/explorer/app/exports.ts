import type { Drawing } from '../diagram/drawing.ts';
import { toSvg } from '../diagram/picture.tsx';

const PNG_SCALE = 2;

export function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function svgFile(drawing: Drawing): Blob {
  return new Blob([toSvg(drawing)], { type: 'image/svg+xml' });
}

export async function pngFile(drawing: Drawing): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(toSvg(drawing))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
