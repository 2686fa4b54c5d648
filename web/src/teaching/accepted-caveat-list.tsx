import type { ReactNode } from 'react';
import type { Source } from '../../../shared/contracts/sources.ts';
import { useAction } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { Failure } from '../ui/feedback.tsx';
import { List, ListItem, Section } from '../ui/page.tsx';

export function AcceptedCaveatList({ source: { id, acceptedCaveats } }: { source: Source }): ReactNode {
  const reopen = useAction(`/sources/${id}`);
  if (acceptedCaveats.length === 0) return null;
  return (
    <Section
      title={t('Accepted caveats', '已接受的提示')}
      hint={t(
        'Answers and boards leave these out until their numbers change.',
        '在数字变化之前，回答和看板不再显示这些提示。',
      )}
    >
      <Failure error={reopen.error} />
      <List>
        {acceptedCaveats.map((caveat) => (
          <ListItem key={caveat.id} title={caveat.message}>
            <Button
              look="quiet"
              onClick={() => reopen.mutate(['DELETE', `/sources/${id}/accepted-caveats/${caveat.id}`])}
            >
              {t('Warn again', '恢复提示')}
            </Button>
          </ListItem>
        ))}
      </List>
    </Section>
  );
}
