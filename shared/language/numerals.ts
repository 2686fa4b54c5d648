export const COUNTING_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

export function numberOfHan(text: string): number {
  if (/^\d/.test(text)) return Number(text);
  const digit = (character = ''): number => (character === '两' ? 2 : '零一二三四五六七八九'.indexOf(character));
  const [tens, ones] = text.split('十');
  return ones === undefined ? digit(tens) : 10 * (digit(tens) || 1) + digit(ones);
}

/** From digits, or from a word of either language. */
export const wholeNumberOf = (text: string): number =>
  COUNTING_WORDS.includes(text) ? COUNTING_WORDS.indexOf(text) : numberOfHan(text);
