/**
 * English and Chinese. In the English, {} stands for any text and [a|b] for either wording. In the Chinese, {1} is the
 * first such text as it is, and {1*} the same, translated in its turn.
 */
export type Catalogue = readonly (readonly [english: string, chinese: string])[];

/** Longer than any message of ours. Matching is not linear, so a longer one is left as it is. */
const MAX_LENGTH = 2000;

function compile(english: string): RegExp {
  const source = english
    .replace(/[.?*+^$()\\]/g, '\\$&')
    .replaceAll('[', '(?:')
    .replaceAll(']', ')')
    .replace(/\{\}$/, '(.+)')
    .replaceAll('{}', '(.+?)');
  // Only a sentence can be followed by another.
  return new RegExp(`^${source}${/[.?]$/.test(english) ? '(?: +|$)' : '$'}`, 's');
}

/** Translates sentence by sentence, and keeps whatever follows the last one that it knows. */
export function translator(catalogue: Catalogue): (text: string) => string {
  const entries = catalogue.map(([english, chinese]) => ({ pattern: compile(english), chinese }));
  return function translate(text: string): string {
    if (text === '' || text.length > MAX_LENGTH) return text;
    // The shortest match, or a {} at the start of one entry would swallow the sentence before its own.
    const [best] = entries
      .flatMap(({ pattern, chinese }) => {
        const match = pattern.exec(text);
        return match ? [{ match, chinese }] : [];
      })
      .sort((a, b) => a.match[0].length - b.match[0].length);
    if (!best) return text;
    const filled = best.chinese.replace(/\{(\d)(\*?)\}/g, (_, index: string, isNested: string) => {
      const part = best.match[Number(index)] ?? '';
      return isNested ? translate(part) : part;
    });
    return filled + translate(text.slice(best.match[0].length));
  };
}
