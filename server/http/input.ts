import type { IncomingMessage } from 'node:http';
import * as v from 'valibot';
import { fieldErrors } from '../../domain/rules.ts';
import { chunksOf, JSON_LIMIT } from './body.ts';
import { invalid, malformed } from './errors.ts';

const MAX_DEPTH = 16;
const utf8 = new TextDecoder('utf-8', { fatal: true });

export function checked<Input>(schema: v.GenericSchema<unknown, Input>, raw: unknown): Input {
  const result = v.safeParse(schema, raw);
  if (!result.success) throw invalid(fieldErrors(result.issues));
  return result.output;
}

function isDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(depth - 1, inner));
}

function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(utf8.decode(bytes) || '{}');
  } catch {
    throw malformed('The request body is not valid JSON in UTF-8.');
  }
}

export async function readJson(request: IncomingMessage): Promise<object> {
  const chunks: Buffer[] = [];
  for await (const chunk of chunksOf(request, JSON_LIMIT)) chunks.push(chunk);
  const body = parseJson(Buffer.concat(chunks));
  if (typeof body !== 'object' || body === null || Array.isArray(body)) {
    throw malformed('The request body must be a JSON object.');
  }
  if (isDeeperThan(MAX_DEPTH, body)) throw malformed(`The request body is nested over ${MAX_DEPTH} deep.`);
  return body;
}
