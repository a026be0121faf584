import { createHash } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import type { HttpEnv } from './handler.ts';

const CLOSED = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'";

/** Set on Node's response, so that a route's own header of the same name wins. */
export const closedByDefault: MiddlewareHandler<HttpEnv> = (http, next) => {
  http.env.outgoing.setHeader('Content-Security-Policy', CLOSED).setHeader('Cache-Control', 'no-store');
  return next();
};

export function securityHeaders(publicUrl: string): MiddlewareHandler {
  return secureHeaders({
    permissionsPolicy: { geolocation: [], microphone: [], payment: [] },
    strictTransportSecurity: publicUrl.startsWith('https:') && 'max-age=31536000',
    xFrameOptions: 'DENY',
    // Other sites may show the logo, and the rest would add bytes to every reply for little gain.
    crossOriginResourcePolicy: false,
    originAgentCluster: false,
    xDnsPrefetchControl: false,
    xDownloadOptions: false,
    xPermittedCrossDomainPolicies: false,
    xXssProtection: false,
  });
}

function hashesOf(tag: 'script' | 'style', html: string): string[] {
  return Array.from(html.matchAll(new RegExp(`<${tag}\\b[^>]*>([^]*?)</${tag}>`, 'g'))).flatMap(([, text]) =>
    // A browser hashes the text with its line ends normalised.
    text ? `'sha256-${createHash('sha256').update(text.replace(/\r\n?/g, '\n')).digest('base64')}'` : [],
  );
}

/** Lets the page use its own files and the very inline scripts and styles that it was built with, and no others. */
export function pagePolicy(html: string, connectOrigins: readonly string[]): string {
  return [
    CLOSED,
    ["script-src 'self'", ...hashesOf('script', html)].join(' '),
    ["style-src 'self'", ...hashesOf('style', html)].join(' '),
    "img-src 'self' data: blob:",
    ["connect-src 'self'", ...connectOrigins].join(' '),
    "manifest-src 'self'",
    "form-action 'self'",
  ].join('; ');
}
