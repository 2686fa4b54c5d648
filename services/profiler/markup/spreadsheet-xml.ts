// Excel 2003's XML, which reporting tools save under the name .xls.
import { MARK, type Sheet } from '../sheet.ts';
import type { Attributes } from '../workbook/archive.ts';
import { CellText, textCell, valueCell } from '../workbook/cell-text.ts';
import { tooMany } from '../workbook/faults.ts';
import { type NumberFormat, numberFormat, plainNumber } from '../workbook/number-formats.ts';
import { RowCollector } from '../workbook/row-collector.ts';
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

type Formats = Map<string | undefined, NumberFormat>;

function formatNamed(code = 'General'): NumberFormat {
  if (/^\w+ Date$/.test(code)) return numberFormat(14, undefined, false);
  if (/^\w+ Time$/.test(code)) return numberFormat(21, undefined, false);
  // Any other name, such as Standard, has letters that would be taken for a date's.
  return /^[A-Z][a-z]{1,9}(?:[ /][A-Z][a-z]+)?$/.test(code) ? plainNumber : numberFormat(-1, code, false);
}

const VALUE_TYPES = new Set<string | undefined>(['Number', 'Boolean', 'DateTime']);

function valueText(text: string, type: string | undefined, format: NumberFormat = plainNumber): string {
  if (type === 'Number' && text.trim() !== '') return format(text.trim());
  if (type === 'Boolean') return text === '0' ? 'FALSE' : 'TRUE';
  if (type !== 'DateTime') return text;
  return text.replace(/^1899-12-3[01]T|T00:00:00(?:\.0+)?$|\.0+$/g, '');
}

function sheetReader(
  rows: RowCollector,
  formats: Formats,
  struckStyles: ReadonlySet<string | undefined>,
): MarkupVisitor {
  const content = new CellText();
  let cell: Attributes = {};
  let data: Attributes | undefined;
  let rowStyle: string | undefined;
  let [line, column, raised, struck, isInComment] = [0, 0, 0, 0, false];
  return {
    open(name, attributes) {
      if (name === 'Row')
        [line, column, rowStyle] = [
          countIn(attributes.Index, line + 1) + countIn(attributes.Span, 0),
          0,
          attributes.StyleID,
        ];
      else if (name === 'Cell') [cell, column] = [attributes, countIn(attributes.Index, column + 1)];
      else if (name === 'Comment') isInComment = true;
      else if (name === 'Data' && !isInComment) data = attributes;
      else if (name === 'Sup') raised++;
      else if (name === 'S') struck++;
    },
    // Rich text, which has a namespace of its own, names the font of each run.
    text: (text) =>
      data && content.add(text, { isRaised: raised > 0, isStruck: struck > 0 || (data.xmlns ? false : undefined) }),
    close(name) {
      if (name === 'Data' && data) {
        const written = textCell(content.take(), struckStyles.has(cell.StyleID ?? rowStyle));
        const shown = VALUE_TYPES.has(data.Type)
          ? valueCell(
              valueText(written.text, data.Type, formats.get(cell.StyleID)),
              (written.marks & MARK.struck) !== 0,
            )
          : written;
        rows.put(column - 1, shown, 1 + countIn(cell.MergeAcross, 0), 1 + countIn(cell.MergeDown, 0));
        data = undefined;
      } else if (name === 'Cell') column += countIn(cell.MergeAcross, 0);
      else if (name === 'Row') rows.endRow(line);
      else if (name === 'Comment') isInComment = false;
      else if (name === 'Sup') raised--;
      else if (name === 'S') struck--;
    },
  };
}

export async function openSpreadsheetXml(source: TextSource): Promise<Sheet[]> {
  const formats: Formats = new Map();
  const struckStyles = new Set<string | undefined>();
  const listed: (Stretch & { name: string; isHidden: boolean })[] = [];
  let style: string | undefined;
  let visibility: string | undefined;
  await visitMarkup(source, {
    open(name, attributes, start) {
      visibility = name === 'Visible' ? '' : undefined;
      if (name === 'Style') style = attributes.ID;
      else if (name === 'NumberFormat') formats.set(style, formatNamed(attributes.Format));
      else if (name === 'Font' && attributes.StrikeThrough === '1') struckStyles.add(style);
      else if (name === 'Worksheet') listed.push({ name: attributes.Name ?? '', isHidden: false, start, end: start });
      if (listed.length > MAX_SHEETS || formats.size + struckStyles.size > MAX_INDEX_ELEMENTS) throw tooMany();
    },
    text(text) {
      if (visibility !== undefined) visibility += text;
    },
    close(name, end) {
      const sheet = listed.at(-1);
      if (sheet && name === 'Worksheet') sheet.end = end;
      if (sheet && name === 'Visible') sheet.isHidden = visibility?.includes('Hidden') ?? false;
    },
  });
  return visibleSheets(
    listed.map((sheet) => ({
      ...sheet,
      batches() {
        const rows = new RowCollector();
        return rows.batches(streamMarkup(source, 'xml', sheetReader(rows, formats, struckStyles), sheet));
      },
    })),
  );
}
