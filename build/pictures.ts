import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { lender } from '../lender.config.ts';

let ready: Promise<void> | undefined;

export async function toPng(svg: string): Promise<Uint8Array> {
  ready ??= initWasm(readFile(createRequire(import.meta.url).resolve('@resvg/resvg-wasm/index_bg.wasm')));
  await ready;
  return new Resvg(svg).render().asPng();
}

/** Centres a mark on the brand colour. It has no words, so it needs no font and survives a square crop. */
export function onBrandColour(mark: (size: number) => string, width: number, height: number): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <rect width="100%" height="100%" fill="${lender.brandColour}"/>
    <g transform="translate(${(width - height) / 2})">${mark(height)}</g>
  </svg>`;
}
