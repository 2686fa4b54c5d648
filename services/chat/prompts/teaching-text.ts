import type { Briefing } from '../../../shared/contracts/turns.ts';
import { overlap, quoted, termsOf } from './schema-text.ts';
import { estimateTokens } from './tokens.ts';

const MAX_EXAMPLES = 3;
const FILLER = termsOf(
  'the of in on by for to and is are was what which who how many much does do did each per we our with from',
);

/** The glossary and the verified questions that bear on `question`, as far as `tokens` go. */
export function teachingText({ glossary, verifiedQuestions }: Briefing, question: string, tokens: number): string {
  const wanted = new Set([...termsOf(question)].filter((term) => !FILLER.has(term)));
  const ranked = <Item>(items: readonly Item[], score: (item: Item) => number, least: number): Item[] =>
    items
      .map((item) => ({ item, score: score(item) }))
      .filter((scored) => scored.score >= least)
      .sort((a, b) => b.score - a.score)
      .map(({ item }) => item);
  const within = (lines: string[], budget: number): string[] => {
    let left = budget;
    return lines.filter((line) => {
      left -= estimateTokens(line);
      return left >= 0;
    });
  };

  // A term may be asked about in another language, so the rest of the glossary follows while there is room.
  const terms = ranked(glossary, ({ term, meaning }) => 3 * overlap(wanted, term) + overlap(wanted, meaning), 0);
  const examples = ranked(verifiedQuestions, (verified) => overlap(wanted, verified.question), 1).slice(
    0,
    MAX_EXAMPLES,
  );
  return [
    ...within(
      terms.map(({ term, meaning }) => `glossary: ${quoted(term, 100)} means ${quoted(meaning, 500)}`),
      tokens / 2,
    ),
    ...within(
      examples.map(
        (example) => `verified: ${quoted(example.question, 500)} is answered by ${quoted(example.sql, 4000)}`,
      ),
      tokens / 2,
    ),
  ].join('\n');
}
