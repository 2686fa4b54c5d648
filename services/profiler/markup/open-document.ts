// OpenDocument, as LibreOffice saves it: content.xml of an .ods, or a flat .fods.
import { checkSize, type FileLimits } from '../../../shared/storage/file-limits.ts';
import { MARK, type Sheet } from '../sheet.ts';
import type { Attributes } from '../workbook/archive.ts';
import { CellText, type Font, textCell } from '../workbook/cell-text.ts';
import { otherDocument, tooMany } from '../workbook/faults.ts';
import { BEFORE_UNIT, unitNamed } from '../workbook/format-units.ts';
import { duration, plainNumber } from '../workbook/number-formats.ts';
import { EXCEL_COLUMNS, RowCollector } from '../workbook/row-collector.ts';
import { MAX_SHEETS, visibleSheets } from '../workbook/workbook-sheets.ts';
import { MAX_INDEX_ELEMENTS } from '../xlsx/workbook-parts.ts';
import {
  countIn,
  type MarkupVisitor,
  type Stretch,
  streamMarkup,
  type TextSource,
  visitMarkup,
} from './stream-markup.ts';

/** Comments and drawings stand inside the cell that they are tied to. */
const ASIDES = /^(?:annotation|frame|custom-shape|shapes|g|rect|line|ellipse)$/;
const SPACES: Record<string, string> = { s: ' ', tab: '\t', 'line-break': '\n' };
const MAX_SPACES = 32_767;

type Fonts = Map<string | undefined, Font>;

function cellText(cell: Attributes, shown: string): string {
  const { 'value-type': type, value, 'date-value': date, 'time-value': time = '' } = cell;
  if (type === 'boolean') return cell['boolean-value'] === 'true' ? 'TRUE' : 'FALSE';
  if (type === 'date' && date) return date.replace(/T00:00:00$/, '');
  const clock = type === 'time' && /^PT(\d{1,8})H(\d\d?)M(\d\d?(?:\.\d+)?)S$/.exec(time);
  if (clock)
    return duration(Math.round(3_600_000 * Number(clock[1]) + 60_000 * Number(clock[2]) + 1000 * Number(clock[3])));
  // An error or a truth value may be saved as a number, and a padded code always is.
  const isAsShown =
    /^#[A-Z]|^Err:|^(?:TRUE|FALSE)$/.test(shown) || (/^0\d+$/.test(shown) && Number(shown) === Number(value));
  return value && type !== 'string' && !isAsShown ? plainNumber(value) : shown || (cell['string-value'] ?? '');
}

function fontOf({ 'text-position': position = '', 'text-line-through-style': line }: Attributes): Font {
  return { ...(/^(?:super|[1-9])/.test(position) && { isRaised: true }), ...(line && { isStruck: line !== 'none' }) };
}

class TableReader implements MarkupVisitor {
  private readonly rows: RowCollector;
  private readonly fonts: Fonts;
  private readonly limits: FileLimits;
  private readonly content = new CellText();
  private readonly spans: Font[] = [];
  /** By column, the style of the cells that name none. */
  private readonly usualStyles: (string | undefined)[] = [];
  private cell: Attributes = {};
  private line = 1;
  private times = 1;
  private column = 0;
  private paragraphs = 0;
  private isInParagraph = false;
  private asides = 0;

  constructor(rows: RowCollector, fonts: Fonts, limits: FileLimits) {
    this.rows = rows;
    this.fonts = fonts;
    this.limits = limits;
  }

  open(name: string, attributes: Attributes): void {
    if (ASIDES.test(name)) this.asides++;
    if (this.asides > 0) return;
    if (name === 'table-row') [this.times, this.column] = [countIn(attributes['number-rows-repeated']), 0];
    else if (name.endsWith('table-cell')) [this.cell, this.paragraphs] = [attributes, 0];
    else if (name === 'span') this.spans.push({ ...this.spans.at(-1), ...this.fonts.get(attributes['style-name']) });
    else if (name === 'table-column') {
      const count = Math.min(EXCEL_COLUMNS - this.usualStyles.length, countIn(attributes['number-columns-repeated']));
      this.usualStyles.push(...Array(count).fill(attributes['default-cell-style-name']));
    } else if (Object.hasOwn(SPACES, name))
      this.text((SPACES[name] as string).repeat(Math.min(MAX_SPACES, countIn(attributes.c))));
    else if (name === 'p') {
      this.isInParagraph = true;
      if (this.paragraphs++ > 0) this.text('\n');
    }
  }

  text(text: string): void {
    if (this.isInParagraph && this.asides === 0) this.content.add(text, this.spans.at(-1) ?? {});
  }

  close(name: string): void {
    if (this.asides > 0) this.asides -= Number(ASIDES.test(name));
    else if (name === 'p') this.isInParagraph = false;
    else if (name === 'span') this.spans.pop();
    else if (name.endsWith('table-cell')) this.endCell(name === 'covered-table-cell');
    else if (name === 'table-row') {
      this.rows.endRow(this.line, this.times);
      this.line += this.times;
      // One short row may stand for a million.
      checkSize('unpackedWorkbook', this.rows.bytes, this.limits.xlsxInflatedBytes);
    }
  }

  private endCell(isCovered: boolean): void {
    const { cell } = this;
    const font = this.fonts.get(cell['style-name'] ?? this.usualStyles[this.column]);
    const written = textCell(this.content.take(), font?.isStruck ?? false);
    const marks = cell.value ? written.marks & ~MARK.text : written.marks;
    const value = cellText(cell, written.text);
    const unit = value && cell['value-type'] === 'currency' && unitNamed(cell.currency ?? '');
    const text = unit ? value + BEFORE_UNIT + unit : value;
    const end = this.column + countIn(cell['number-columns-repeated']);
    for (let column = this.column; text !== '' && !isCovered && column < end; column++)
      this.rows.put(
        column,
        { text, marks },
        countIn(cell['number-columns-spanned']),
        countIn(cell['number-rows-spanned']),
      );
    this.column = end;
  }
}

export async function openDocument(source: TextSource, limits: FileLimits): Promise<Sheet[]> {
  const fonts: Fonts = new Map();
  const hiddenStyles = new Set<string | undefined>();
  const listed: (Stretch & { name: string; isHidden: boolean })[] = [];
  const trail: string[] = [];
  let style: string | undefined;
  await visitMarkup(source, {
    open(name, attributes, start) {
      if (name === 'style') style = attributes.name;
      else if (name === 'table-properties' && attributes.display === 'false') hiddenStyles.add(style);
      else if (name === 'text-properties' && trail.at(-1) === 'style') fonts.set(style, fontOf(attributes));
      else if (name === 'table' && trail.at(-1) === 'spreadsheet')
        listed.push({
          name: attributes.name ?? '',
          isHidden: hiddenStyles.has(attributes['style-name']),
          start,
          end: start,
        });
      trail.push(name);
      if (listed.length > MAX_SHEETS || fonts.size + hiddenStyles.size > MAX_INDEX_ELEMENTS) throw tooMany();
    },
    close(name, end) {
      trail.pop();
      if (name === 'table' && trail.at(-1) === 'spreadsheet') Object.assign(listed.at(-1) ?? {}, { end });
    },
  });
  if (listed.length === 0) throw otherDocument();
  return visibleSheets(
    listed.map((sheet) => ({
      ...sheet,
      batches() {
        const rows = new RowCollector();
        return rows.batches(streamMarkup(source, 'xml', new TableReader(rows, fonts, limits), sheet));
      },
    })),
  );
}
