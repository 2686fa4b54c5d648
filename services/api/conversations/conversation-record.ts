import type { ConversationSummary } from '../../../shared/contracts/conversations.ts';
import { notFound } from '../../../shared/contracts/errors.ts';
import { allRows, type Queryable } from '../../../shared/db/pool.ts';

export type ConversationRecord = ConversationSummary;

const SELECT = 'SELECT id, source_id AS "sourceId", title FROM conversations';
const MAX_LISTED = 500;

export async function loadConversation(db: Queryable, id: string): Promise<ConversationRecord> {
  const [conversation] = await allRows<ConversationRecord>(db, `${SELECT} WHERE id = $1`, [id]);
  if (!conversation) throw notFound('conversation');
  return conversation;
}

export function listConversations(db: Queryable, ownerId: string): Promise<ConversationRecord[]> {
  return allRows(db, `${SELECT} WHERE owner_id = $1 ORDER BY updated_at DESC LIMIT ${MAX_LISTED}`, [ownerId]);
}
