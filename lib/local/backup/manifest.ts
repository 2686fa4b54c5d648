// A backup is a folder: `secret`, `files/`, each table's rows in `rows/`, and last of all this list of them.

import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import pg from 'pg';
import { z } from 'zod';

export const MANIFEST = 'backup.json';

const tableSchema = z.object({
  schema: z.enum(['app', 'store']),
  name: z.string(),
  columns: z.array(z.object({ name: z.string(), type: z.string().regex(/^[\w ()[\],]+$/), isRequired: z.boolean() })),
  key: z.array(z.string()),
});
export type SavedTable = z.infer<typeof tableSchema>;

export const manifestSchema = z.object({
  format: z.literal(1),
  madeAt: z.string(),
  migrations: z.int(),
  tables: z.array(tableSchema.extend({ rows: z.int() })),
  sequences: z.array(z.object({ name: z.string(), value: z.string() })),
});
export type Manifest = z.infer<typeof manifestSchema>;

export const rowsFile = (backup: string, place: number): string => join(backup, 'rows', `${place}.gz`);
export const nameOf = ({ schema, name }: SavedTable): string => `${schema}.${pg.escapeIdentifier(name)}`;
export const withColumns = (table: SavedTable): string =>
  `${nameOf(table)} (${table.columns.map(({ name }) => pg.escapeIdentifier(name))})`;

export async function makeEmptyFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true, mode: 0o700 });
  if ((await readdir(path)).length > 0)
    throw new Error(`${path} is not empty. Name a new folder: nothing is written over.`);
}
