import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { Call } from '../../domain/contract/call.ts';
import { FILE_ADVICE, MAX_FILE_BYTES } from '../../domain/files.ts';
import { ApiError, malformed, tooLarge } from './errors.ts';

interface BodyLimit {
  bytes: number;
  message: string;
}

export const JSON_LIMIT: BodyLimit = { bytes: 64 * 1024, message: 'The request is over the limit of 64 kB.' };

export function multipartLimit({ takesBack }: Call): BodyLimit {
  return { bytes: MAX_FILE_BYTES * (takesBack ? 2 : 1) + JSON_LIMIT.bytes, message: FILE_ADVICE.tooLarge };
}

const bytesRead = new WeakMap<IncomingMessage, number>();

export function bytesReadOf(request: IncomingMessage): number {
  return bytesRead.get(request) ?? 0;
}

/** The body as it arrives, refused once past the limit. Hono's `bodyLimit` would hold a chunked one in memory. */
export async function* chunksOf(request: IncomingMessage, limit: BodyLimit): AsyncGenerator<Buffer> {
  if (Number(request.headers['content-length']) > limit.bytes) throw tooLarge(limit.message);
  // The connection must outlive an early exit, as the refusal goes out on it.
  const chunks: AsyncIterable<Buffer> = request.iterator({ destroyOnReturn: false });
  try {
    for await (const chunk of chunks) {
      bytesRead.set(request, bytesReadOf(request) + chunk.length);
      if (bytesReadOf(request) > limit.bytes) break;
      yield chunk;
    }
  } catch {
    throw malformed('The connection closed before the whole request arrived.');
  }
  if (bytesReadOf(request) > limit.bytes) throw tooLarge(limit.message);
}

/**
 * A browser that is refused in the middle of an upload reports a network fault, not the refusal. So the rest
 * of an upload is read and dropped first, unless its size is the very reason.
 */
export async function discardRest(request: IncomingMessage, call: Call, cause: unknown): Promise<void> {
  if (!call.takesFile || request.complete || (cause instanceof ApiError && cause.status === 413)) return;
  await finished(Readable.from(chunksOf(request, multipartLimit(call))).resume()).catch(() => undefined);
}
