import type { Cell } from '../contracts/tables.ts';

const CERTAIN_LABEL = /^(?:grand ?total|sub[- ]?total|[合总總小共] ?[计計])[:：]?$/i;
/** Total is also a company, and a name may end in 合计, so these need more evidence. */
const LIKELY_LABEL =
  /^(?:totals?|sum|gesamt|summe)\b|\b(?:sub)?totals?:?$|^[合总小][计計]|[合总小][计計][:：]?$|汇总$/i;
const BARE_LABEL = /^totals?:?$/i;
const USUALLY_FILLED = 0.9;
const SMALLEST_TELLING_SUM = 20;

interface ColumnRun {
  filled: number;
  /** How many of the filled cells held no number. */
  labels: number;
  largest: number;
  grandSum: number;
  sectionSum: number;
}

/** Quicker than a failed parse for the cells that are plainly text. */
function asNumber(cell: string): number {
  const first = cell.charCodeAt(0);
  return first === 45 || (first >= 48 && first <= 57) ? Number(cell) : Number.NaN;
}

/**
 * Recognises total and subtotal rows among rows seen in file order, with numbers in their plain form.
 * Floats are good enough here: they only decide whether a sum is close, and are never shown.
 */
export class TotalRowFinder {
  private readonly runs: ColumnRun[];
  private readonly numbers: Float64Array;
  private rows = 0;

  constructor(width: number) {
    this.runs = Array.from({ length: width }, () => ({ filled: 0, labels: 0, largest: 0, grandSum: 0, sectionSum: 0 }));
    this.numbers = new Float64Array(width);
  }

  isTotal(cells: readonly Cell[]): boolean {
    let labels = 0;
    let figures = 0;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index] as Cell;
      const number = cell === null ? Number.NaN : asNumber(cell);
      this.numbers[index] = number;
      if (!Number.isNaN(number)) figures++;
      else if (cell !== null) labels++;
    }
    const isTotal = figures > 0 && labels <= 2 && this.rows > 0 && this.hasEvidence(cells, figures);
    if (isTotal) this.endSection();
    else this.count(cells);
    return isTotal;
  }

  private hasEvidence(cells: readonly Cell[], figures: number): boolean {
    const labels = cells.filter((cell, index): cell is string => cell !== null && Number.isNaN(this.numbers[index]));
    const isLabelled = labels.some((label) => LIKELY_LABEL.test(label) || CERTAIN_LABEL.test(label));
    if (labels.length > 0 && !isLabelled) return false;

    if (labels.length === 1 && labels.every((label) => CERTAIN_LABEL.test(label))) return true;

    const sums = this.runs.flatMap((run, index) =>
      this.addsUp(run, this.numbers[index] as number) ? [{ run, number: this.numbers[index] as number }] : [],
    );
    const lacksUsualText = this.runs.some(
      (run, index) => cells[index] === null && run.labels > 0 && run.filled >= USUALLY_FILLED * this.rows,
    );
    if (labels.some((label) => BARE_LABEL.test(label) || CERTAIN_LABEL.test(label))) {
      if (lacksUsualText || sums.length === figures) return true;
    }
    // Row 3 follows rows 1 and 2, and a refund undoes a sale: neither is a sum.
    const isNoAccident = sums.some(
      ({ run, number }) => number > run.largest && (number >= SMALLEST_TELLING_SUM || number % 1 !== 0),
    );
    if (isLabelled) return isNoAccident || (lacksUsualText && sums.length === figures);
    return isNoAccident && lacksUsualText && sums.length === figures;
  }

  private addsUp({ grandSum, sectionSum }: ColumnRun, number: number): boolean {
    const tolerance = Math.max(0.011, Math.abs(number) * 1e-9);
    const isNear = (sum: number): boolean => Math.abs(sum - number) < tolerance;
    return Math.abs(number) > 0.1 && (isNear(sectionSum) || isNear(grandSum));
  }

  private endSection(): void {
    for (const run of this.runs) run.sectionSum = 0;
  }

  private count(cells: readonly Cell[]): void {
    this.rows++;
    for (let index = 0; index < cells.length; index++) {
      if (cells[index] === null) continue;
      const run = this.runs[index] as ColumnRun;
      const number = this.numbers[index] as number;
      run.filled++;
      if (Number.isNaN(number)) run.labels++;
      else {
        if (number > run.largest) run.largest = number;
        run.grandSum += number;
        run.sectionSum += number;
      }
    }
  }
}
