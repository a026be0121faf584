import { createTransport, type SendMailOptions } from 'nodemailer';
import type { Logger } from 'pino';
import { reasonOf } from '../log.ts';
import { codeOf } from '../operator-error.ts';
import { SECOND } from '../time.ts';

/** Well inside a job's time limit, or a slow try and its retry could both deliver. */
const TIME_LIMITS = {
  connectionTimeout: 10 * SECOND,
  greetingTimeout: 10 * SECOND,
  socketTimeout: 20 * SECOND,
};

const NO_SUCH_MAILBOX = /\b550[ -]5\.1\.1\b/;

export async function relay(log: Logger, url: string, message: SendMailOptions): Promise<void> {
  try {
    await createTransport({ url, ...TIME_LIMITS }).sendMail(message);
  } catch (error) {
    // Any other refusal may be a fault in our settings, which can be mended. Repeating this one marks us as spam.
    if (!(error instanceof Error && NO_SUCH_MAILBOX.test(error.message))) throw error;
    log.warn('A mail was dropped, as its mailbox does not exist');
  }
}

const errorOfSigningIn = (url: string): Promise<unknown> =>
  createTransport({ url, ...TIME_LIMITS })
    .verify()
    .then(
      () => undefined,
      (error: unknown) => error,
    );

/** Signs in and sends nothing. Throws if mail could not go, and says whether it would go encrypted. */
export async function trySmtp(url: string): Promise<{ isEncrypted: boolean }> {
  const strict = new URL(url);
  strict.searchParams.set('requireTLS', 'true');
  const withTls = await errorOfSigningIn(strict.href);
  const error = codeOf(withTls) === 'ETLS' ? await errorOfSigningIn(url) : withTls;
  if (!error) return { isEncrypted: !withTls };
  const remedy =
    codeOf(error) === 'EAUTH'
      ? 'Check its user name and password.'
      : 'Check its host and port: smtps:// is for port 465, and smtp:// for 587.';
  throw new Error(`The mail server at SMTP_URL cannot be reached or used: ${reasonOf(error)}. ${remedy}`);
}

export const NO_TLS =
  'The mail server at SMTP_URL offers no STARTTLS, so codes and its password go in the clear. To require TLS, use smtps://, or add ?requireTLS=true.';
