export const MAX_FILE_MB = 10;
export const MAX_FILE_BYTES = MAX_FILE_MB * 1024 * 1024;

export type UploadType = 'image/png' | 'image/jpeg' | 'application/pdf';

export const FILE_EXTENSIONS: Record<UploadType, string> = {
  'image/png': 'png',
  'image/jpeg': 'jpg',
  'application/pdf': 'pdf',
};

export const FILE_ADVICE = {
  empty: 'This file is empty. If it is still downloading, wait for it to finish, then choose it again.',
  heic: 'This is a HEIC photo, which we cannot open. Take a screenshot of it and choose the screenshot.',
  unknown: 'This file is not a PNG, JPG or PDF. Take a photo of the document and choose that.',
  tooLarge: `This file is over ${MAX_FILE_MB} MB. Take a photo of the document, or save a smaller PDF.`,
} as const;

/** What a file is, by its first bytes: names and declared types are often wrong on phones. */
export function sniffFile(bytes: Uint8Array): UploadType | 'empty' | 'heic' | 'unknown' {
  const head = String.fromCharCode(...bytes.subarray(0, 1024));
  if (head === '') return 'empty';
  if (head.startsWith('\x89PNG\r\n\x1a\n')) return 'image/png';
  if (head.startsWith('\xff\xd8\xff')) return 'image/jpeg';
  // Some banks' statement generators put a byte-order mark or blank lines first.
  if (/^(\xef\xbb\xbf)?\s*%PDF-/.test(head)) return 'application/pdf';
  return /^ftyp(he[iv][cxms]|m[is]f1)/.test(head.slice(4)) ? 'heic' : 'unknown';
}

export function isUploadType(sniffed: ReturnType<typeof sniffFile>): sniffed is UploadType {
  return sniffed in FILE_EXTENSIONS;
}
