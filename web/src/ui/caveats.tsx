import { useQueries } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Caveat } from '../../../shared/contracts/caveats.ts';
import { rankedCaveats } from '../../../shared/contracts/caveats.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import { get } from '../api/http.ts';
import { canEdit, useAction } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { closeDialog } from './dialog.tsx';
import { Failure, Notice } from './feedback.tsx';
import { FirstFew } from './first-few.tsx';

/** Each once, the worst first. A stored answer still has those that its owner has accepted since. */
export function Caveats({ caveats }: { caveats: Caveat[] }): ReactNode {
  const paths = [...new Set(caveats.flatMap(({ sourceId }) => (sourceId ? `/sources/${sourceId}` : [])))];
  const sources = useQueries({
    queries: paths.map((path) => ({ queryKey: [path], queryFn: () => get<Source>(path) })),
  });
  const accept = useAction(...paths);
  const open = rankedCaveats(
    caveats,
    sources.flatMap(({ data }) => data?.acceptedCaveats ?? []),
  );
  const mayAccept = (sourceId: string | undefined): boolean =>
    sources.some(({ data }) => data && data.id === sourceId && canEdit(data));
  if (open.length === 0) return null;
  return (
    <Notice tone="warn">
      <FirstFew>
        {open.map(({ kind, id, sourceId, tableId, ...said }) => (
          <p key={said.message}>
            {serverText(said)}{' '}
            {tableId && (
              <Link
                href={`/tables/${tableId}/${kind === 'dirty' ? 'clean' : 'profile'}`}
                onClick={closeDialog}
                className="link mr-1 whitespace-nowrap"
              >
                {kind === 'dirty' ? t('Clean it', '去清洗') : t('Check it', '去检查')}
              </Link>
            )}{' '}
            {id && mayAccept(sourceId) && (
              <button
                type="button"
                className="link"
                disabled={accept.isPending}
                title={t('Do not say this again until its numbers change', '在数字变化之前不再提示')}
                onClick={() =>
                  accept.mutate(['POST', `/sources/${sourceId}/accepted-caveats`, { id, message: serverText(said) }])
                }
              >
                {t('Accept', '接受')}
              </button>
            )}
          </p>
        ))}
      </FirstFew>
      <Failure error={accept.error} />
    </Notice>
  );
}
