import { withGuard } from '../../../shared/contracts/formula-guard.ts';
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

export function chooseFiles(accept: string, take: (files: [File, ...File[]]) => unknown, multiple = false): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple });
  input.onchange = () => {
    const [first, ...rest] = input.files ?? [];
    if (first) take([first, ...rest]);
  };
  input.click();
}
