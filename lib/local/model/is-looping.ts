const REPEATS = 4;
const PERIOD = { shortest: 12, longest: 240 };

/** Whether the text ends in one phrase said again and again, which a small model would keep up until its tokens ran out. */
export function isLooping(text: string): boolean {
  for (let period = PERIOD.shortest; period <= Math.min(PERIOD.longest, text.length / REPEATS); period++) {
    const phrase = text.slice(-period);
    // The rule of a Markdown table repeats too, but holds no word or number.
    if (text.endsWith(phrase.repeat(REPEATS)) && /[\p{L}\p{N}]/u.test(phrase)) return true;
  }
  return false;
}
