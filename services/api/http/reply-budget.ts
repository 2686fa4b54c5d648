/** A Lambda reply holds 6 MB after its body has been escaped as a JSON string, so the body is measured escaped. */
export const REPLY_BYTES = 4_000_000;

export function encodedSize(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(JSON.stringify(value))) - 1;
}

/** As many of the first items as fit. */
export function takeWithin<Item>(items: readonly Item[], bytes: number): Item[] {
  let left = bytes;
  const end = items.findIndex((item) => {
    left -= encodedSize(item);
    return left < 0;
  });
  return items.slice(0, end < 0 ? undefined : end);
}
