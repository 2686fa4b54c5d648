import type { Board, BoardChange, BoardFilter, BoardSummary, Tile } from '../../../shared/contracts/boards.ts';
import { AppError, notFound } from '../../../shared/contracts/errors.ts';
import type { Pinned } from '../../../shared/contracts/plans.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { Database } from '../../../shared/db/pool.ts';
import { allRows, firstRow, type Queryable } from '../../../shared/db/pool.ts';
import { tableNamed } from '../../../shared/derived/sides.ts';
import { followNames, pinNames } from '../../../shared/plans/follow-names.ts';
import type { TableRecord } from '../../../shared/tables/table-record.ts';
import { listTables } from '../../../shared/tables/table-record.ts';
import { columnNamed } from '../../../shared/tables/typed-cell.ts';
import { readableSource } from '../accounts/access.ts';
import type { Kept } from '../answers/saved-query.ts';
import { withTodaysNames } from '../answers/saved-query.ts';
import type { Viewer } from '../context.ts';

const MAX_BOARDS = 200;

const SUMMARY = `'id', id, 'name', name, 'frozenAt', frozen_at`;
export const TILE_COLUMNS = `t.id, coalesce(t.source_id::text, '') AS "sourceId", t.title, t.sql, t.plan, t.chart, t.wide, t.text, t.height,
  coalesce(t.width, CASE WHEN t.wide THEN 4 ELSE 2 END) AS width`;

export type KeptTile = Omit<Kept<Tile>, 'text'> & { text: string | null };
export type KeptFilter = Pinned<BoardFilter>;

export async function listBoards(db: Queryable, ownerId: string): Promise<BoardSummary[]> {
  const sql = `SELECT json_strip_nulls(json_build_object(${SUMMARY})) AS board FROM boards WHERE owner_id = $1 ORDER BY created_at`;
  return (await allRows<{ board: BoardSummary }>(db, sql, [ownerId])).map(({ board }) => board);
}
export async function createBoard(db: Queryable, ownerId: string, name: string): Promise<{ id: string }> {
  const saved = await firstRow<{ id: string }>(
    db,
    `INSERT INTO boards (owner_id, name)
     SELECT $1, $2 WHERE (SELECT count(*) FROM boards WHERE owner_id = $1) < ${MAX_BOARDS} RETURNING id`,
    [ownerId, name],
  );
  if (!saved) throw new AppError('QUOTA_EXCEEDED', say('quota.boards', { limit: MAX_BOARDS }));
  return saved;
}

export async function readBoard(db: Queryable, id: string): Promise<Board> {
  const { board, filters } =
    (await firstRow<{ board: BoardSummary; filters: KeptFilter[] }>(
      db,
      `SELECT json_strip_nulls(json_build_object(${SUMMARY}, 'frozenWhere', frozen_where)) AS board, filters FROM boards WHERE id = $1`,
      [id],
    )) ?? {};
  if (!board || !filters) throw notFound('board');
  const kept = await allRows<KeptTile>(
    db,
    `SELECT ${TILE_COLUMNS} FROM tiles t JOIN boards b ON b.id = t.board_id WHERE b.id = $1 ORDER BY array_position(b.tile_order, t.id), t.sequence`,
    [id],
  );
  const tables: TableRecord[] = [];
  for (const sourceId of new Set(
    [...kept.filter(({ plan }) => plan), ...filters.map(({ value }) => value)].map((one) => one.sourceId),
  ))
    tables.push(...(await listTables(db, sourceId)));
  return {
    ...board,
    filters: filters.map((filter) => followNames(filter, tables)),
    tiles: kept.map(({ text, ...tile }) => withTodaysNames<Tile>({ ...tile, text: text ?? undefined }, tables)),
  };
}

export async function checkLive(db: Queryable, id: string): Promise<void> {
  if (await firstRow(db, 'SELECT FROM boards WHERE id = $1 AND frozen_at IS NOT NULL', [id]))
    throw new AppError('UNSUPPORTED', say('board.frozen'));
}

export async function changeBoard(
  db: Database,
  viewer: Viewer,
  id: string,
  { name, order, filters }: BoardChange,
): Promise<Board> {
  const kept = new Map<string, KeptFilter>();
  if (filters) await checkLive(db, id);
  for (const filter of filters ?? []) {
    const tables = await listTables(db, (await readableSource(db, viewer, filter.sourceId)).id);
    columnNamed(tableNamed(tables, filter.table), filter.column);
    kept.set(JSON.stringify(filter), pinNames(filter, tables));
  }
  await db.query(
    'UPDATE boards SET name = coalesce($2, name), tile_order = coalesce($3, tile_order), filters = coalesce($4, filters) WHERE id = $1',
    [id, name, order, filters && JSON.stringify([...kept.values()])],
  );
  return readBoard(db, id);
}
