import type { ReactNode } from 'react';
import type { ConversationSummary } from '../../../shared/contracts/conversations.ts';
import { send } from '../api/http.ts';
import { refresh } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { Menu } from '../ui/menu.tsx';
import { deleteItem, renameItem } from '../ui/prompts.tsx';

export function ConversationMenu({
  conversation,
  onDeleted,
}: {
  conversation: ConversationSummary;
  onDeleted(): unknown;
}): ReactNode {
  const path = `/conversations/${conversation.id}`;
  const name = conversation.title ?? t('New conversation', '新对话');
  const rename = (title: string): Promise<void> =>
    send('PATCH', path, { title }).then(() => refresh(path, '/conversations'));
  return <Menu label={t('More', '更多')} items={[renameItem(name, rename), deleteItem(name, path, onDeleted)]} />;
}
