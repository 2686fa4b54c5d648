// A tile's data: from a snapshot, from the cache, or by running it in its turn.

import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { z } from 'zod';
import { sha256 } from '../../../shared/accounts/secrets.ts';
import type { SourceRecord } from '../../../shared/accounts/sources.ts';
import { loadSource } from '../../../shared/accounts/sources.ts';
import type { BoardCondition, TileData } from '../../../shared/contracts/boards.ts';
import { NO_DATA } from '../../../shared/contracts/boards.ts';
import { notFound } from '../../../shared/contracts/errors.ts';
import type { Language } from '../../../shared/contracts/words/say.ts';
import type { Queryable } from '../../../shared/db/pool.ts';
import { firstRow, prepared } from '../../../shared/db/pool.ts';
import type { Actor } from '../accounts/authorize.ts';
import { grantIfAny } from '../accounts/authorize.ts';
import type { ApiContext } from '../context.ts';
import { offeredConditions } from './filter-query.ts';
import { frozenData } from './frozen-tile.ts';
import { readBoard } from './read-board.ts';
import { runTile } from './run-tile.ts';

/** Raised when a release would give a tile other data. */
const VERSION = 2;
const KEPT_FOR_A_TILE = 12;
const MAX_KEPT_BYTES = 500_000;
/** PostgreSQL gives a large query two cores or more, so running more at once only makes them time out together. */
const inTurn = pLimit(Math.ceil(availableParallelism() / 2));

type States = Record<string, string>;

/** All that a tile's data can depend on, by the id of its source and of each table. A description may state a unit. */
const STATES = `
  SELECT jsonb_object_agg(id, md5(state)) FROM (
    SELECT s.id, concat(s.time_zone, (now() AT TIME ZONE s.time_zone)::date, s.accepted_caveats,
      (SELECT array_agg(definition ORDER BY position) FROM metrics WHERE source_id = s.id),
      (SELECT array_agg(r ORDER BY r::text) FROM relationships r JOIN tables f ON f.id = r.from_table WHERE f.source_id = s.id))
    FROM sources s WHERE s.id = t.source_id
    UNION ALL
    SELECT own.id, concat_ws(' ', own.name, own.description, own.revision, v.profile_stale_after, d.is_stale, d.error, m.marks)
    FROM tables own JOIN versions v ON v.id = own.version_id LEFT JOIN derivations d ON d.table_id = own.id
      LEFT JOIN table_masks m ON m.table_id = own.id WHERE own.source_id = t.source_id
  ) AS parts(id, state)`;

interface Found {
  states: States;
  /** Only if it is of this very query, and nothing that it was made from has changed. */
  kept: TileData | null;
}

export interface TileRequest {
  reader: Actor;
  boardId: string;
  tileId: string | undefined;
  where: readonly BoardCondition[];
  language: Language;
}

interface Stored {
  sourceId: string | null;
  sql: string;
  frozenAt: Date | null;
}

export async function readTile(api: ApiContext, request: TileRequest): Promise<TileData> {
  const { db } = api;
  const { reader, boardId, tileId = '', where } = request;
  const stored = await firstRow<Stored>(
    db,
    prepared(
      `SELECT t.source_id AS "sourceId", t.sql, b.frozen_at AS "frozenAt" FROM tiles t JOIN boards b ON b.id = t.board_id WHERE b.id = $1 AND t.id = $2`,
    ),
    [boardId, z.uuid().safeParse(tileId).data],
  );
  const grant = stored?.sourceId && (await grantIfAny(db, reader, 'read', 'source', stored.sourceId));
  if (!stored || (stored.sourceId && !grant)) throw notFound('tile');
  const source = grant && stored.sourceId ? await loadSource(db, stored.sourceId, grant.audience) : undefined;
  if (source && !stored.frozenAt) return liveData(api, source, stored.sql, request);
  offeredConditions((await readBoard(db, reader, boardId)).filters, where);
  return source && stored.frozenAt ? frozenData(db, tileId, source, stored.frozenAt) : NO_DATA;
}

async function liveData(
  api: ApiContext,
  source: SourceRecord,
  sql: string,
  { reader, boardId, tileId, where, language }: TileRequest,
): Promise<TileData> {
  const { db } = api;
  const key = sha256(JSON.stringify([VERSION, where, language, source.audience]));
  async function look(): Promise<Found> {
    const found = await firstRow<Found>(
      db,
      prepared(`SELECT states,
          (SELECT data FROM tile_results r WHERE r.tile_id = t.id AND key = $3 AND r.states <@ now.states) AS kept
        FROM tiles t JOIN boards b ON b.id = t.board_id,
          LATERAL (SELECT coalesce((${STATES}), '{}') || jsonb_build_object('tile', md5(concat(t.sql, t.plan, t.chart, b.filters))) AS states) AS now
        WHERE b.id = $1 AND t.id = $2`),
      [boardId, tileId, key],
    );
    if (!found) throw notFound('tile');
    return found;
  }

  const first = await look();
  if (first.kept) return first.kept;
  return inTurn(async () => {
    // Another reader may have had it run meanwhile. The states are taken before it runs, so they can only be too old.
    const { kept, states } = await look();
    if (kept) return kept;
    const { tiles, filters } = await readBoard(db, reader, boardId);
    const tile = tiles.find(({ id }) => id === tileId);
    if (!tile) throw notFound('tile');
    const { data, tableIds } = await runTile(
      api,
      source,
      { ...tile, sql },
      offeredConditions(filters, where),
      language,
    );
    const text = JSON.stringify(data);
    // Whether a filter reaches it depends on tables that it does not read.
    const ids = where.length > 0 ? Object.keys(states) : ['tile', tile.sourceId, ...(tableIds ?? [])];
    if (tableIds && text.length <= MAX_KEPT_BYTES && !data.caveats.some(({ kind }) => kind === 'stale'))
      await keep(db, tile.id, key, Object.fromEntries(ids.map((id) => [id, states[id] ?? ''])), text);
    return data;
  });
}

async function keep(db: Queryable, tileId: string, key: Buffer, states: States, data: string): Promise<void> {
  await db.query(
    `WITH old AS (DELETE FROM tile_results WHERE tile_id = $1 AND key IN (
       SELECT key FROM tile_results WHERE tile_id = $1 AND key <> $2 ORDER BY created_at DESC OFFSET ${KEPT_FOR_A_TILE - 1}))
     INSERT INTO tile_results (tile_id, key, states, data) SELECT id, $2, $3, $4 FROM tiles WHERE id = $1 FOR KEY SHARE
     ON CONFLICT (tile_id, key) DO UPDATE SET (states, data, created_at) = (excluded.states, excluded.data, now())`,
    [tileId, key, states, data],
  );
}
