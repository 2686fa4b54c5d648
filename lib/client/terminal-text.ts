import type { ChatEvent } from '../../shared/contracts/chat.ts';
import { isContradicted } from '../../shared/contracts/figures.ts';
import type { CheckEvent } from '../../shared/contracts/model-check.ts';
import type { ResultPreview } from '../../shared/contracts/result-previews.ts';
import { shorten } from '../../shared/contracts/text.ts';
import { sqlOf } from '../../shared/contracts/tools.ts';
import { counted } from '../../shared/contracts/words/numbers.ts';
import { say } from '../../shared/contracts/words/say.ts';
import type { FileOutcome } from './upload-files.ts';

const SHOWN_ROWS = 20;

/** A cell or an answer could otherwise hold escape sequences that a terminal obeys. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

export function fileText({ file, tables, cleanings, error }: FileOutcome): string {
  const made = tables.map(({ name, rowCount }) => `${name} has ${counted(rowCount, 'row')}`);
  const cleaned = cleanings.flatMap(({ applied, impact, warnings }) => {
    const changes = `${counted(impact?.changedCells ?? 0, 'cell')} changed, ${counted(impact?.removedRows ?? 0, 'row')} removed`;
    return [applied ? `applied: ${changes}` : `preview only, not applied: ${changes}`, ...(error ? [] : warnings)];
  });
  return `${file}: ${[...(error ? [`FAILED: ${error.message}`] : []), ...made, ...cleaned].join('; ')}`;
}

function tableText({ columns, rows, rowCount }: ResultPreview): string {
  const shown = rows.slice(0, SHOWN_ROWS);
  const lines = [columns.map(({ name }) => name), ...shown].map((row) =>
    row.map((cell) => shorten(cell ?? 'NULL', 40).replace(/\s+/g, ' ')),
  );
  const widths = columns.map((_, index) => Math.max(...lines.map((line) => line[index]?.length ?? 0)));
  const text = lines.map((line) =>
    line
      .map((cell, index) => cell.padEnd(widths[index] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  return [...text, `(${shown.length < rowCount ? `${shown.length} of ` : ''}${counted(rowCount, 'row')})`].join('\n');
}

/** What an event adds to the printed answer. */
export function eventText({ event, data }: ChatEvent): string {
  if (event === 'text') return data.delta;
  if (event === 'tool_call') {
    const sql = sqlOf(data);
    return sql ? `\n${sql}\n\n` : '';
  }
  if (event === 'tool_result') {
    if (data.kind === 'rows')
      return [data.output.sql, data.output.reading, tableText(data.output), '']
        .filter((part) => part !== undefined)
        .join('\n\n');
    if (data.kind === 'question') return `Options: ${data.output.options.join('; ')}\n`;
    return data.kind === 'failure' ? `Failed: ${data.output.error.message}\n` : '';
  }
  if (event === 'correction') return '\n\nThe results contradict that, so the model corrects it:';
  if (event !== 'done' && event !== 'error') return '';
  const { figures = [], caveats = [] } = data;
  const doubts = figures
    .filter(({ verified }) => !verified)
    .map((figure) => `${isContradicted(figure) ? 'Wrong' : 'Not checked'}: ${figure.text}. ${figure.reason ?? ''}\n`);
  const notes = caveats.map(({ message }) => `Note: ${message}\n`);
  return `\n${doubts.join('')}${notes.join('')}`;
}

export function checkText({ event, data }: CheckEvent): string {
  if (event === 'done') return `${data.model} (${data.provider}) ${data.ok ? 'works' : 'cannot be used yet'}.`;
  const { probe, seconds, failure, note } = data;
  const name = say(`check.${probe}`).message;
  if (failure) return `FAILED ${name}\n  Cause: ${failure.cause.message}\n  Cure: ${failure.cure.message}`;
  return `ok ${name} (${seconds} s)${note ? `\n  ${note.message}` : ''}`;
}
