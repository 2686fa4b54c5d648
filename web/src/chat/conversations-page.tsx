import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { refresh, sourceName, useConversations, useSources } from '../api/queries.ts';
import { useSettled } from '../api/use-settled.ts';
import { t } from '../language/language.ts';
import { Loaded } from '../ui/feedback.tsx';
import { TextField } from '../ui/fields.tsx';
import { Body, List, ListItem, Page } from '../ui/page.tsx';
import { ConversationMenu } from './conversation-menu.tsx';

export default function ConversationsPage(): ReactNode {
  const [params, setParams] = useSearchParams();
  const search = useSettled(params.get('search') ?? '');
  const names = new Map(useSources().data?.sources.map((source) => [source.id, sourceName(source)]));
  const label = t('Search titles and questions', '搜索标题和问题');
  return (
    <Page title={t('Conversations', '全部对话')}>
      <Body>
        <TextField
          type="search"
          label={label}
          hidesLabel
          placeholder={label}
          maxLength={200}
          defaultValue={search}
          onChange={({ target }) => setParams({ search: target.value }, { replace: true })}
        />
        <Loaded query={useConversations(search)}>
          {({ conversations }) => (
            <List
              empty={
                search
                  ? t('Nothing matches.', '没有匹配的对话。')
                  : t('Ask a question, and it will be kept here.', '提出的问题都会保存在这里。')
              }
            >
              {conversations
                .filter(({ title }) => title)
                .map((one) => (
                  <ListItem
                    key={one.id}
                    href={`/conversations/${one.id}`}
                    title={one.title}
                    detail={names.get(one.sourceId)}
                  >
                    <ConversationMenu conversation={one} onDeleted={() => refresh('/conversations')} />
                  </ListItem>
                ))}
            </List>
          )}
        </Loaded>
      </Body>
    </Page>
  );
}
