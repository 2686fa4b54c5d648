import { Link2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { NewShare, Share } from '../../../shared/contracts/shares.ts';
import { useAction, useBoards, useEntry, useShares } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { Button, type Look } from '../ui/button.tsx';
import { Dialog, openDialog } from '../ui/dialog.tsx';
import { Failure, Loaded } from '../ui/feedback.tsx';
import { CopyField, SelectField } from '../ui/fields.tsx';
import { formatTime } from '../ui/format.ts';

export function ShareButton({ target, look }: { target: NewShare; look?: Look }): ReactNode {
  if (!useEntry().data?.sharing) return null;
  return (
    <Button look={look} onClick={() => openDialog(<ShareDialog target={target} />)}>
      <Link2 /> {t('Share', '分享')}
    </Button>
  );
}

export const untilText = ({ expiresAt }: Share): string =>
  expiresAt ? t(`Until ${formatTime(expiresAt)}`, `有效期至 ${formatTime(expiresAt)}`) : '';

const WHAT_IS_SEEN = {
  board: t(
    'Anyone with the link sees these tiles, with the latest data, and can run nothing else.',
    '拿到链接的人可以看到这些卡片的最新数据，不能执行其他任何操作。',
  ),
  snapshot: t('Anyone with the link sees this snapshot, and nothing else.', '拿到链接的人只能看到这份快照。'),
  answer: t(
    'Anyone with the link sees this answer, with its queries and their rows, and nothing else.',
    '拿到链接的人只能看到这个回答，以及它的查询和结果。',
  ),
};

function ShareDialog({ target }: { target: NewShare }): ReactNode {
  const change = useAction('/shares');
  const isSnapshot = useBoards().data?.boards.some(({ id, frozenAt }) => id === target.boardId && frozenAt);
  const [days, setDays] = useState('');
  const expiry = (): string | null => (days ? new Date(Date.now() + Number(days) * 86_400_000).toISOString() : null);
  return (
    <Dialog title={t('Share a read-only link', '分享只读链接')}>
      <p className="text-soft">
        {WHAT_IS_SEEN[isSnapshot ? 'snapshot' : target.boardId ? 'board' : 'answer']}
        {t(' Masked columns stay masked.', '已脱敏的列仍然保持脱敏。')}
      </p>
      <Loaded query={useShares()}>
        {({ shares }) => {
          const share = shares.find(({ boardId, turnId }) => boardId === target.boardId || turnId === target.turnId);
          return (
            <>
              {share ? (
                <CopyField label={t('Link', '链接')} value={share.url} />
              ) : (
                <SelectField
                  label={t('It works', '有效期')}
                  value={days}
                  onChange={({ target }) => setDays(target.value)}
                  options={[
                    ['', t('Until it is revoked', '直到撤销')],
                    ['1', t('For a day', '1 天')],
                    ['7', t('For a week', '7 天')],
                    ['30', t('For 30 days', '30 天')],
                  ]}
                />
              )}
              {share?.expiresAt && <p className="text-soft">{untilText(share)}</p>}
              <Button
                look={share ? 'plain' : 'primary'}
                onClick={() =>
                  change.isPending ||
                  change.mutate(
                    share ? ['DELETE', `/shares/${share.id}`] : ['POST', '/shares', { ...target, expiresAt: expiry() }],
                  )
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
