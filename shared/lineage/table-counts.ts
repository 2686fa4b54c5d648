import pg from 'pg';
import { AppError } from '../contracts/errors.ts';
import type { Profile } from '../contracts/profile.ts';
import type { QueryResult } from '../contracts/queries.ts';
import type { TableRecord } from '../tables/table-record.ts';
import type { Origin } from './trace.ts';

const MAX_REMEMBERED = 5000;
/** One query's checks may ask this many things. What is left is not known. */
const MAX_PROBES = 12;

/** By the revisions that they were counted at, so none goes stale. */
const remembered = new Map<string, number>();

const list = (columns: readonly string[]): string => columns.map(pg.escapeIdentifier).join(', ');

/** Exact answers about the tables that a query read. Each is undefined if it could not be had within a query's budget. */
export class TableCounts {
  private readonly run: (sql: string) => Promise<QueryResult>;
  private readonly tables: readonly TableRecord[];
  private readonly profiles: ReadonlyMap<string, Profile>;
  private probesLeft = MAX_PROBES;

  constructor(run: TableCounts['run'], tables: readonly TableRecord[], profiles: ReadonlyMap<string, Profile>) {
    this.run = run;
    this.tables = tables;
    this.profiles = profiles;
  }

  /** A row with no value in a key matches nothing, so it is no repeat. */
  async isUnique(table: string, columns: readonly string[]): Promise<boolean | undefined> {
    const profile = this.profiles.get(table);
    if (profile && !profile.stale) {
      if (profile.rowCount <= 1 || profile.keys.some(({ column, estimated }) => !estimated && columns.includes(column)))
        return true;
      const only = columns.length === 1 ? profile.columns.find(({ name }) => name === columns[0]) : undefined;
      if (columns.length === 0) return false;
      if (only && !only.estimated) return only.distinct === profile.rowCount - only.nulls;
    }
    const filled = columns.length > 0 ? `WHERE (${list(columns)}) IS NOT NULL` : '';
    const count = await this.count(
      [table],
      `(SELECT FROM ${list([table])} ${filled} GROUP BY (${list(columns)}) HAVING count(*) > 1 LIMIT 1) repeats`,
    );
    return count === undefined ? undefined : count === 0;
  }

  /** Whether rows that agree in `columns` may differ in `other`. */
  async varies(table: string, columns: readonly string[], other: string): Promise<boolean> {
    const differing = `min(${list([other])}) <> max(${list([other])})`;
    return (
      (await this.count(
        [table],
        `(SELECT FROM ${list([table])} GROUP BY (${list(columns)}) HAVING ${differing} LIMIT 1) mixed`,
      )) !== 0
    );
  }

  /** With `filled`, a match that has no value there is none. */
  unmatched(ends: readonly (readonly [Origin, Origin])[], filled?: string): Promise<number | undefined> {
    const [near = '', far = ''] = (ends[0] ?? []).map(({ table }) => table);
    const on = ends.map(([a, b]) => `near.${list([a.column])} = far.${list([b.column])}`).join(' AND ');
    return this.count(
      [near, far],
      `${list([near])} near WHERE NOT EXISTS (SELECT FROM ${list([far])} far WHERE ${on}${filled ? ` AND far.${list([filled])} IS NOT NULL` : ''})`,
    );
  }

  /** The rows that have no value in `column`, and one in each of `beside`. */
  empty(table: string, column: string, beside: readonly string[]): Promise<number | undefined> {
    const filled = beside.length > 0 ? `AND (${list(beside)}) IS NOT NULL` : '';
    return this.count([table], `${list([table])} WHERE ${list([column])} IS NULL ${filled}`);
  }

  /** Whether a LIKE pattern takes in a value that is just `text`, and others too. */
  async takesMore(table: string, column: string, pattern: string, text: string): Promise<boolean> {
    const cell = `${list([column])}::text`;
    const isText = `lower(btrim(${cell})) = lower(${pg.escapeLiteral(text.trim())})`;
    const both = `(SELECT FROM ${list([table])} WHERE ${cell} ILIKE ${pg.escapeLiteral(pattern)} HAVING bool_or(${isText}) AND NOT bool_and(${isText})) wider`;
    return (await this.count([table], both)) === 1;
  }

  /** Whether the first of two subqueries has a row that the second has not. */
  async differ(one: string, other: string): Promise<boolean> {
    const [first, second] = [one, other].map((rows) => `SELECT "the row"::text FROM ${rows} AS "the row"`);
    return !!(await this.count([...this.profiles.keys()], `(${first} EXCEPT ALL ${second}) changed`));
  }

  private async count(names: readonly string[], from: string): Promise<number | undefined> {
    const states = this.tables
      .filter(({ name }) => names.includes(name))
      .map(({ version, revision }) => [version.id, revision, version.maskedRows]);
    const key = JSON.stringify([states, from]);
    if (remembered.has(key) || this.probesLeft-- <= 0) return remembered.get(key);
    try {
      const count = Number((await this.run(`SELECT count(*) FROM ${from}`)).rows[0]?.[0]);
      if (remembered.size >= MAX_REMEMBERED) remembered.clear();
      remembered.set(key, count);
      return count;
    } catch (error) {
      if (!(error instanceof AppError || error instanceof pg.DatabaseError)) throw error;
      // After one that ran out of time, the others would too.
      if (!(error instanceof pg.DatabaseError) || error.code === '57014') this.probesLeft = 0;
      return undefined;
    }
  }
}
