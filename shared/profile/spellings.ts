import { distance } from 'fastest-levenshtein';
import type { SpellingCluster, ValueCount } from '../contracts/profile.ts';
import { tidyWhitespace, toHalfWidth } from '../values/text.ts';

const MAX_CLUSTERS = 50;
const MAX_SPELLINGS = 12;
const MAX_LENGTH = 100;
/** Typing slips are sought pair by pair, so only among this many values. */
const MAX_FOR_SLIPS = 300;

/** What is left of a name without its case, accents, punctuation, and the endings that Chinese names may drop. */
function keyOf(value: string): string {
  return value
    .normalize('NFKD')
    .toLowerCase()
    .replace(/(?<=\p{Script=Latin})\p{M}+/gu, '')
    .replace(/(?<=\d)[^\p{L}\d]+(?=\d)/gu, '#')
    .replace(/(?<=[\p{L}\d])-$|^-(?=\d)/gu, '−')
    .replace(/[^\p{L}\p{M}\p{N}\p{S}#%]/gu, '')
    .replace(/(?<=\p{Script=Han}{2})(?:股份有限公司|有限责任公司|有限公司|[市省])$/u, '');
}

const timesOf = (values: readonly ValueCount[]): number => values.reduce((total, { count }) => total + count, 0);

/** Groups values that may be one name. These are only suggestions: each is for the user to approve. */
export function findSpellings(values: readonly ValueCount[]): SpellingCluster[] {
  const groups = new Map<string, ValueCount[]>();
  for (const counted of values) {
    const key = counted.value.length > MAX_LENGTH ? '' : keyOf(counted.value);
    if (key !== '' && !groups.get(key)?.push(counted)) groups.set(key, [counted]);
  }
  if (groups.size <= MAX_FOR_SLIPS) joinSlips(groups);
  return [...groups.values()]
    .filter((group) => group.length > 1)
    .sort((a, b) => timesOf(b) - timesOf(a))
    .slice(0, MAX_CLUSTERS)
    .map((group) => {
      const spellings = group.sort((a, b) => b.count - a.count).slice(0, MAX_SPELLINGS);
      return { spellings, suggested: tidyWhitespace(toHalfWidth(spellings[0]?.value ?? '')) };
    });
}

/** One letter from a far commoner value. Two common values, or two with digits, are more likely both real. */
function joinSlips(groups: Map<string, ValueCount[]>): void {
  const words = [...groups]
    .filter(([key]) => /^[a-z]{6,}$/.test(key))
    .map(([key, group]) => ({ key, group, times: timesOf(group) }));
  for (const rare of words.sort((a, b) => a.times - b.times)) {
    const common = words.findLast(({ key, times }) => times >= 10 * rare.times && distance(key, rare.key) === 1);
    if (!common) continue;
    common.group.push(...rare.group);
    groups.delete(rare.key);
  }
}
