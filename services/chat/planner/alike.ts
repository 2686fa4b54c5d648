import { isDeepStrictEqual } from 'node:util';

/** As JSON, so that a field that is undefined is one that is left out. */
export const isAlike = (a: unknown, b: unknown): boolean =>
  isDeepStrictEqual(JSON.parse(JSON.stringify(a ?? null)), JSON.parse(JSON.stringify(b ?? null)));

export const withoutRepeats = <Item>(items: readonly Item[]): Item[] =>
  items.filter((item, place) => items.findIndex((other) => isAlike(other, item)) === place);
