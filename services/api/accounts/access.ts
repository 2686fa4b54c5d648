// Someone else's thing is refused in the very words used for one that does not exist.
import { z } from 'zod';
import { loadSource, type SourceRecord } from '../../../shared/accounts/sources.ts';
import { AppError, notFound } from '../../../shared/contracts/errors.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { type Database, firstRow, prepared } from '../../../shared/db/pool.ts';
import { type CleaningRecord, loadCleaning } from '../../../shared/recipes/cleaning-record.ts';
import { loadTable, type TableRecord } from '../../../shared/tables/table-record.ts';
import { type ConversationRecord, loadConversation } from '../conversations/conversation-record.ts';
import type { Access } from '../http/route.ts';

const OF_SOURCE = 'SELECT s.owner_id, s.id AS source_id FROM sources s';

/** What has no source is out of reach for a token that is limited to one. */
const OWNER_QUERIES = {
  source: `${OF_SOURCE} WHERE s.id = $1`,
  table: `${OF_SOURCE} JOIN tables t ON t.source_id = s.id WHERE t.id = $1`,
  job: `${OF_SOURCE} JOIN jobs j ON j.source_id = s.id WHERE j.id = $1`,
  cleaning: `${OF_SOURCE} JOIN tables t ON t.source_id = s.id JOIN cleanings c ON c.table_id = t.id WHERE c.id = $1`,
  conversation: 'SELECT owner_id, source_id FROM conversations WHERE id = $1',
  answer: 'SELECT c.owner_id FROM turns t JOIN conversations c ON c.id = t.conversation_id WHERE t.id = $1',
  recipe: 'SELECT owner_id FROM recipes WHERE id = $1',
  board: 'SELECT owner_id FROM boards WHERE id = $1',
  link: 'SELECT owner_id FROM shares WHERE id = $1',
  token: 'SELECT owner_id FROM api_tokens WHERE id = $1',
};

interface Owner {
  /** Null for the demo. */
  owner_id: string | null;
  source_id?: string;
}

function access<Subject>(
  kind: keyof typeof OWNER_QUERIES,
  intent: 'read' | 'write',
  load: (db: Database, id: string) => Promise<Subject>,
): Access<Subject> {
  return async (db, viewer, id) => {
    const found = z.guid().safeParse(id).success
      ? await firstRow<Owner>(db, prepared(OWNER_QUERIES[kind]), [id])
      : undefined;
    const only = viewer.token?.sourceId;
    if (!found || (found.owner_id ?? viewer.id) !== viewer.id || (only && only !== found.source_id))
      throw notFound(kind);
    if (found.owner_id === null && intent === 'write') {
      throw new AppError('READ_ONLY', say('access.demo'));
    }
    return load(db, id);
  };
}

const itsId = async (_db: Database, id: string): Promise<string> => id;

/** For a route that reaches across sources. */
export const wholeAccount: Access<undefined> = async (_db, { token }) => {
  if (token?.sourceId) throw new AppError('FORBIDDEN', say('token.oneSource'));
};
/** Gives the one source that the viewer is limited to, if any. The route must keep to it. */
export const sourceLimit: Access<string | null> = async (_db, { token }) => token?.sourceId ?? null;

export const readableSource: Access<SourceRecord> = access('source', 'read', loadSource);
export const ownSource: Access<SourceRecord> = access('source', 'write', loadSource);
export const readableTable: Access<TableRecord> = access('table', 'read', loadTable);
/** For a route that reads the table in a snapshot of its own. */
export const readableTableId: Access<string> = access('table', 'read', itsId);
export const ownTable: Access<TableRecord> = access('table', 'write', loadTable);
/** One that is made from files, and so has rows of its own to change. */
export const ownFileTable: Access<TableRecord> = async (...asked) => {
  const table = await ownTable(...asked);
  if (table.derived) throw new AppError('UNSUPPORTED', say('derived.readOnly', { table: table.name }));
  return table;
};
export const ownDerivedTable: Access<TableRecord> = async (...asked) => {
  const table = await ownTable(...asked);
  if (!table.derived) throw new AppError('UNSUPPORTED', say('derived.not', { table: table.name }));
  return table;
};
export const ownCleaning: Access<CleaningRecord> = access('cleaning', 'write', loadCleaning);
export const ownConversation: Access<ConversationRecord> = access('conversation', 'write', loadConversation);
export const ownAnswer: Access<string> = access('answer', 'write', itsId);
export const ownRecipe: Access<string> = access('recipe', 'write', itsId);
export const ownBoard: Access<string> = access('board', 'write', itsId);
export const ownShare: Access<string> = access('link', 'write', itsId);
export const ownToken: Access<string> = access('token', 'write', itsId);
export const ownJob: Access<string> = access('job', 'write', itsId);
/** An export of the demo belongs to no one, and holds nothing that is not open to everyone. */
export const readableJob: Access<string> = access('job', 'read', itsId);
