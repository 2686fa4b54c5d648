import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { seconds } from './measure.ts';

const COLUMNS = 'order_id order_date customer city product quantity amount discount paid note'.split(' ');

const tidy = (column: string): string => `btrim(regexp_replace(${column}, '\\s+', ' ', 'g'))`;
const value = (column: string): string => `nullif(nullif(nullif(${tidy(column)}, ''), 'N/A'), '-')`;

/** What someone who knows this one file would write: no diff, no profile and no other forms. */
const CLEANING = `
  CREATE TABLE public.cleaned AS SELECT DISTINCT ${value('order_id')} AS order_id, ${value('order_date')}::date AS order_date,
    ${value('customer')} AS customer, ${value('city')} AS city, ${value('product')} AS product,
    ${value('quantity')}::bigint AS quantity, translate(${value('amount')}, '$,', '')::numeric AS amount,
    CASE WHEN discount LIKE '%\\%' THEN rtrim(discount, '%')::numeric * 0.01 ELSE ${value('discount')}::numeric END AS discount,
    ${value('paid')}::boolean AS paid, ${value('note')} AS note
  FROM public.raw`;

export const SUMMARY =
  'SELECT count(*), sum(quantity), sum(amount), round(sum(discount), 2), count(note), max(order_date)';

/** The same work done with psql alone, on the product's own server. */
export class Baselines {
  private readonly databaseUrl: string;

  constructor(databaseUrl: string) {
    this.databaseUrl = databaseUrl;
  }

  private async psql(command: string): Promise<string> {
    const folder = process.env.POSTGRES_BIN;
    const program = folder && folder !== 'embedded' ? join(folder, 'psql') : 'psql';
    return (await promisify(execFile)(program, [this.databaseUrl, '-XAt', '-c', command])).stdout.trim();
  }

  async reset(): Promise<void> {
    await this.psql(
      `DROP TABLE IF EXISTS public.raw, public.cleaned; CREATE TABLE public.raw (${COLUMNS.map((name) => `${name} text`)})`,
    );
  }

  async copy(path: string): Promise<void> {
    await this.psql(`\\copy public.raw FROM '${path.replaceAll("'", "''")}' (FORMAT csv, HEADER)`);
  }

  async clean(): Promise<void> {
    await this.psql(CLEANING);
  }

  /** Stores a query's rows, reading the tables of the source that has `table`. Returns the seconds that it took. */
  async createTable(table: string, query: string): Promise<number> {
    // The masked audience's schema has the same name with a suffix.
    const schema = await this.psql(`SELECT min(schemaname) FROM pg_views WHERE viewname = '${table}'`);
    const took = await seconds(() => this.psql(`SET search_path = ${schema}; CREATE TABLE public.made AS ${query}`));
    await this.psql('DROP TABLE public.made');
    return took;
  }

  /** Of the whole database, undo and sketches included. */
  async storedBytes(): Promise<number> {
    // Gives back the room of what earlier measurements have deleted, and lets workers drop what they have trashed.
    await sleep(1000);
    await this.psql('VACUUM app.sketches');
    return Number(await this.psql('SELECT pg_database_size(current_database())'));
  }

  summary(): Promise<string> {
    return this.psql(`${SUMMARY} FROM public.cleaned`);
  }
}
