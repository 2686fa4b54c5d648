import { z } from 'zod';

export const MB = 1024 * 1024;

/** A setting given in megabytes, as bytes. */
export function megabytes(fallback: number): z.ZodType<number> {
  return z.coerce
    .number()
    .positive()
    .default(fallback)
    .transform((size) => Math.floor(size * MB));
}

export function wholeNumber(fallback: number): z.ZodType<number> {
  return z.coerce.number().int().positive().default(fallback);
}

export function onOrOff(fallback: boolean): z.ZodType<boolean> {
  return z.stringbool().default(fallback);
}
