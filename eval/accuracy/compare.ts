import Big from 'big.js';
import type { QueryResult } from '../../shared/contracts/queries.ts';
import { type Cell, isNumeric } from '../../shared/contracts/tables.ts';
import type { Contract } from './case.ts';
import { readPeriod } from './periods.ts';

/** From the farthest miss to the nearest. */
const DIFFERENCES = ['cut result', 'wrong columns', 'wrong row count', 'wrong values', 'wrong order'] as const;
export type Difference = (typeof DIFFERENCES)[number];

export interface Reference extends QueryResult {
  sortedBy: number[];
}

/** One column of the reference: what it holds, and what may stand for each cell. */
interface Expected {
  cells: Cell[];
  accepts(wanted: string, given: string): boolean;
  isSortKey: boolean;
}

const NUMBER = /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/;
const wordsOf = (text: string): string => text.match(/[\p{L}\p{N}]+/gu)?.join(' ') ?? '';

/** Null if the answer is right. */
export function compare(answer: QueryResult, reference: Reference, contract: Contract): Difference | null {
  if (answer.truncated || reference.truncated) return 'cut result';
  const plain = expectedColumns(reference, contract);
  const shapes = contract.joinedText ? [plain, joined(plain, contract.joinedText)] : [plain];
  return nearest(shapes.map((shape) => compareShape(answer, shape, contract)));
}

export function nearest(differences: readonly (Difference | null)[]): Difference | null {
  if (differences.includes(null)) return null;
  return DIFFERENCES.findLast((difference) => differences.includes(difference)) ?? 'wrong values';
}

function expectedColumns({ columns, rows, sortedBy }: Reference, { tolerance = 0, period }: Contract): Expected[] {
  return columns.map(({ type }, index) => {
    const cells = rows.map((row) => row[index] ?? null);
    const slack = type === 'decimal' ? tolerance : 0;
    const isSameNumber = (wanted: string, given: string): boolean =>
      isNumeric(type) && NUMBER.test(wanted) && NUMBER.test(given) && Big(wanted).minus(given).abs().lte(slack);
    const accepts = period?.column === index ? samePeriod(cells, period.unit) : isSameNumber;
    return { cells, accepts, isSortKey: sortedBy.includes(index) };
  });
}

/** The year may be left out only where the reference lists several periods of one year. */
function samePeriod(cells: Cell[], unit: 'month' | 'quarter'): Expected['accepts'] {
  const isOneYear = cells.length > 1 && new Set(cells.map((cell) => readPeriod(cell ?? '', unit)?.year)).size === 1;
  return (wanted, given) => {
    const [a, b] = [readPeriod(wanted, unit), readPeriod(given, unit)];
    return !!a && !!b && a.number === b.number && (a.year === b.year || (b.year === undefined && isOneYear));
  };
}

function joined(columns: Expected[], [first, last]: [number, number]): Expected[] {
  const parts = columns.slice(first, last + 1);
  return columns.toSpliced(first, parts.length, {
    cells: parts[0]?.cells.map((_, row) => parts.map(({ cells }) => cells[row] ?? '').join(' ')) ?? [],
    accepts: (wanted, given) => wordsOf(wanted) === wordsOf(given),
    isSortKey: parts.some(({ isSortKey }) => isSortKey),
  });
}

function compareShape({ columns, rows }: QueryResult, expected: Expected[], contract: Contract): Difference | null {
  const extra = columns.length - expected.length;
  if (extra < 0 || (extra > 0 && !contract.extraColumns)) return 'wrong columns';
  if (rows.length !== expected[0]?.cells.length) return 'wrong row count';

  const fits = (column: number, row: number, at: number, givenRow: number): boolean => {
    const { cells, accepts } = expected[column] as Expected;
    const [wanted, given] = [cells[row] ?? null, rows[givenRow]?.[at] ?? null];
    return wanted === given || (wanted !== null && given !== null && accepts(wanted, given));
  };
  // `places` says where the first columns of the reference are in the answer. One that does not fit ends that search.
  const search = (places: number[]): Difference | null => {
    const rowsFit = (row: number, givenRow: number): boolean =>
      places.every((at, column) => fits(column, row, at, givenRow));
    if (!canPair(rows.length, rowsFit)) return 'wrong values';
    if (places.length < expected.length) {
      const open = [...columns.keys()].slice((places.at(-1) ?? -1) + 1, places.length + extra + 1);
      return nearest(open.map((at) => search([...places, at])));
    }
    const isInOrder = (row: number): boolean =>
      places.every((at, column) => !expected[column]?.isSortKey || fits(column, row, at, row));
    return contract.ordered && !rows.every((_, row) => isInOrder(row)) ? 'wrong order' : null;
  };
  return search([]);
}

/** Whether every row can have a partner of its own. With a tolerance, taking the first that fits would not tell. */
function canPair(count: number, agree: (row: number, givenRow: number) => boolean): boolean {
  const partners = new Map<number, number>();
  const place = (row: number, tried: Set<number>): boolean => {
    for (let step = 0; step < count; step++) {
      const givenRow = (row + step) % count;
      if (tried.has(givenRow) || !agree(row, givenRow)) continue;
      tried.add(givenRow);
      const partner = partners.get(givenRow);
      if (partner !== undefined && !place(partner, tried)) continue;
      partners.set(givenRow, row);
      return true;
    }
    return false;
  };
  return Array.from({ length: count }, (_, row) => row).every((row) => place(row, new Set()));
}
