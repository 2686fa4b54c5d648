// Outlines and pivot tables put a subtotal above its rows, often under no label but the name of its group.
import { KIND, type RowView } from './row-view.ts';

/** A row is judged by those after it, so the first are held. A report of this kind shows it from its start. */
const HELD_CELLS = 20_000;
const MAX_HELD_ROWS = 2000;
/** Small counts add up by chance. The rows of a group must be this many steps of the last digit, on average. */
const TELLING_STEPS = 10;
const OUTLINE_SHARE = 0.9;
const LABEL = 'L';

/** One column of the rows that are held. An empty cell is 0. */
class Figures {
  readonly values: number[];
  private readonly step: number;

  constructor(values: number[]) {
    this.values = values;
    this.step = [1, 0.1].find((step) => values.every((value) => isWhole(value / step))) ?? 0.01;
  }

  isTelling(total: number, count: number): boolean {
    return count > 1 && Math.abs(total) >= TELLING_STEPS * this.step * count;
  }

  /** Each may have been rounded after they were added up. */
  addsUp(total: number, sum: number, count: number): boolean {
    const slack = Math.min((this.step * count) / 2, Math.abs(total) / 1000);
    return total !== 0 && Math.abs(total - sum) <= slack + 1e-6;
  }
}

const isWhole = (value: number): boolean => Math.abs(value - Math.round(value)) < 1e-6;

/** Rows that fill other cells than their details do, or have a total's label. Each adds up those before the next like it. */
function headsByLook(figures: Figures, looks: readonly string[]): number[] {
  const { values } = figures;
  const byLook = new Map<string, { rows: number; heads: number[]; telling: number; sum: number; count: number }>();
  let [sum, count] = [0, 0];
  for (let row = values.length - 1; row >= 0; row--) {
    const [look, value] = [looks[row] as string, values[row] as number];
    const own = byLook.get(look) ?? { rows: 0, heads: [], telling: 0, sum: 0, count: 0 };
    byLook.set(look, own);
    if (figures.addsUp(value, sum - own.sum, count - own.count)) {
      own.heads.push(row);
      own.telling += Number(figures.isTelling(value, count - own.count));
    } else if (value !== 0) [sum, count] = [sum + value, count + 1];
    Object.assign(own, { sum, count, rows: own.rows + Number(value !== 0) });
  }
  return [...byLook].flatMap(([look, { rows, heads, telling }]) => {
    const isSetApart = look.includes(LABEL) || heads.length > 1 || heads[0] === 0;
    return telling > 0 && isSetApart && 2 * heads.length > rows ? heads : [];
  });
}

interface Group {
  /** The row after its last. */
  end: number;
  /** The rows that its head adds up, which may be heads themselves. */
  parts: number[];
  isOfGroups: boolean;
}

/** Rows that look like any other. One such sum may be chance, so they must divide nearly all the rows among them. */
function headsBySums(figures: Figures, isWholeTable: boolean): number[] {
  const { values } = figures;
  const groups = new Map<number, Group>();
  const groupUnder = (head: number, isOfGroups: boolean): Group | undefined => {
    const [total, parts] = [values[head] as number, [] as number[]];
    let [sum, size] = [0, 0];
    for (let row = head + 1; row < values.length && size <= 2 * Math.abs(total); ) {
      const [value, end] = [values[row] as number, isOfGroups ? groups.get(row)?.end : row + 1];
      if (value !== 0 && end === undefined) break;
      if (value !== 0) parts.push(row);
      [sum, size, row] = [sum + value, size + Math.abs(value), end ?? row + 1];
      if (figures.addsUp(total, sum, parts.length)) return { end: row, parts, isOfGroups };
    }
  };
  for (let row = values.length - 1; row >= 0; row--) {
    const group = values[row] === 0 ? undefined : (groupUnder(row, true) ?? groupUnder(row, false));
    if (group) groups.set(row, group);
  }

  const heads: number[] = [];
  let stray = 0;
  for (let row = 0; row < values.length; row = groups.get(row)?.end ?? row + 1) {
    if (groups.has(row)) heads.push(row);
    else if (values[row] !== 0) stray++;
  }
  const isTelling = (head: number): boolean =>
    figures.isTelling(values[head] as number, groups.get(head)?.parts.length ?? 0);
  // The last group may go on past the rows that are held, and what they have of it says nothing.
  if (!isWholeTable) heads.length = heads.findLastIndex(isTelling) + 1;
  const end = groups.get(heads.at(-1) ?? -1)?.end ?? 0;
  for (const head of heads) {
    const { parts, isOfGroups } = groups.get(head) as Group;
    if (isOfGroups) heads.push(...parts);
  }
  const telling = heads.filter(isTelling);
  const cutOff = isWholeTable ? 0 : Math.min(values.length / 2, values.length - end);
  const filled = values.filter((value) => value !== 0).length - cutOff;
  // A short list of prices gives the same sum again and again.
  const isVaried = new Set(telling.map((head) => values[head])).size > 1;
  const isOutline = isVaried && telling.length >= heads.length / 3 && stray - cutOff <= (1 - OUTLINE_SHARE) * filled;
  return isOutline ? heads : [];
}

/** Finds the rows that are a total of those below them. Cleaning cannot take them out: a group's name is in no other row. */
export class LeadingTotals {
  private readonly width: number;
  /** By row: its place in the table, which of its cells hold text, and whether one of them says Total. */
  private readonly held: { place: number; look: string; isCalledTotal: boolean }[] = [];
  private readonly numbers: number[] = [];
  private isWholeTable = true;

  constructor(width: number) {
    this.width = width;
  }

  /** `place` counts from 1. */
  add({ kinds, numbers }: RowView, place: number): void {
    this.isWholeTable &&= this.numbers.length < HELD_CELLS && this.held.length < MAX_HELD_ROWS;
    if (!this.isWholeTable) return;
    const look = Array.from(kinds, (kind) => (kind >= KIND.likelyLabel ? LABEL : kind >= KIND.text ? 'T' : '-'));
    this.held.push({ place, look: look.join(''), isCalledTotal: kinds.some((kind) => kind >= KIND.bareLabel) });
    for (const [column, kind] of kinds.entries())
      this.numbers.push(kind === KIND.number ? (numbers[column] as number) : 0);
  }

  /** `called` is how many of them say Total. */
  find(): { count: number; firstRow: number; isAll: boolean; called: number } | undefined {
    const { held, numbers, width } = this;
    const looks = held.map(({ look }) => look);
    const found = Array.from({ length: width }, (_, column) =>
      held.map((_, row) => numbers[row * width + column] as number),
    )
      .filter((values) => values.some((value) => value !== 0))
      .map((values) => {
        const figures = new Figures(values);
        return [...new Set([...headsByLook(figures, looks), ...headsBySums(figures, this.isWholeTable)])];
      });
    // Prices and shares do not add up, but among many columns one may by chance.
    if (4 * found.filter(({ length }) => length > 0).length < found.length) return undefined;
    const heads = found
      .reduce((most, next) => (next.length > most.length ? next : most), [])
      .flatMap((row) => held[row] ?? []);
    if (heads.length === 0) return undefined;
    return {
      count: heads.length,
      firstRow: Math.min(...heads.map(({ place }) => place)),
      isAll: this.isWholeTable,
      called: heads.filter(({ isCalledTotal }) => isCalledTotal).length,
    };
  }
}
