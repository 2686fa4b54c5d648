import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Cleaning, DiffPage } from '../../../shared/contracts/cleanings.ts';
import type { Dependents } from '../../../shared/contracts/derived.ts';
import { get } from '../api/http.ts';
import { useApi } from '../api/queries.ts';
import { COLON, t } from '../language/language.ts';
import { Failure, Notice, Working } from '../ui/feedback.tsx';

const KINDS: Record<Dependents['dependents'][number]['kind'], string> = {
  table: t('Table', '表'),
  tile: t('Tile', '看板卡片'),
  metric: t('Metric', '指标'),
  question: t('Verified question', '已核实的问题'),
  relationship: t('Relationship', '表间关联'),
};

/** What would break without a table, or without some of its columns. */
export function DependentsNotice({ tableId, columns = [] }: { tableId: string; columns?: string[] }): ReactNode {
  const path = `/tables/${tableId}/dependents?${new URLSearchParams({ columns: columns.join() })}`;
  const { data, error } = useQuery({ queryKey: [path], queryFn: () => get<Dependents>(path), gcTime: 0 });
  if (!data)
    return error ? (
      <Failure error={error} />
    ) : (
      <Working>{t('Looking for what uses it…', '正在检查哪些内容用到了它…')}</Working>
    );
  return (
    data.dependents.length > 0 && (
      <Notice tone="warn">
        <p>
          {columns.length > 0
            ? t(
                `These would stop working without ${columns.join(', ')}:`,
                `删除 ${columns.join('、')} 之后，以下内容将无法使用：`,
              )
            : t('These would stop working without it:', '删除之后，以下内容将无法使用：')}
        </p>
        <ul className="list-disc pl-5">
          {data.dependents.map(({ kind, name }, index) => (
            <li key={index}>{`${KINDS[kind]}${COLON}${name}`}</li>
          ))}
        </ul>
      </Notice>
    )
  );
}

export function LostColumnsNotice({ cleaning: { id, tableId } }: { cleaning: Cleaning }): ReactNode {
  const columns = useApi<DiffPage>(`/cleanings/${id}/diff?limit=1`).data?.columns ?? [];
  const lost = columns.flatMap(({ before, after }) => (before !== null && after === null ? before : []));
  return lost.length > 0 && <DependentsNotice tableId={tableId} columns={lost} />;
}
