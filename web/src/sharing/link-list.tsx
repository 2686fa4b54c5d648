import type { ReactNode } from 'react';
import { useAction, useShares } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { Failure } from '../ui/feedback.tsx';
import { List, ListItem, Section } from '../ui/page.tsx';
import { untilText } from './share-button.tsx';

export function LinkList(): ReactNode {
  const shares = useShares().data?.shares ?? [];
  const revoke = useAction('/shares');
  if (shares.length === 0) return null;
  return (
    <Section
      title={t('Shared links', '分享链接')}
      hint={t('Anyone who has one of these can see what it shows.', '任何拿到链接的人都能查看其中的内容。')}
    >
      <List>
        {shares.map((share) => (
          <ListItem
            key={share.id}
            title={share.title}
            href={new URL(share.url).pathname}
            detail={[share.boardId ? t('Board', '看板') : t('Answer', '回答'), untilText(share)]
              .filter(Boolean)
              .join(' · ')}
          >
            <Button onClick={() => revoke.mutate(['DELETE', `/shares/${share.id}`])}>{t('Revoke', '撤销')}</Button>
          </ListItem>
        ))}
      </List>
      <Failure error={revoke.error} />
    </Section>
  );
}
