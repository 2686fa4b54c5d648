import { readdirSync, readFileSync } from 'node:fs';

const folder = new URL('../fixtures/', import.meta.url);

export const fixture = (path) => readFileSync(new URL(path, folder));
export const fixtureNames = (path) => readdirSync(new URL(path, folder));
export const jsonLines = (path) =>
  fixture(path)
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
export const dirtySales = readFileSync(new URL('../../docs/samples/dirty-sales.csv', import.meta.url));

/** CSV text from rows of cells. */
export function csv(...rows) {
  const cell = (value) => (/[",\n\r;\t|]/.test(value ?? '') ? `"${value.replaceAll('"', '""')}"` : (value ?? ''));
  return `${rows.map((row) => row.map(cell).join(',')).join('\n')}\n`;
}

/** A numbered file with one column of interest, `v`. */
export const oneColumn = (values) => csv(['n', 'v'], ...values.map((value, index) => [String(index + 1), value]));
