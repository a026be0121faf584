import { fromPromise } from 'xstate';
import { FILE_ADVICE, isUploadType, MAX_FILE_BYTES, sniffFile } from '../../../domain/files.ts';
import type { Call, Outcome } from '../../../machines/calls.ts';

/** Leaves room for the form's other fields within 400 kB. */
const PHOTO_BYTES = 390_000;
/** More than any phone camera writes, and about all that a cheap phone can decode. */
const LARGEST_PHOTO_BYTES = 60_000_000;

/** Tried in turn. The first keeps the small print of an ID legible. */
const SIZES = [
  { longSide: 2000, quality: 0.8 },
  { longSide: 1800, quality: 0.6 },
  { longSide: 1400, quality: 0.6 },
  { longSide: 1000, quality: 0.5 },
];

const UNREADABLE = 'We could not read this file. Save it to this device, then choose it again.';

function refused(message: string): Outcome<File> {
  return { kind: 'refused', toast: { tone: 'warning', message } };
}

/** EXIF and XMP blocks hold the rotation and the place where a photo was taken. */
function hasMetadata(bytes: ArrayBuffer): boolean {
  return /Exif|eXIf|ns\.adobe\.com/.test(new TextDecoder('latin1').decode(bytes));
}

/** Redrawing turns the photo upright and drops its metadata. Null where the browser cannot. */
async function shrink(photo: Blob): Promise<Blob | null> {
  const bitmap = await createImageBitmap(photo);
  const canvas = document.createElement('canvas');
  let jpeg: Blob | null = null;
  for (const { longSide, quality } of SIZES) {
    const scale = Math.min(1, longSide / Math.max(bitmap.width, bitmap.height));
    canvas.width = Math.ceil(bitmap.width * scale);
    canvas.height = Math.ceil(bitmap.height * scale);
    const context = canvas.getContext('2d');
    if (!context) break;
    // JPEG has no transparency, and would turn it black.
    context.fillStyle = 'white';
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.imageSmoothingQuality = 'high';
    context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    jpeg = await new Promise((resolve) => canvas.toBlob(resolve, 'image/jpeg', quality));
    if (!jpeg || jpeg.size <= PHOTO_BYTES) break;
  }
  bitmap.close();
  return jpeg;
}

async function prepare(picked: File): Promise<Outcome<File>> {
  const type = sniffFile(new Uint8Array(await picked.slice(0, 1024).arrayBuffer()));
  if (!isUploadType(type)) return refused(FILE_ADVICE[type]);
  const isPhoto = type !== 'application/pdf';
  if (picked.size > (isPhoto ? LARGEST_PHOTO_BYTES : MAX_FILE_BYTES)) return refused(FILE_ADVICE.tooLarge);

  // A copy, because a browser refuses to send a file that has changed on disk since it was picked.
  const bytes = await picked.arrayBuffer();
  const original = new Blob([bytes], { type });
  const needsShrinking = isPhoto && (picked.size > PHOTO_BYTES || hasMetadata(bytes));
  const blob = (needsShrinking && (await shrink(original).catch(() => null))) || original;
  if (blob.size > MAX_FILE_BYTES) return refused(FILE_ADVICE.tooLarge);
  return { kind: 'ok', value: new File([blob], picked.name, { type: blob.type }) };
}

/** The file as it will be sent, or what to do instead. */
export const prepareFile: Call<File, File> = fromPromise(({ input }) =>
  prepare(input).catch(() => refused(UNREADABLE)),
);
