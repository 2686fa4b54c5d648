// Someone else's thing is refused in the very words used for one that does not exist.
import { z } from 'zod';
import { loadSource, type SourceRecord } from '../../../shared/accounts/sources.ts';
import { AppError, notFound } from '../../../shared/contracts/errors.ts';
import { type Database, firstRow } from '../../../shared/db/pool.ts';
import { type CleaningRecord, loadCleaning } from '../../../shared/recipes/cleaning-record.ts';
import { loadTable, type TableRecord } from '../../../shared/tables/table-record.ts';
import { type ConversationRecord, loadConversation } from '../conversations/conversation-record.ts';
import type { Access } from '../http/route.ts';

const OWNER_QUERIES = {
  source: 'SELECT owner_id FROM sources WHERE id = $1',
  table: 'SELECT s.owner_id FROM tables t JOIN sources s ON s.id = t.source_id WHERE t.id = $1',
  job: 'SELECT s.owner_id FROM jobs j JOIN sources s ON s.id = j.source_id WHERE j.id = $1',
  cleaning: `SELECT s.owner_id FROM cleanings c JOIN tables t ON t.id = c.table_id
             JOIN sources s ON s.id = t.source_id WHERE c.id = $1`,
  recipe: 'SELECT owner_id FROM recipes WHERE id = $1',
  conversation: 'SELECT owner_id FROM conversations WHERE id = $1',
};

function access<Subject>(
  kind: keyof typeof OWNER_QUERIES,
  intent: 'read' | 'write',
  load: (db: Database, id: string) => Promise<Subject>,
): Access<Subject> {
  return async (db, viewer, id) => {
    const isId = z.guid().safeParse(id).success;
    const owner = isId
      ? (await firstRow<{ owner_id: string | null }>(db, OWNER_QUERIES[kind], [id]))?.owner_id
      : undefined;
    if (owner === null && intent === 'write') {
      throw new AppError(
        'READ_ONLY',
        'The demo is shared by everyone, and cannot be changed. Upload a file of your own.',
      );
    }
    if (owner !== null && owner !== viewer.id) throw notFound(kind);
    return load(db, id);
  };
}

export const anyViewer: Access<undefined> = async () => undefined;
export const readableSource: Access<SourceRecord> = access('source', 'read', loadSource);
export const ownSource: Access<SourceRecord> = access('source', 'write', loadSource);
export const readableTable: Access<TableRecord> = access('table', 'read', loadTable);
export const ownTable: Access<TableRecord> = access('table', 'write', loadTable);
export const ownCleaning: Access<CleaningRecord> = access('cleaning', 'write', loadCleaning);
export const ownConversation: Access<ConversationRecord> = access('conversation', 'write', loadConversation);
export const ownRecipe: Access<string> = access('recipe', 'write', async (_db, id) => id);
export const ownJob: Access<string> = access('job', 'write', async (_db, id) => id);
/** An export of the demo belongs to no one, and holds nothing that is not open to everyone. */
export const readableJob: Access<string> = access('job', 'read', async (_db, id) => id);
