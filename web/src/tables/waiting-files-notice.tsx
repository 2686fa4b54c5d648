import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import type { WaitingFiles } from '../../../shared/contracts/cleanings.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { useApi } from '../api/queries.ts';
import { previewPath } from '../cleaning/use-preview.ts';
import { t } from '../language/language.ts';
import { Notice } from '../ui/feedback.tsx';

/** A file that waits is in no answer yet, so every view of its table says so. */
export function WaitingFilesNotice({ table }: { table: Table }): ReactNode {
  const shown = useSearchParams()[0].get('preview');
  const waiting = useApi<WaitingFiles>(`/tables/${table.id}/waiting-files`).data?.cleanings.filter(
    ({ id }) => id !== shown,
  );
  if (!waiting?.length) return null;
  return (
    <Notice>
      <p className="flex flex-wrap gap-x-3">
        {t('Not in the table yet, and waiting for your review:', '以下文件尚未加入表中，等待你确认：')}
        {waiting.map(({ id, merge }) => (
          <Link key={id} href={previewPath(table.id, id)} className="link">
            {merge?.fileName}
          </Link>
        ))}
      </p>
    </Notice>
  );
}
