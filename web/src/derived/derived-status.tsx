import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Derived } from '../../../shared/contracts/derived.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { Notice, Working } from '../ui/feedback.tsx';
import { FirstFew } from '../ui/first-few.tsx';
import { formatTime } from '../ui/format.ts';

/** Above every view of a derived table: whether it is up to date, and what to read it with. */
export function DerivedStatus({ table, derived }: { table: Table; derived: Derived }): ReactNode {
  const { status, error, flaws, notes, madeAt } = derived;
  const doubts = [...flaws, ...notes];
  return (
    <>
      {status === 'stale' && (
        <Notice tone="warn">
          <Working>
            {t('Out of date: its inputs have changed. It is being refreshed…', '已过期：来源表有变动，正在刷新…')}
          </Working>
        </Notice>
      )}
      {status === 'failed' && error && (
        <Notice tone="bad">
          <p>
            {t(
              `The refresh failed, so these rows are from ${formatTime(madeAt)}. `,
              `刷新失败，下面是 ${formatTime(madeAt)} 的数据。`,
            )}
            {serverText(error)}{' '}
            <Link href={`/tables/${table.id}/details`} className="link">
              {t('See how it is made', '查看生成方式')}
            </Link>
          </p>
        </Notice>
      )}
      {doubts.length > 0 && (
        <Notice tone="warn">
          <FirstFew>
            {doubts.map((said) => (
              <p key={said.message}>{serverText(said)}</p>
            ))}
          </FirstFew>
        </Notice>
      )}
    </>
  );
}
