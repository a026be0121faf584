/** How much may be uploaded. An upload is counted by its stated size before any of it is stored. */
import type { Call } from '../../domain/contract/call.ts';
import { bytesReadOf, multipartLimit } from '../http/body.ts';
import type { Http } from '../http/guard.ts';
import { addressOf, count, tooMany, type Counted } from '../http/limits.ts';
import type { Services } from '../services.ts';
import { DAY, HOUR } from '../time.ts';

/** 500 kB and the form around it. A whole carrier may share an address, so large files never crowd these out. */
const SMALL_FILE_KB = 508;
/** About what the rows of the smallest upload take. */
const LEAST_KB = 8;

const inKilobytes = (bytes: number): number => Math.max(LEAST_KB, Math.ceil(bytes / 1024));

/** Gives what to call once the body is over, so that bytes which a bad line never delivered are not counted. */
export async function allowUpload(
  http: Http,
  services: Services,
  call: Call,
  holder: string | undefined,
): Promise<() => Promise<unknown>> {
  const { db, vault, settings } = services;
  const { incoming } = http.env;
  const stated = inKilobytes(
    Math.min(multipartLimit(call).bytes, Number(incoming.headers['content-length'] ?? Infinity)),
  );
  const size = stated < SMALL_FILE_KB * (call.takesBack ? 2 : 1) ? 'small' : 'large';
  const address = addressOf(http, services);
  const allowances = [
    holder
      ? (['holder', settings.UPLOAD_MB_PER_DAY, DAY, holder] as const)
      : (['anonymous', settings.ANONYMOUS_UPLOAD_MB_PER_HOUR, HOUR, address] as const),
    ['address', settings.UPLOAD_MB_PER_HOUR, HOUR, address] as const,
  ];

  const counted: Counted[] = [];
  for (const [name, megabytes, period, subject] of allowances) {
    const limit = { name: `${size} uploads by ${name}`, most: megabytes * 1024, period };
    counted.push(await count(db.sql, vault, limit, subject, stated));
  }
  const giveBack = (unused: number): Promise<unknown> =>
    Promise.allSettled(unused > 0 ? counted.map((one) => one.giveBack(unused)) : []);

  const wait = Math.max(...counted.map((one) => one.wait));
  if (wait === 0) return () => giveBack(stated - inKilobytes(bytesReadOf(incoming)));
  await giveBack(stated);
  throw tooMany(
    wait,
    size === 'large'
      ? 'We cannot take more large files just now. One under 500 kB may still go.'
      : 'We cannot take more files just now.',
  );
}
