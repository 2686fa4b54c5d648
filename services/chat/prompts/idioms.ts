const RATIO = /\b(?:ratio|proportion|percentage|percent of|share|fraction)s?\b|比例|比率|比值|占比|百分/i;
const GROUPED = /\b(?:each|every|per|by|over)\b|每|各|按/i;
const ABSENT =
  /\b(?:never|without|no(?! more| less| fewer))\b|(?:\bnot|n['’]t)\b[^.?]{0,40}\b(?:any|have)\b|没有|从未|未曾/i;
const SORTED = /\b(?:ordered|sorted|ranked|(?:in \w+ order))\b|排序|排列/i;
const BY_MONTH = /\b(?:monthly|(?:each|every|per|by|which) month)\b|[每各按哪]个?月|月度/i;
const COUNTED = /\d|\b(?:top|first|last|one|two|three|four|five|ten)\b|[前后][一二两三四五十]/i;

interface Idiom {
  applies(question: string): boolean;
  advice: string;
  /** An inner join would lose the very rows that such a question counts. */
  avoidsJoins?: boolean;
}

/** The SQL that a kind of question calls for, and that models often get wrong. */
const IDIOMS: Idiom[] = [
  {
    applies: (question) => RATIO.test(question) && !GROUPED.test(question),
    advice:
      'Return the ratio itself, from one statement: SELECT 1.0 * (SELECT a FROM ...) / NULLIF((SELECT b FROM ...), 0)',
    avoidsJoins: true,
  },
  {
    applies: (question) => RATIO.test(question) && GROUPED.test(question),
    advice:
      'Return one ratio of a to b for each group, as 1.0 * a / NULLIF(b, 0). After a join, count each kind of thing with count(DISTINCT its_key).',
  },
  {
    applies: (question) => ABSENT.test(question),
    advice: 'A value that is missing IS NULL. Rows with no match in another table are found with NOT EXISTS.',
    avoidsJoins: true,
  },
  {
    applies: (question) => SORTED.test(question) && !COUNTED.test(question),
    advice: 'Return all the rows in that order, each with its name and its value.',
  },
  {
    applies: (question) => BY_MONTH.test(question),
    advice: "To group by month, use to_char(the_date, 'YYYY-MM').",
  },
];

export function idiomsFor(question: string): Idiom[] {
  return IDIOMS.filter(({ applies }) => applies(question));
}
