import type { IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream/promises';
import busboy, { type Busboy } from 'busboy';
import type * as v from 'valibot';
import { discardUpload, storeUpload, type Upload } from '../documents/storage.ts';
import type { Services } from '../services.ts';
import { chunksOf, JSON_LIMIT, MULTIPART_LIMIT } from './body.ts';
import type { Reader } from './call.ts';
import { ApiError, malformed, tooLarge } from './errors.ts';
import { checked } from './input.ts';

interface Posted<Fields> {
  fields: Fields;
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

/** Collects the text fields, and streams the file into the database as it arrives. */
async function receive(request: IncomingMessage, services: Services): Promise<Posted<object>> {
  const parser = parserFor(request);
  const fields = new Map<string, string>();
  let textBytes = 0;
  let storing: Promise<Upload | undefined> = Promise.resolve(undefined);
  let fault: unknown;
  function fail(error: unknown): undefined {
    fault ??= error;
    parser.destroy();
  }

  parser
    .on('field', (name, value) => {
      fields.set(name, value);
      textBytes += Buffer.byteLength(value);
      if (textBytes > JSON_LIMIT.bytes) fail(tooLarge('The text fields are over the limit of 64 kB.'));
    })
    .on('file', (name, stream, { filename }) => {
      // A broken file breaks the parser too, which reports it.
      stream.on('error', () => undefined);
      if (name !== 'file') return fail(malformed('The file must be sent in the field named "file".'));
      storing = storeUpload(services, stream, filename).catch(fail);
    })
    .on('filesLimit', () => fail(malformed('Send one file at a time.')))
    .on('partsLimit', () => fail(malformed(`The form has ${MAX_PARTS} parts or more.`)));

  await pipeline(chunksOf(request, MULTIPART_LIMIT), parser).catch((error: unknown) =>
    fail(error instanceof ApiError ? error : malformed('The multipart body is malformed or cut short.')),
  );
  const file = await storing;
  if (fault === undefined) return { fields: Object.fromEntries(fields), file };
  if (file) await discardUpload(services, file);
  throw fault;
}

/** A form with at most one file. The file is deleted afterwards unless the call gave it an owner. */
export function multipart<Fields>(schema: v.GenericSchema<unknown, Fields>): Reader<Posted<Fields>> {
  return {
    from: 'multipart',
    schema,
    async read(http, services, act) {
      const { fields, file } = await receive(http.env.incoming, services);
      try {
        return await act({ fields: checked(schema, fields), file });
      } finally {
        if (file) await discardUpload(services, file);
      }
    },
  };
}
