import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import busboy, { type Busboy } from 'busboy';
import type { Call } from '../../domain/contract/call.ts';
import { FILE_FIELDS } from '../../domain/files.ts';
import { discardUpload, storeUpload, type Uploads } from '../documents/storage.ts';
import type { Services } from '../services.ts';
import { chunksOf, JSON_LIMIT, multipartLimit } from './body.ts';
import { ApiError, malformed, tooLarge } from './errors.ts';

interface Posted {
  fields: object;
  files: Uploads;
}

const MAX_PARTS = 100;
const ONE_AT_A_TIME = 'Send one file at a time.';

function parserFor({ headers }: IncomingMessage, files: number): Busboy {
  const fault = 'The request body must be multipart/form-data, with a boundary.';
  if (!/^multipart\/form-data/i.test(headers['content-type'] ?? '')) throw malformed(fault);
  try {
    const limits = { parts: MAX_PARTS, files, fieldSize: JSON_LIMIT.bytes + 1 };
    return busboy({ headers, limits, defParamCharset: 'utf8' });
  } catch {
    throw malformed(fault);
  }
}

function asRefusal(error: unknown): ApiError {
  return error instanceof ApiError ? error : malformed('The multipart body is malformed or cut short.');
}

/** Collects the text fields, and streams the files into the database as they arrive. */
export async function receive(request: IncomingMessage, call: Call, services: Services): Promise<Posted> {
  const names = FILE_FIELDS.slice(0, call.takesBack ? 2 : 1);
  const parser = parserFor(request, names.length);
  const fields = new Map<string, string>();
  let textBytes = 0;
  let fileStream: Readable | undefined;
  const files: Uploads = {};
  const storing = new Map<string, Promise<unknown>>();
  let fault: unknown;
  function fail(error: unknown): undefined {
    fault ??= error;
    parser.destroy();
    // A destroyed parser finishes its chunk, and may open a file that it will never end.
    fileStream?.destroy();
  }
  async function* body(): AsyncGenerator<Buffer> {
    yield* chunksOf(request, multipartLimit(call));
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
      const field = names.find((one) => one === name);
      if (storing.has(name)) return fail(malformed(ONE_AT_A_TIME));
      if (!field) return fail(malformed('The file must be sent in the field named "file".'));
      // A broken body fails both the file and the parser, in an order that differs between versions of Node.
      const stored = storeUpload(services, stream, filename).then(
        (file) => file && (files[field] = file),
        (error: unknown) => fail(error === stream.errored ? asRefusal(error) : error),
      );
      storing.set(field, stored);
    })
    .on('filesLimit', () => fail(malformed(ONE_AT_A_TIME)))
    .on('partsLimit', () => fail(malformed(`The form has ${MAX_PARTS} parts or more.`)));

  await pipeline(body(), parser).catch((error: unknown) => fail(asRefusal(error)));
  await Promise.all(storing.values());
  if (fault === undefined) return { fields: Object.fromEntries(fields), files };
  for (const file of Object.values(files)) await discardUpload(services, file);
  throw fault;
}
