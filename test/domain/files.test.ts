import { expect, test } from 'vitest';
import { isUploadType, sniffFile } from '../../domain/files.ts';

const sniff = (content: string) => sniffFile(Buffer.from(content, 'latin1'));

test.each([
  ['a PNG', '\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'image/png'],
  ['a scanned JPEG', '\xff\xd8\xff\xe0\0\x10JFIF', 'image/jpeg'],
  ['a camera JPEG', '\xff\xd8\xff\xe1\x12\x34Exif', 'image/jpeg'],
  ['a PDF', '%PDF-1.7\n', 'application/pdf'],
  ['a PDF after a byte-order mark', '\xef\xbb\xbf%PDF-1.4', 'application/pdf'],
  ['a PDF after many blank lines', `${'\r\n'.repeat(40)}%PDF-1.4`, 'application/pdf'],
])('%s is accepted by its content', (_, content, type) => {
  expect(sniff(content)).toBe(type);
  expect(isUploadType(sniff(content))).toBe(true);
});

test.each([
  ['an empty file', '', 'empty'],
  ['an iPhone photo', '\0\0\0\x18ftypheic\0\0\0\0', 'heic'],
  ['a 10-bit HEIC photo', '\0\0\0\x18ftypheix\0\0\0\0', 'heic'],
  ['a generic HEIF photo', '\0\0\0\x18ftypmif1\0\0\0\0', 'heic'],
  ['a video', '\0\0\0\x18ftypmp42\0\0\0\0', 'unknown'],
  ['a WebP picture', 'RIFF\0\0\0\0WEBPVP8 ', 'unknown'],
  ['a Word document', 'PK\x03\x04', 'unknown'],
  ['a web page that mentions a PDF', '<p>%PDF-1.7</p>', 'unknown'],
  ['a PNG cut off in its signature', '\x89PNG', 'unknown'],
])('%s is refused, with its reason', (_, content, reason) => {
  expect(sniff(content)).toBe(reason);
  expect(isUploadType(sniff(content))).toBe(false);
});

test('a 10 MB file is judged by its start', () => {
  expect(sniff('\xff\xd8\xff'.padEnd(10 * 1024 * 1024, 'x'))).toBe('image/jpeg');
});
