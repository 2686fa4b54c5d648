import { DELETED, deletedSchema } from '../../../shared/contracts/account.ts';
import {
  boardChangeSchema,
  boardListSchema,
  boardSchema,
  boardViewSchema,
  filterChoicesSchema,
  newBoardSchema,
  newSnapshotSchema,
  newTileSchema,
  tileChangeSchema,
  tileDataSchema,
  tileQuerySchema,
} from '../../../shared/contracts/boards.ts';
import { startedJobSchema } from '../../../shared/contracts/jobs.ts';
import { createdSchema } from '../../../shared/contracts/sources.ts';
import { ownBoard, wholeAccount } from '../accounts/access.ts';
import { type Route, route } from '../http/route.ts';
import { changeBoard, createBoard, listBoards, readBoard } from './boards.ts';
import { filterChoices } from './filter-choices.ts';
import { exportBoard, takeSnapshot } from './keep-board.ts';
import { readTile } from './read-tile.ts';
import { changeTile, findTile, pinTile } from './tiles.ts';

export const boardRoutes: Route[] = [
  route({
    method: 'get',
    path: '/api/boards',
    summary: 'List your boards',
    access: wholeAccount,
    reply: boardListSchema,
    handle: async ({ api, viewer }) => ({ boards: await listBoards(api.db, viewer.id) }),
  }),
  route({
    method: 'post',
    path: '/api/boards',
    summary: 'Create an empty board',
    access: wholeAccount,
    rate: 'work',
    body: newBoardSchema,
    reply: createdSchema,
    handle: ({ api, viewer, body }) => createBoard(api.db, viewer.id, body.name),
  }),
  route({
    method: 'get',
    path: '/api/boards/{id}',
    summary: "Read a board with its tiles' definitions",
    access: ownBoard,
    reply: boardSchema,
    handle: ({ api, subject }) => readBoard(api.db, subject),
  }),
  route({
    method: 'patch',
    path: '/api/boards/{id}',
    summary: 'Rename a board, arrange its tiles, or set its filters',
    access: ownBoard,
    body: boardChangeSchema,
    reply: boardSchema,
    handle: ({ api, viewer, subject, body }) => changeBoard(api.db, viewer, subject, body),
  }),
  route({
    method: 'delete',
    path: '/api/boards/{id}',
    summary: 'Delete a board, and revoke its link',
    access: ownBoard,
    reply: deletedSchema,
    handle: ({ api, subject }) => api.db.query('DELETE FROM boards WHERE id = $1', [subject]).then(() => DELETED),
  }),
  route({
    method: 'post',
    path: '/api/boards/{id}/tiles',
    summary: 'Pin a query, as a chart or a table, or add a text',
    access: ownBoard,
    rate: 'query',
    body: newTileSchema,
    reply: createdSchema,
    handle: async ({ api, viewer, subject, body }) => pinTile(api, viewer, subject, body),
  }),
  route({
    method: 'get',
    path: '/api/boards/{id}/tiles/{tileId}',
    summary: "Run a tile on today's data",
    access: ownBoard,
    rate: 'query',
    query: tileQuerySchema,
    reply: tileDataSchema,
    handle: ({ api, subject, params, query, language }) =>
      readTile(api, { boardId: subject, tileId: params.tileId, where: query.where, language }),
  }),
  route({
    method: 'get',
    path: '/api/boards/{id}/filters',
    summary: "List what a board's filters can be set to",
    access: ownBoard,
    rate: 'query',
    reply: filterChoicesSchema,
    handle: ({ api, subject }) => filterChoices(api, subject),
  }),
  route({
    method: 'post',
    path: '/api/boards/{id}/snapshots',
    summary: 'Freeze a board, as a new one whose figures never change',
    access: ownBoard,
    rate: 'work',
    body: newSnapshotSchema,
    reply: createdSchema,
    handle: ({ api, viewer, subject, body: { name, where }, language }) =>
      takeSnapshot(api, viewer, name, { boardId: subject, where, language }),
  }),
  route({
    method: 'post',
    path: '/api/boards/{id}/exports',
    summary: "Export a board as a workbook with a sheet for each tile; the job's result has a signed link",
    access: ownBoard,
    tokens: 'readOnly',
    rate: 'work',
    body: boardViewSchema,
    reply: startedJobSchema,
    handle: ({ api, subject, body: { where }, language }) => exportBoard(api, { boardId: subject, where, language }),
  }),
  route({
    method: 'patch',
    path: '/api/boards/{id}/tiles/{tileId}',
    summary: "Change a tile's title, size, chart or text",
    access: ownBoard,
    body: tileChangeSchema,
    reply: boardSchema,
    async handle({ api: { db }, subject, params, body }) {
      await changeTile(db, subject, await findTile(db, subject, params.tileId), body);
      return readBoard(db, subject);
    },
  }),
  route({
    method: 'delete',
    path: '/api/boards/{id}/tiles/{tileId}',
    summary: 'Take a tile off its board',
    access: ownBoard,
    reply: deletedSchema,
    async handle({ api: { db }, subject, params }) {
      await db.query('DELETE FROM tiles WHERE id = $1', [(await findTile(db, subject, params.tileId)).id]);
      return DELETED;
    },
  }),
];
