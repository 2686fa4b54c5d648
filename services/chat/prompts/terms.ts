const FILLER =
  'the of in on by for to and is are was what which who how many much does do did each per we our with from';

/** Words in the singular, and pairs of Chinese characters, since Chinese has no spaces to split on. */
export function termsOf(text: string): Set<string> {
  const lower = text.toLowerCase();
  const words = (lower.match(/[\p{Script=Latin}\d]{2,}/gu) ?? []).map((word) =>
    word.replace(/(?<=..)(?:ies|ie)$/, 'y').replace(/(?<=ss|x|ch|sh)es$|(?<=.[^s])s$/, ''),
  );
  return new Set([...words, ...[...lower.matchAll(/(?=(\p{Script=Han}{2}))/gu)].map(([, pair]) => pair as string)]);
}

const FILLER_TERMS = termsOf(FILLER);

export function keyTermsOf(text: string): Set<string> {
  return new Set([...termsOf(text)].filter((term) => !FILLER_TERMS.has(term)));
}

export function overlap(wanted: ReadonlySet<string>, text: string): number {
  return [...termsOf(text)].filter((term) => wanted.has(term)).length;
}
