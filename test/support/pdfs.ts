/** Our own sample page, locked (with 14579), restricted and laid out for the web by qpdf. */
import { readFileSync } from 'node:fs';
import { pdfSaying } from '../../flow/samples/files.ts';

const read = (name: string) => readFileSync(`${import.meta.dirname}/pdfs/${name}.pdf`);
const plain = Buffer.from(pdfSaying('A sample statement'));

export const PASSWORD = '14579';

export const PDFS = {
  plain,
  locked: read('locked'),
  lockedTheOldWay: read('locked-rc4'),
  /** Printing and editing are forbidden, but it opens with no password. */
  restricted: read('restricted'),
  web: read('web'),
  prefixed: Buffer.concat([Buffer.from('<!-- report 7 -->\r\n'), plain]),
  cut: plain.subarray(0, plain.length / 2),
  webCut: read('web').subarray(0, -400),
};
