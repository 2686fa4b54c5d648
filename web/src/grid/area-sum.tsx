import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Sum, Table } from '../../../shared/contracts/tables.ts';
import { get } from '../api/http.ts';
import { useSettled } from '../api/use-settled.ts';
import { t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { useChanges } from './change-queue.ts';
import type { Area } from './moves.ts';
import { sumText } from './sum-text.ts';

/** The server adds, exactly, and over rows that the page has not read. A sum of another moment is never shown. */
export function AreaSum({ table, view, area }: { table: Table; view: string; area: Area }): ReactNode {
  const [{ waiting }] = useChanges(table);
  const columns = table.columns.slice(area.left, area.left + area.width);
  const [firstColumn, lastColumn] = [columns[0]?.name ?? '', columns.at(-1)?.name ?? ''];
  const path = `/tables/${table.id}/sum?offset=${area.top}&rows=${area.height}&${new URLSearchParams({ firstColumn, lastColumn })}&${view}`;
  const isCurrent = useSettled(path) === path && waiting.length === 0;
  const { data, error } = useQuery({
    queryKey: [path, table.revision],
    queryFn: () => get<Sum>(path),
    enabled: isCurrent,
    gcTime: 0,
  });
  return (
    <p role="status" className="max-w-md font-medium wrap-anywhere tabular-nums">
      {error ? serverText(error) : data && waiting.length === 0 ? sumText(data, columns) : t('Adding up…', '正在求和…')}
    </p>
  );
}
