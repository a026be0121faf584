/** The storyboard that the README shows. */
import { existsSync, readFileSync } from 'node:fs';
import { readListing } from '../../../flow/listing.ts';
import { loanFlow } from '../../../flow/samples/loan.ts';
import { toSvg } from '../diagram/picture.tsx';
import { drawStoryboard } from '../diagram/storyboard.ts';
import { modelOf } from '../model/model.ts';

export const OVERVIEW_PICTURE = 'docs/images/loan-flow.svg';

/** Only a browser can picture a screen, so this keeps the pictures that the file has. */
export function overviewPicture(board = modelOf(loanFlow, readListing()).board): string {
  const file = new URL(`../../../${OVERVIEW_PICTURE}`, import.meta.url);
  const kept = (existsSync(file) ? readFileSync(file, 'utf8') : '').matchAll(
    /data-picture="([^"]+)" href="([^"]+)"/g,
  );
  return toSvg(
    drawStoryboard(board),
    Object.fromEntries(Array.from(kept, ([, state, image]) => [state, image])),
  );
}
