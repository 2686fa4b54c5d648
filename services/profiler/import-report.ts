import { counted, shorten } from '../../shared/contracts/text.ts';
import type { Heading } from './header.ts';
import { isBlank } from './sheet.ts';
import type { SheetImport } from './sheet-import.ts';

const MAX_DESCRIPTION_LENGTH = 8000;

/** Title rows often hold the unit or the period, which an answer needs. */
export function describe({ titles }: Heading): string | null {
  const lines = titles.map(({ cells }) =>
    cells
      .filter((cell) => !isBlank(cell))
      .map((cell) => cell.trim())
      .join(' '),
  );
  return lines.length === 0 ? null : shorten(lines.join('\n'), MAX_DESCRIPTION_LENGTH);
}

export function importNotes({ sheet, heading, counts, typer }: SheetImport): string[] {
  const notes = sheet.notes();
  const lines = heading.headerRows.map(({ line }) => line);
  const unit = sheet.kind === 'text' ? 'line' : 'row';
  if (lines.length === 0)
    notes.push('There is no header: the first row is read as data, and the columns are numbered.');
  else if (lines.length === 1) notes.push(`The header is ${unit} ${lines[0]}.`);
  else notes.push(`The header joins ${unit}s ${lines.join(' and ')}.`);

  if (heading.titles.length > 0)
    notes.push(`Kept ${counted(heading.titles.length, 'title row')} as the table's description.`);
  if (counts.emptyRows > 0) notes.push(`Skipped ${counted(counts.emptyRows, 'empty row')}.`);
  if (counts.shortRows > 0) notes.push(`Padded ${counted(counts.shortRows, 'short row')} with empty cells.`);
  for (const { disputed, form, stored } of typer.plan()) {
    if (disputed === null) continue;
    notes.push(
      form
        ? `In ${stored.name}, "${disputed}" was read as ${form.read(disputed)}, going by the rest of the file.`
        : `${stored.name} stays text, because "${disputed}" can be read in two ways. Cleaning can be told which.`,
    );
  }
  return notes;
}
