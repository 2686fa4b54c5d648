// What the front door, CloudFront or the local host's, promises the services and the browser.

/** The front door sets these, and overwrites whatever the client sent. */
export const CLIENT_ADDRESS_HEADER = 'x-client-address';
export const SITE_HOST_HEADER = 'x-site-host';
export const ORIGIN_SECRET_HEADER = 'x-origin-secret';
export const REQUEST_ID_HEADER = 'x-amz-cf-id';

/** Uploads go straight to the file store, so its origins are the only others that a page may reach. */
export function contentSecurityPolicy(storeOrigins: readonly string[]): string {
  return [
    "default-src 'self'",
    `connect-src 'self' ${storeOrigins.join(' ')}`,
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
    "form-action 'self'",
  ].join('; ');
}
