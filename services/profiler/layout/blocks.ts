import { shorten } from '../../../shared/contracts/text.ts';
import { isLone, type SheetRow, textOfRow } from '../sheet.ts';
import { NOTE } from './footers.ts';
import type { Heading } from './heading.ts';
import { isTyped, shapeOf } from './shapes.ts';
import { isTotalLabel } from './totals.ts';

const MAX_TITLES = 3;
const MAX_NAME_LENGTH = 200;
const UNTITLED = 'untitled';
const PAGE = /\bpage \d+(?: ?(?:of|\/) ?\d+)?|[第共] ?\d+ ?页|\(?\bcont(?:inued|'d)\b\)?|[(（]续[表页]?[)）]|续表/gi;

export const withoutPage = (cell = ''): string => cell.replace(PAGE, '');

const nameIn = (row: SheetRow): string => withoutPage(textOfRow(row)).replace(/^[\s,:–—-]+|[\s,:–—-]+$/g, '');

const mayBeTitle = (row: SheetRow): boolean => ':：'.includes(row.cells[0]?.at(-1) ?? ' ') || isLone(row);

/** Follows the blocks of a table whose header comes again under another title, as a budget's does below the actuals. */
export class Blocks {
  /** The title of the first block: what stands closest above its header, or else in its corner. */
  readonly first: string;
  /** The title of the latest block, unless that is the first. */
  current: string | undefined;
  /** Where the second starts. */
  secondLine: number | undefined;
  private readonly heading: Heading;
  private readonly header: string[];
  /** What the top of each page may say again. */
  private readonly firstTitles: string[];
  /** Of the rows that open the latest block. */
  private lastLine = 0;

  constructor(heading: Heading) {
    this.heading = heading;
    const cells = heading.headerRows[0]?.cells ?? [];
    this.header = heading.headers.length > 1 ? cells.slice(0, cells.findLastIndex((cell) => cell !== '') + 1) : [];
    this.firstTitles = heading.titles.map(nameIn);
    const titles = heading.titles.filter(isNaming);
    const closest = titles
      .slice(
        Math.max(
          0,
          titles.findLastIndex(({ gap }) => gap > 0),
        ),
      )
      .slice(-MAX_TITLES);
    this.first = shorten(closest.map(nameIn).join(' ') || (cells[0] ?? ''), MAX_NAME_LENGTH) || UNTITLED;
  }

  /** Whether it is the header again. Its first cell may differ, and is then the block's title. */
  isHeader(row: SheetRow): boolean {
    const { header } = this;
    const { cells } = row;
    if (header.length < 2 || cells[header.length - 1] !== header[header.length - 1]) return false;
    if (!cells.every((cell, column) => column === 0 || cell === (header[column] ?? ''))) return false;
    if (cells[0] === header[0]) return true;
    const { usual, gap } = this.heading.pattern;
    const namesValues = header.some((cell, column) => column > 0 && cell !== '' && isTyped(usual[column]));
    return namesValues && shapeOf(row).kinds[0] === 'label' && (header.length > 2 || row.gap > gap);
  }

  /** A cheap test, which spares most batches the next. `later` are the rows that follow. */
  mayOpenIn(rows: readonly SheetRow[], later: readonly SheetRow[]): boolean {
    return [rows, later.slice(0, MAX_TITLES)].some((some) => some.some((row) => this.isHeader(row)));
  }

  /** To be asked of each row in turn. True for the titles and the header with which a block starts. */
  opens(rowAt: (place: number) => SheetRow | undefined, place: number): boolean {
    const row = rowAt(place) as SheetRow;
    if (row.line <= this.lastLine) return true;
    if (!mayBeTitle(row) && !this.isHeader(row)) return false;
    const titles: SheetRow[] = [];
    let next: SheetRow | undefined = row;
    while (next && !this.isHeader(next)) {
      const isTitle: boolean = titles.length < MAX_TITLES && mayBeTitle(next);
      next = isTitle ? rowAt(place + titles.push(next)) : undefined;
    }
    if (!next || !this.areTitles(titles, next)) return false;

    const corner = next.cells[0] === this.header[0] ? [] : [next.cells[0] as string];
    const names = [...titles.filter(isNaming).map(nameIn), ...corner].filter((name) => name !== '');
    const isFirstAgain = names.every((name) => this.firstTitles.includes(name));
    // A page that only has the report's own title goes on with the block that was open.
    if (names.length === 0 || (isFirstAgain && !names.join(' ').endsWith(this.first))) return false;
    if (isFirstAgain && this.current === undefined) return false;
    this.current = isFirstAgain ? undefined : shorten(names.join(' '), MAX_NAME_LENGTH);
    this.secondLine ??= row.line;
    this.lastLine = next.line;
    return true;
  }

  /** A short last record looks like a title too, so one must stand apart, or where the first block has its own. */
  private areTitles([top, ...others]: SheetRow[], header: SheetRow): boolean {
    if (!top) return true;
    const { titles, pattern } = this.heading;
    if (top.gap > pattern.gap) return true;
    return titles.length > others.length && [...others, header].every(({ gap }) => gap <= pattern.gap);
  }
}

function isNaming(row: SheetRow): boolean {
  const text = textOfRow(row);
  return !NOTE.test(text) && !isTotalLabel(text) && /[\p{L}\d]/u.test(text);
}
