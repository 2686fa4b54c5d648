import { stemsOf } from '../../../shared/language/stems.ts';
/** The stems that tell one text from another. */
export function termsOf(text: string): Set<string> {
  return new Set(stemsOf(text).filter(({ length }) => length > 1));
}

const FILLER_TERMS = termsOf(
  'the of in on by for to and is are was what which who how many much does do did each per we our with from',
);

export function keyTermsOf(text: string): Set<string> {
  return new Set([...termsOf(text)].filter((term) => !FILLER_TERMS.has(term)));
}

export function overlap(wanted: ReadonlySet<string>, text: string): number {
  return [...termsOf(text)].filter((term) => wanted.has(term)).length;
}
