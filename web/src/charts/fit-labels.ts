import { shorten } from '../../../shared/contracts/text.ts';

/** In Latin letters, of which a Chinese character is as wide as two. */
export const widthOf = (text: string): number => text.length + (text.match(/[\u2e80-\uffff]/g)?.length ?? 0);

/** How many letters all of them start with, short of any digit: 11 must not pass for 1. */
function sharedStart([first = [], ...others]: readonly string[][]): number {
  const at = first.findIndex(
    (letter, place) =>
      /\d/.test(letter) || others.some((other) => other[place] !== letter || other.length === place + 1),
  );
  return Math.max(0, at);
}

/** Long labels lose what they all start with, and then their ends. */
export function fitted(labels: readonly string[], room: number): string[] {
  const all = labels.map((label) => [...label.replace(/\s/g, '\u00a0')]);
  const long = all.filter((letters) => widthOf(letters.join('')) > room);
  const shared = long.length > 1 ? sharedStart(long) : 0;
  return all.map((letters) => {
    if (!long.includes(letters)) return letters.join('');
    const rest = shared > 3 ? ['…', ...letters.slice(shared)] : letters;
    return shorten(rest.join(''), Math.floor((rest.length * room) / widthOf(rest.join(''))));
  });
}
