import { z } from 'zod';
import { DELETED, deletedSchema } from '../../../shared/contracts/account.ts';
import { historyPageSchema, historyQuerySchema } from '../../../shared/contracts/history.ts';
import {
  combinationSchema,
  importAgainSchema,
  importOptionsSchema,
  importPreviewRequestSchema,
} from '../../../shared/contracts/imports.ts';
import { startedJobSchema } from '../../../shared/contracts/jobs.ts';
import { profileSchema } from '../../../shared/contracts/profile.ts';
import { exportRequestSchema, revisionSchema, tableSchema } from '../../../shared/contracts/tables.ts';
import { refreshIfDue } from '../../../shared/derived/staleness.ts';
import { redo, undo } from '../../../shared/tables/history.ts';
import { unworkedColumns } from '../../../shared/tables/later-edits.ts';
import { readableTable, readableTableId, writableFileTable, writableTable } from '../accounts/access.ts';
import { type Route, route } from '../http/route.ts';
import { previewImportAgain, readImportOptions, startImportAgain } from '../sources/import-again.ts';
import { startCombination } from '../sources/start-combination.ts';
import { changeTable, deleteTable } from './change-table.ts';
import { describeTable } from './describe-table.ts';
import { readHistory } from './read-history.ts';
import { readProfile } from './read-profile.ts';
import { startExport, startProfile } from './start-jobs.ts';

export const tableRoutes: Route[] = [
  route({
    method: 'get',
    path: '/api/tables/{id}',
    summary: "Read a table's columns and revision",
    access: readableTable,
    reply: tableSchema,
    async handle({ api, subject }) {
      await refreshIfDue(api, [subject]);
      const unworked = await unworkedColumns(api.db, subject);
      return {
        ...describeTable(subject),
        role: subject.role,
        ...(unworked.length > 0 && { unworked: unworked.map(({ said }) => said) }),
      };
    },
  }),
  route({
    method: 'post',
    path: '/api/tables/{id}/undo',
    summary: 'Undo the last change',
    access: writableTable,
    audit: 'undo',
    rate: 'edit',
    body: revisionSchema,
    reply: tableSchema,
    handle: ({ api, subject, body }) => changeTable(api, subject.id, body.revision, undo),
  }),
  route({
    method: 'post',
    path: '/api/tables/{id}/redo',
    summary: 'Redo the last change that was undone',
    access: writableTable,
    audit: 'redo',
    rate: 'edit',
    body: revisionSchema,
    reply: tableSchema,
    handle: ({ api, subject, body }) => changeTable(api, subject.id, body.revision, redo),
  }),
  route({
    method: 'get',
    path: '/api/tables/{id}/history',
    summary: 'Page through all that has been done to a table, the latest first',
    access: readableTable,
    query: historyQuerySchema,
    reply: historyPageSchema,
    handle: ({ api, subject, query }) => readHistory(api.db, subject, query),
  }),
  route({
    method: 'get',
    path: '/api/tables/{id}/profile',
    summary: "Read a table's quality profile",
    access: readableTableId,
    reply: profileSchema,
    handle: ({ api, subject }) => readProfile(api.db, subject),
  }),
  route({
    method: 'post',
    path: '/api/tables/{id}/profile',
    summary: 'Refresh a stale profile',
    access: writableTable,
    audit: null,
    rate: 'work',
    reply: startedJobSchema,
    handle: ({ api, subject }) => startProfile(api, subject),
  }),
  route({
    method: 'post',
    path: '/api/tables/{id}/exports',
    summary: "Export a table, or the rows that meet a filter; the job's result has a signed link",
    access: readableTable,
    audit: 'export',
    tokens: 'readOnly',
    rate: 'work',
    body: exportRequestSchema,
    detail: ({ format }) => format,
    reply: startedJobSchema,
    handle: ({ api, viewer, subject, body }) => startExport(api, viewer.id, subject, body),
  }),
  route({
    method: 'delete',
    path: '/api/tables/{id}',
    summary: 'Delete a table with its history',
    access: writableTable,
    audit: 'delete',
    reply: deletedSchema,
    handle: ({ api, subject }) => deleteTable(api, subject.id).then(() => DELETED),
  }),
  route({
    method: 'post',
    path: '/api/tables/{id}/reimport',
    summary: "Import a table's original file again with other options, as a change that can be undone",
    access: writableFileTable,
    rate: 'work',
    body: importAgainSchema,
    reply: startedJobSchema,
    handle: ({ api, subject, body }) => startImportAgain(api, subject, body),
  }),
  route({
    method: 'post',
    path: '/api/tables/{id}/combinations',
    summary: 'Append the file of other tables, or replace the rows with it, as an upload would',
    access: writableFileTable,
    audit: 'upload',
    rate: 'upload',
    body: combinationSchema,
    reply: startedJobSchema,
    handle: ({ api, viewer, subject, body }) => startCombination(api, viewer, subject, body),
  }),
  route({
    method: 'get',
    path: '/api/tables/{id}/import-options',
    summary: "Read the options that a table's file was imported with",
    access: writableFileTable,
    reply: z.object({ options: importOptionsSchema }),
    handle: ({ api, subject }) => readImportOptions(api, subject),
  }),
  route({
    method: 'post',
    path: '/api/tables/{id}/import-previews',
    summary: "Show how other options would read the first rows of a table's file",
    access: writableFileTable,
    audit: null,
    rate: 'work',
    body: importPreviewRequestSchema,
    reply: startedJobSchema,
    handle: ({ api, subject, body }) => previewImportAgain(api, subject, body.options),
  }),
];
