import type { ColumnProfile, Finding, Problem, TableProfile } from '../contracts/profile.ts';
import type { ColumnType } from '../contracts/tables.ts';
import { counted } from '../contracts/text.ts';
import { tidyWhitespace, toHalfWidth } from '../values/text.ts';

type Facts = Omit<TableProfile, 'problems'>;

const MAX_PROBLEMS = 200;
const RANK: Record<Problem['severity'], number> = { high: 0, medium: 1, low: 2 };
const NOUN: Record<ColumnType, string> = {
  text: 'text',
  integer: 'number',
  decimal: 'number',
  boolean: 'yes/no answer',
  date: 'date',
  timestamp: 'date',
};

/** What would make an answer wrong comes first, and what is only untidy last. */
export function rankProblems(facts: Facts): Problem[] {
  return [...tableProblems(facts), ...facts.columns.flatMap((column) => columnProblems(column, facts.rowCount))]
    .filter(({ count }) => count > 0)
    .sort((a, b) => RANK[a.severity] - RANK[b.severity])
    .slice(0, MAX_PROBLEMS);
}

function tableProblems({ totalRows, duplicateRowsOnceClean: repeats, identifiers }: Facts): Problem[] {
  const wholeTable = { column: null, examples: [] };
  return [
    {
      ...wholeTable,
      kind: 'totalRows',
      severity: 'high',
      count: totalRows,
      message: `${counted(totalRows, 'row holds', 'rows hold')} a total of other rows, so sums count those twice.`,
    },
    {
      ...wholeTable,
      kind: 'duplicateRows',
      severity: identifiers.length > 0 ? 'high' : 'medium',
      count: repeats,
      message: `${counted(repeats, 'row repeats', 'rows repeat')} an earlier row${
        identifiers.length > 0
          ? `, with the same ${identifiers[0]}.`
          : '. With no identifier to tell, that may be real.'
      }`,
    },
  ];
}

function columnProblems(column: ColumnProfile, rowCount: number): Problem[] {
  const { name, reading, nulls } = column;
  const noun = NOUN[column.apparentType];
  const problem = (kind: Problem['kind'], severity: Problem['severity'], found: Finding, message: string): Problem => ({
    kind,
    severity,
    column: name,
    ...found,
    message,
  });
  const inValues = (kind: Problem['kind'], severity: Problem['severity'], found: Finding, one: string, many: string) =>
    problem(kind, severity, found, `${counted(found.count, 'value')} in ${name} ${found.count === 1 ? one : many}.`);
  const filled = { count: rowCount - nulls, examples: [] };

  const problems = [
    inValues('nullMarkers', 'medium', column.nullMarkers, 'is a stand-in for "missing"', 'are stand-ins for "missing"'),
    inValues('strayWhitespace', 'low', column.strayWhitespace, 'has stray spaces', 'have stray spaces'),
    inValues('fullWidth', 'low', column.fullWidth, 'has full-width characters', 'have full-width characters'),
  ];
  // Spellings that differ only in spacing or width have been counted above.
  const spelled = column.nearDuplicates.filter(({ spellings, suggested }) =>
    spellings.some(({ value }) => tidyWhitespace(toHalfWidth(value)) !== suggested),
  );
  const examples = spelled[0]?.spellings.map(({ value }) => value) ?? [];
  problems.push(
    inValues(
      'nearDuplicates',
      'low',
      { count: spelled.length, examples },
      'may be spelled in several ways',
      'may each be spelled in several ways',
    ),
  );
  if (nulls > rowCount / 2) {
    const message = `${name} is empty in ${Math.floor((100 * nulls) / rowCount)}% of rows.`;
    problems.push(problem('mostlyEmpty', 'low', { count: nulls, examples: [] }, message));
  }
  if (!reading) return problems;

  const use = noun === 'number' ? 'added up' : noun === 'date' ? 'sorted by time' : 'counted reliably';
  problems.push(
    problem('storedAsText', 'high', filled, `${name} holds ${noun}s as text, so it cannot be ${use} yet.`),
    inValues('ambiguous', 'medium', reading.ambiguous, 'can be read in two ways', 'can be read in two ways'),
    inValues('invalid', 'medium', reading.invalid, `is not a ${noun}`, `are not ${noun}s`),
  );
  if (reading.units.length > 1) {
    const message = `${name} mixes ${reading.units.join(', ')}, which cannot be added together.`;
    problems.push(problem('mixedUnits', 'high', filled, message));
  }
  return problems;
}
