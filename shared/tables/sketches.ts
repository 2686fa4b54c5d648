import { randomUUID } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import pg from 'pg';
import { to as copyTo } from 'pg-copy-streams';
import type { Database, Queryable, Transaction } from '../db/pool.ts';
import { oneRow } from '../db/pool.ts';

/** A head is the fields of the classes that saved it. Raise this when they change, and older sketches go unused. */
const FORMAT = 2;
const BLOB_BYTES = 4 * 1024 * 1024;
/** COPY's binary form: a header, then a count of fields and a length before each value. */
const [HEADER_BYTES, PREFIX_BYTES] = [19, 6];

/** What a pass over a table's rows had in memory at its end. Lists only grow, so each pass stores only its own part. */
export interface Sketch<Head> {
  head: Head;
  lists: Record<string, Iterable<Uint8Array>>;
}

/** The ids of its blobs. */
export interface StoredSketch {
  format: number;
  head: string;
  lists: Record<string, string[]>;
}

export type StoredSketches = Partial<Record<'profile' | 'recipe', StoredSketch>>;

export async function loadSketches(db: Queryable, versionId: string): Promise<StoredSketches> {
  const sql = 'SELECT sketches FROM versions WHERE id = $1';
  return (await oneRow<{ sketches: StoredSketches }>(db, sql, [versionId])).sketches;
}

/** Its lists follow on from those of `earlier`. */
export async function writeSketch<Head>(
  tx: Transaction,
  tableId: string,
  sketch: Sketch<Head>,
  earlier?: StoredSketch,
): Promise<StoredSketch> {
  const insert = async (bytes: Buffer): Promise<string> => {
    const id = randomUUID();
    await tx.query('INSERT INTO sketches (id, table_id, bytes) VALUES ($1, $2, $3)', [id, tableId, bytes]);
    return id;
  };
  const lists = { ...earlier?.lists };
  for (const [name, parts] of Object.entries(sketch.lists)) {
    const ids = [...(lists[name] ?? [])];
    for (const blob of inBlobs(parts)) ids.push(await insert(blob));
    lists[name] = ids;
  }
  return { format: FORMAT, head: await insert(serialize(sketch.head)), lists };
}

function* inBlobs(parts: Iterable<Uint8Array>): Generator<Buffer> {
  let held: Uint8Array[] = [];
  let bytes = 0;
  for (const part of parts) {
    held.push(part);
    bytes += part.length;
    if (bytes < BLOB_BYTES) continue;
    yield Buffer.concat(held);
    [held, bytes] = [[], 0];
  }
  if (bytes > 0) yield Buffer.concat(held);
}

export async function readHead<Head>(tx: Transaction, stored: StoredSketch | undefined): Promise<Head | null> {
  const [head] = stored?.format === FORMAT ? await readBlobs(tx, [stored.head]) : [];
  return head ? deserialize(head) : null;
}

/** Null if any of it is gone. A list's parts come in no particular order. */
export async function readSketch<Head>(
  tx: Transaction,
  stored: StoredSketch | undefined,
): Promise<Sketch<Head> | null> {
  const head = await readHead<Head>(tx, stored);
  if (!stored || head === null) return null;
  const lists: Sketch<Head>['lists'] = {};
  for (const [name, ids] of Object.entries(stored.lists)) {
    const blobs = await readBlobs(tx, ids);
    if (blobs.length < ids.length) return null;
    lists[name] = blobs;
  }
  return { head, lists };
}

/** Through COPY, since a query would send them as hexadecimal text. Each gets a buffer of its own, for typed views. */
async function readBlobs(tx: Transaction, ids: readonly string[]): Promise<Uint8Array[]> {
  const chosen = `SELECT bytes FROM sketches WHERE id = ANY (${pg.escapeLiteral(`{${ids}}`)})`;
  const all = Buffer.concat(await tx.query(copyTo(`COPY (${chosen}) TO STDOUT (FORMAT binary)`)).toArray());
  const blobs: Uint8Array[] = [];
  for (let at = HEADER_BYTES + PREFIX_BYTES; at <= all.length; at += PREFIX_BYTES) {
    const length = all.readInt32BE(at - 4);
    blobs.push(new Uint8Array(all.subarray(at, at + length)));
    at += length;
  }
  return blobs;
}

/** Each append rewrites megabytes of heads, sooner than autovacuum would hand their room to the next. */
export async function reclaimSketches(db: Database): Promise<void> {
  await db.query('VACUUM (SKIP_LOCKED, TRUNCATE false) sketches');
}
