import { Link2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { NewShare } from '../../../shared/contracts/shares.ts';
import { useAction, useEntry, useShares } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { Button, type Look } from '../ui/button.tsx';
import { Dialog, openDialog } from '../ui/dialog.tsx';
import { Failure, Loaded } from '../ui/feedback.tsx';
import { CopyField } from '../ui/fields.tsx';

export function ShareButton({ target, look }: { target: NewShare; look?: Look }): ReactNode {
  if (!useEntry().data?.sharing) return null;
  return (
    <Button look={look} onClick={() => openDialog(<ShareDialog target={target} />)}>
      <Link2 /> {t('Share', '分享')}
    </Button>
  );
}

function ShareDialog({ target }: { target: NewShare }): ReactNode {
  const change = useAction('/shares');
  return (
    <Dialog title={t('Share a read-only link', '分享只读链接')}>
      <p className="text-soft">
        {target.boardId
          ? t(
              'Anyone with the link sees these tiles, with the latest data, and can run nothing else.',
              '拿到链接的人可以看到这些卡片的最新数据，不能执行其他任何操作。',
            )
          : t(
              'Anyone with the link sees this answer, with its queries and their rows, and nothing else.',
              '拿到链接的人只能看到这个回答，以及它的查询和结果。',
            )}
      </p>
      <Loaded query={useShares()}>
        {({ shares }) => {
          const share = shares.find(({ boardId, turnId }) => boardId === target.boardId || turnId === target.turnId);
          return (
            <>
              {share && <CopyField label={t('Link', '链接')} value={share.url} />}
              <Button
                look={share ? 'plain' : 'primary'}
                onClick={() =>
                  change.isPending ||
                  change.mutate(share ? ['DELETE', `/shares/${share.id}`] : ['POST', '/shares', target])
                }
              >
                {share ? t('Revoke the link', '撤销链接') : t('Create a link', '创建链接')}
              </Button>
            </>
          );
        }}
      </Loaded>
      <Failure error={change.error} />
    </Dialog>
  );
}
