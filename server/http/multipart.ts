import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import busboy, { type Busboy } from 'busboy';
import { discardUpload, storeUpload, type Upload } from '../documents/storage.ts';
import type { Services } from '../services.ts';
import { chunksOf, JSON_LIMIT, MULTIPART_LIMIT } from './body.ts';
import { ApiError, malformed, tooLarge } from './errors.ts';

interface Posted {
  fields: object;
  file: Upload | undefined;
}

const MAX_PARTS = 100;

function parserFor({ headers }: IncomingMessage): Busboy {
  const fault = 'The request body must be multipart/form-data, with a boundary.';
  if (!/^multipart\/form-data/i.test(headers['content-type'] ?? '')) throw malformed(fault);
  try {
    const limits = { parts: MAX_PARTS, files: 1, fieldSize: JSON_LIMIT.bytes + 1 };
    return busboy({ headers, limits, defParamCharset: 'utf8' });
  } catch {
    throw malformed(fault);
  }
}

function asRefusal(error: unknown): ApiError {
  return error instanceof ApiError ? error : malformed('The multipart body is malformed or cut short.');
}

/** Collects the text fields, and streams the file into the database as it arrives. */
export async function receive(request: IncomingMessage, services: Services): Promise<Posted> {
  const parser = parserFor(request);
  const fields = new Map<string, string>();
  let textBytes = 0;
  let fileStream: Readable | undefined;
  let storing: Promise<Upload | undefined> = Promise.resolve(undefined);
  let fault: unknown;
  function fail(error: unknown): undefined {
    fault ??= error;
    parser.destroy();
    // A destroyed parser finishes its chunk, and may open a file that it will never end.
    fileStream?.destroy();
  }
  async function* body(): AsyncGenerator<Buffer> {
    yield* chunksOf(request, MULTIPART_LIMIT);
    // The parser waits for ever for a file that a misplaced closing boundary has left open.
    parser.write('', () => fileStream?.push(null));
  }

  parser
    .on('field', (name, value: string | undefined) => {
      if (value === undefined) return fail(malformed('A text field is in an unknown character set.'));
      fields.set(name, value);
      textBytes += Buffer.byteLength(value);
      if (textBytes > JSON_LIMIT.bytes) fail(tooLarge('The text fields are over the limit of 64 kB.'));
    })
    .on('file', (name, stream, { filename }) => {
      fileStream = stream.on('error', () => undefined);
      if (name !== 'file') return fail(malformed('The file must be sent in the field named "file".'));
      // A broken body fails both the file and the parser, in an order that differs between versions of Node.
      storing = storeUpload(services, stream, filename).catch((error: unknown) =>
        fail(error === stream.errored ? asRefusal(error) : error),
      );
    })
    .on('filesLimit', () => fail(malformed('Send one file at a time.')))
    .on('partsLimit', () => fail(malformed(`The form has ${MAX_PARTS} parts or more.`)));

  await pipeline(body(), parser).catch((error: unknown) => fail(asRefusal(error)));
  const file = await storing;
  if (fault === undefined) return { fields: Object.fromEntries(fields), file };
  if (file) await discardUpload(services, file);
  throw fault;
}
