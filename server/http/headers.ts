import { createHash } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import type { HttpEnv } from './call.ts';

const CLOSED = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'";

const SECURITY_HEADERS = {
  'Content-Security-Policy': CLOSED,
  'Cache-Control': 'no-store',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Permissions-Policy': 'geolocation=(), microphone=(), payment=()',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'X-Frame-Options': 'DENY',
};

/** Set on Node's response, so that every reply has them, and a route's own header of the same name wins. */
export function securityHeaders(publicUrl: string): MiddlewareHandler<HttpEnv> {
  const headers = Object.entries(SECURITY_HEADERS);
  if (publicUrl.startsWith('https:')) headers.push(['Strict-Transport-Security', 'max-age=31536000']);
  return (http, next) => {
    for (const [name, value] of headers) http.env.outgoing.setHeader(name, value);
    return next();
  };
}

/** Lets the page run its own files and the very inline scripts that it was built with, and no others. */
export function pagePolicy(html: string, connectOrigins: readonly string[]): string {
  const inlineScripts = Array.from(html.matchAll(/<script\b[^>]*>([^]*?)<\/script>/g), ([, code]) => code)
    .filter((code): code is string => Boolean(code))
    .map((code) => `'sha256-${createHash('sha256').update(code.replace(/\r\n?/g, '\n')).digest('base64')}'`);
  return [
    CLOSED,
    ["script-src 'self'", ...inlineScripts].join(' '),
    // The toasts write their style element at run time, so no hash can cover it.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    ["connect-src 'self'", ...connectOrigins].join(' '),
    "manifest-src 'self'",
    "form-action 'self'",
  ].join('; ');
}
