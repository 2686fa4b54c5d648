import type { ColumnProfile, Finding, Problem, TableProfile, ValueCount } from '../contracts/profile.ts';
import type { Keyed } from '../contracts/words/say.ts';
import { say } from '../contracts/words/say.ts';
import { FAMILY_BY_TYPE } from '../values/families.ts';
import { tidyWhitespace, toHalfWidth } from '../values/text.ts';

type Facts = Omit<TableProfile, 'problems'>;

type CountedKind = 'nullMarkers' | 'strayWhitespace' | 'fullWidth' | 'nearDuplicates' | 'ambiguous';

const MAX_PROBLEMS = 200;
const RANK: Record<Problem['severity'], number> = { high: 0, medium: 1, low: 2 };

/** What would make an answer wrong comes first, and what is only untidy last. */
export function rankProblems(facts: Facts): Problem[] {
  const columns = facts.columns.filter(({ name }) => name !== facts.struckRows?.column);
  return [...tableProblems(facts), ...columns.flatMap((column) => columnProblems(column, facts.rowCount))]
    .filter(({ count }) => count > 0)
    .sort((a, b) => RANK[a.severity] - RANK[b.severity])
    .slice(0, MAX_PROBLEMS);
}

function tableProblems(facts: Facts): Problem[] {
  const { totalRows, doubtfulTotals = 0, leadingTotals, blocks, struckRows } = facts;
  const {
    duplicateRowsOnceClean: repeats,
    identifiers: [identifier = null],
  } = facts;
  const problem = (
    kind: Problem['kind'],
    count: number,
    said: Keyed,
    severity: Problem['severity'] = 'high',
  ): Problem => ({
    ...{ kind, severity, column: null, count, examples: [] },
    ...said,
  });
  return [
    problem('totalRows', totalRows, say('problem.totalRows', { count: totalRows })),
    problem('totalRows', doubtfulTotals, say('problem.doubtfulTotals', { count: doubtfulTotals })),
    leadingTotals && problem('totalRows', leadingTotals.count, say('problem.leadingTotals', leadingTotals)),
    blocks && problem('ambiguous', blocks.count, say('problem.blocks', blocks)),
    struckRows && problem('ambiguous', struckRows.count, say('problem.struckRows', struckRows)),
    problem(
      'duplicateRows',
      repeats,
      say('problem.duplicateRows', { count: repeats, identifier }),
      identifier ? 'high' : 'medium',
    ),
  ].filter((found) => found !== undefined);
}

/** Those that differ from the usual one only in spacing or width are another problem's. */
export function oddSpellings({ nearDuplicates }: ColumnProfile): ValueCount[] {
  return nearDuplicates.flatMap(({ spellings, suggested }) =>
    spellings.filter(({ value }) => tidyWhitespace(toHalfWidth(value)) !== suggested),
  );
}

function columnProblems(column: ColumnProfile, rowCount: number): Problem[] {
  const { name, reading, nulls } = column;
  const problem = (kind: Problem['kind'], severity: Problem['severity'], found: Finding, said: Keyed): Problem => ({
    kind,
    severity,
    column: name,
    ...found,
    ...said,
  });
  const inValues = (kind: CountedKind, severity: Problem['severity'], found: Finding): Problem =>
    problem(kind, severity, found, say(`problem.${kind}`, { count: found.count, column: name }));
  const filled = { count: rowCount - nulls, examples: [] };

  const problems = [
    inValues('nullMarkers', 'medium', column.nullMarkers),
    inValues('strayWhitespace', 'low', column.strayWhitespace),
    inValues('fullWidth', 'low', column.fullWidth),
  ];
  const odd = oddSpellings(column);
  const examples =
    column.nearDuplicates
      .find(({ spellings }) => spellings.includes(odd[0] as ValueCount))
      ?.spellings.map(({ value }) => value) ?? [];
  problems.push(
    inValues('nearDuplicates', 'low', { count: odd.reduce((cells, { count }) => cells + count, 0), examples }),
  );
  if (nulls > rowCount / 2) {
    const said = say('problem.mostlyEmpty', { column: name, percent: Math.floor((100 * nulls) / rowCount) });
    problems.push(problem('mostlyEmpty', 'low', { count: nulls, examples: [] }, said));
  }
  const family = FAMILY_BY_TYPE[column.apparentType];
  if (!reading || !family) return problems;

  const { invalid, ambiguous, units } = reading;
  problems.push(
    problem('storedAsText', 'high', filled, say('problem.storedAsText', { column: name, family })),
    inValues('ambiguous', 'medium', ambiguous),
    problem('invalid', 'medium', invalid, say('problem.invalid', { count: invalid.count, column: name, family })),
  );
  if (units.length > 1)
    problems.push(problem('mixedUnits', 'high', filled, say('problem.mixedUnits', { column: name, units })));
  return problems;
}
