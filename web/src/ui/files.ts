import { withGuard } from '../../../shared/contracts/formula-guard.ts';
import type { QueryResult } from '../../../shared/contracts/queries.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';

export function saveFile(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function saveCsv(name: string, header: string[], rows: Cell[][]): Promise<void> {
  const { default: Papa } = await import('papaparse');
  const text = Papa.unparse(
    [header, ...rows].map((cells) => cells.map(withGuard)),
    { quotes: (cell) => /^'/.test(cell) },
  );
  saveFile(`${name}.csv`, new Blob([`\ufeff${text}\r\n`], { type: 'text/csv' }));
}

export function saveResult(name: string, { columns, rows }: Pick<QueryResult, 'columns' | 'rows'>): Promise<void> {
  const header = columns.map((column) => column.name);
  return saveCsv(name.slice(0, 60), header, rows);
}

export function saveJson(name: string, content: unknown): void {
  saveFile(`${name}.json`, new Blob([JSON.stringify(content, null, 2)], { type: 'application/json' }));
}

export function chooseFiles(accept: string, take: (files: [File, ...File[]]) => unknown, multiple = false): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple });
  input.onchange = () => {
    const [first, ...rest] = input.files ?? [];
    if (first) take([first, ...rest]);
  };
  input.click();
}
