import type { RowRole } from '../../shared/contracts/imports.ts';
import { shorten } from '../../shared/contracts/text.ts';
import type { Keyed } from '../../shared/contracts/words/say.ts';
import { say } from '../../shared/contracts/words/say.ts';
import { ADDED_HEADERS } from '../../shared/profile/added-columns.ts';
import type { Heading } from './layout/heading.ts';
import { RULE } from './layout/shapes.ts';
import { type SheetRow, textOfRow } from './sheet.ts';
import type { SheetImport } from './sheet-import.ts';

const MAX_DESCRIPTION_LENGTH = 8000;
const MAX_QUOTED_ROWS = 20;
const MAX_QUOTE_LENGTH = 200;

/** Title rows often hold the unit or the period, and a survey's second row its questions. An answer needs them. */
export function describe({ titles, headers, explanations: [questions] }: Heading): string | null {
  const lines = titles.map((row) => textOfRow(row).replace(/^# /, '')).filter((line) => !RULE.test(line));
  for (const [column, text] of questions?.cells.entries() ?? []) {
    if (headers[column] && text.trim() !== headers[column] && !text.startsWith('{'))
      lines.push(`${headers[column]}: ${text.trim()}`);
  }
  return lines.length === 0 ? null : shorten(lines.join('\n'), MAX_DESCRIPTION_LENGTH);
}

/** The rows below the header that are not data. */
export function skippedRows(
  { explanations, total }: Heading,
  below: SheetImport['body']['skipped'],
): { row: SheetRow; role: Exclude<RowRole, 'title' | 'header' | 'data'> }[] {
  return [
    ...explanations.map((row) => ({ row, role: 'repeat' as const })),
    ...(total ? [{ row: total, role: 'total' as const }] : []),
    ...below,
  ];
}

function layoutNotes({ sheet, area, heading, body }: SheetImport): Keyed[] {
  const lines = heading.headerRows.map(({ line }) => line);
  const unit = sheet.kind === 'text' ? 'line' : 'row';
  const notes = [lines.length === 0 ? say('report.noHeader') : say('report.header', { unit, lines })];
  if (heading.passed > 0) notes.push(say('report.passedRows', { count: heading.passed }));
  if (heading.titles.length > 0) notes.push(say('report.titleRows', { count: heading.titles.length }));
  const skipped = skippedRows(heading, body.skipped);
  for (const { row, role } of skipped.slice(0, MAX_QUOTED_ROWS))
    notes.push(say('report.skipped', { unit, line: row.line, role, text: shorten(textOfRow(row), MAX_QUOTE_LENGTH) }));
  const more = skipped.length + body.skippedCount - body.skipped.length - MAX_QUOTED_ROWS;
  if (more > 0) notes.push(say('report.moreSkipped', { count: more }));
  if (body.doubtfulLine) notes.push(say('report.doubtfulHeader', { unit, line: body.doubtfulLine }));
  if (body.blocks.secondLine)
    notes.push(say('report.doubtfulHeader', { unit, line: body.blocks.secondLine, column: ADDED_HEADERS.block }));
  if (body.nextHeaderLine) notes.push(say('report.nextTable', { unit, line: body.nextHeaderLine }));
  const column = area.beside[0]?.firstColumn;
  if (column) notes.push(say('report.nextTable', { unit, line: lines[0] ?? 1, column }));
  return notes;
}

export function importNotes(reading: SheetImport): Keyed[] {
  const { sheet, counts, typer, merged, lookalikes } = reading;
  const notes = [...sheet.notes(), ...layoutNotes(reading)];
  if (counts.emptyRows > 0) notes.push(say('report.emptyRows', { count: counts.emptyRows }));
  if (counts.shortRows > 0) notes.push(say('report.shortRows', { count: counts.shortRows }));
  if (counts.correctedCells > 0) notes.push(say('report.corrected', { count: counts.correctedCells }));
  if (merged.filled > 0) notes.push(say('report.mergedLabels', { count: merged.filled }));
  for (const { disputed, form, stored, index } of typer.plan()) {
    const [column, lookalike] = [stored.name, lookalikes.get(index)];
    if (lookalike) notes.push(say(`report.${lookalike}`, { column }));
    if (merged.amountColumns.has(reading.added.placeOf(index) ?? -1))
      notes.push(say('report.mergedAmounts', { column }));
    if (stored.type === 'text' && typer.units.isMixed(index)) notes.push(say('report.formatUnits', { column }));
    const typed = reading.thousands.examples.get(index);
    if (typed) notes.push(say('report.settled', { column, ...typed }));
    if (disputed === null) continue;
    const about = { column, value: disputed };
    notes.push(form ? say('report.settled', { ...about, read: form.read(disputed) }) : say('report.unsettled', about));
  }
  return notes;
}
