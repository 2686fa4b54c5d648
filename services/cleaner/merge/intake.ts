import type { Cell } from '../../../shared/contracts/tables.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { emptyFinding, note, shown } from '../../../shared/profile/finding.ts';
import type { CellReading, Segment } from '../../../shared/tables/origin.ts';
import type { Row, Version } from '../../../shared/tables/version.ts';
import { readAmount, sideOf } from '../../../shared/values/amounts.ts';
import { readBoolean, readPlainBoolean } from '../../../shared/values/booleans.ts';
import { unambiguous } from '../../../shared/values/convention-survey.ts';
import { DATE_ORDERS, readDate } from '../../../shared/values/dates.ts';
import { markerKind } from '../../../shared/values/null-markers.ts';
import { DECIMAL_MARKS, readNumber } from '../../../shared/values/numbers.ts';
import { isGuarded, tidyWhitespace, toHalfWidth } from '../../../shared/values/text.ts';
import type { RecipeRun } from '../recipe-run.ts';
import { isPercent } from '../steps/units.ts';
import type { Sink, Stage, WorkColumn, WorkRow } from '../work.ts';

// Where a segment's stored rows become the rows that a recipe works on.

/** The way in which most values are written: read by the importer's own rules. Null for any other. */
type Plainly = (text: string) => string | null;

/** Gives a value, null for a stand-in such as N/A, or undefined if it must be left as written. */
type Leniently = (text: string) => Cell | undefined;

function inEither<Way>(
  all: readonly Way[],
  way: Way | undefined,
  read: (text: string, way: Way) => string | null,
): Plainly {
  return way ? (text) => read(text, way) : (text) => unambiguous(all.map((each) => read(text, each)));
}

function plainly({ family, decimalMark, dateOrder }: CellReading, timeZone: string): Plainly {
  if (family === null) return (text) => text;
  const read = {
    number: inEither(DECIMAL_MARKS, decimalMark, readNumber),
    date: inEither(DATE_ORDERS, dateOrder, (text, order) => readDate(text, order, timeZone)),
    boolean: readPlainBoolean,
  }[family];
  return (text) => {
    const trimmed = text.trim();
    return trimmed !== text && isGuarded(text) ? null : read(trimmed);
  };
}

function leniently(reading: CellReading, plain: Plainly): Leniently {
  const { family, decimalMark, unit, takesPercents, isStrict } = reading;
  const amount = inEither(DECIMAL_MARKS, decimalMark, (text, mark) => {
    // Beside unmarked amounts, a credit may be of either sign.
    const read = sideOf(text) === 'credit' ? null : readAmount(text, mark);
    return read && (read.unit === null || read.unit === unit) && (takesPercents || !isPercent(text))
      ? read.value
      : null;
  });
  const read = family === 'number' ? amount : family === 'boolean' ? readBoolean : plain;
  return (text) => {
    if (isStrict) return undefined;
    const tidy = tidyWhitespace(toHalfWidth(text));
    return tidy === '' || markerKind(tidy) ? null : (read(tidy) ?? undefined);
  };
}

/** `columns` are matched with the version's by id. A row's `original` keeps as written only what was not plain. */
export function intake(
  { offset, readings, without = [], stagedIds = {} }: Segment,
  version: Version,
  columns: readonly WorkColumn[],
  timeZone: string,
): (next: Sink) => (row: Row) => void {
  const sources = columns.map(({ id, slot }) => {
    const position = version.columns.findIndex((column) => column.id === (stagedIds[id] ?? id));
    const reading = version.columns[position]?.type === 'text' ? readings[id] : undefined;
    const plain = reading && plainly(reading, timeZone);
    return { position, slot, plain, lenient: reading && plain && leniently(reading, plain) };
  });

  return (next) => (stored) => {
    const id = stored.id + offset;
    if (without.some(([first, last]) => id >= first && id <= last)) return;
    const original: Cell[] = [];
    const row: WorkRow = { id, cells: [], original, unread: null, changedBy: [], plain: 0, isTotal: false };
    for (const { position, slot, plain, lenient } of sources) {
      const text = stored.cells[position] ?? null;
      const value = text === null || !plain ? text : plain(text);
      row.cells[slot] = original[slot] = value;
      if (value !== null || text === null || text.trim() === '') continue;
      const tidied = lenient?.(text);
      original[slot] = text;
      row.cells[slot] = tidied === undefined ? text : tidied;
      if (tidied !== undefined) continue;
      row.unread ??= new Map();
      row.unread.set(slot, text);
    }
    next(row);
  };
}

/** Has the run report the cells of a new file that were not as plain as their column's. */
export function watchIntake(run: RecipeRun, file: number, columns: readonly WorkColumn[]): Stage {
  const watched = columns.flatMap(({ name: column, slot, family }) => {
    if (!family) return [];
    const [tidied, emptied, misfits] = [emptyFinding(), emptyFinding(), emptyFinding()];
    run.notice(file, () => (misfits.count > 0 ? say('reading.misfits', { column, family, ...shown(misfits) }) : null));
    run.notice(file, () => (tidied.count > 0 ? say('reading.tidied', { column, family, ...shown(tidied) }) : null));
    run.notice(file, () => (emptied.count > 0 ? say('reading.standIns', { column, ...shown(emptied) }) : null));
    return [{ slot, tidied, emptied, misfits }];
  });
  return (next) => (row) => {
    for (const { slot, tidied, emptied, misfits } of watched) {
      const [text, cell] = [row.original[slot], row.cells[slot]];
      if (text && text !== cell) note(cell === null ? emptied : tidied, text, 1);
      else if (text && row.unread?.has(slot)) note(misfits, text, 1);
    }
    next(row);
  };
}
