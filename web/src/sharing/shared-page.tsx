import { Printer } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { CellPlace } from '../../../shared/contracts/figures.ts';
import type { Shared } from '../../../shared/contracts/shares.ts';
import { useApi } from '../api/queries.ts';
import { BoardBody, boardDetail } from '../boards/board-body.tsx';
import { PRINT_ITEM } from '../boards/print-board.ts';
import { TurnView } from '../chat/turn-view.tsx';
import { t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { Empty, Loaded } from '../ui/feedback.tsx';
import { Body, Page } from '../ui/page.tsx';

export default function SharedPage({ secret }: { secret: string }): ReactNode {
  const path = `/shared/${encodeURIComponent(secret)}`;
  const query = useApi<Shared>(path);
  const [pointedAt, onPoint] = useState<CellPlace[]>([]);
  if (query.error instanceof AppError && query.error.code === 'NOT_FOUND') {
    return (
      <Page title={t('This link no longer works', '这个链接已失效')}>
        <Body>
          <Empty>
            {t(
              'It has run out or been revoked, or was not copied whole. Ask its owner for a new one.',
              '链接已过期或被撤销，或者复制得不完整。请向分享者索取新的链接。',
            )}
          </Empty>
        </Body>
      </Page>
    );
  }
  return (
    <Loaded query={query}>
      {(shared) => (
        <Page
          title={shared.title}
          detail={boardDetail(shared.kind === 'board' ? shared : {}, t('Shared, read-only', '只读分享'))}
          actions={
            shared.kind === 'board' && (
              <Button onClick={PRINT_ITEM.run}>
                <Printer /> {PRINT_ITEM.label}
              </Button>
            )
          }
        >
          <Body isWide={shared.kind === 'board'}>
            {shared.kind === 'board' ? (
              <BoardBody board={shared} path={path} empty={t('This board has no tiles.', '这个看板没有卡片。')} />
            ) : (
              <TurnView
                turn={{ question: shared.title, events: shared.events, isRunning: false }}
                {...{ path, pointedAt, onPoint }}
              />
            )}
          </Body>
        </Page>
      )}
    </Loaded>
  );
}
