import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Sum, Table } from '../../../shared/contracts/tables.ts';
import { groupDigits } from '../../../shared/contracts/words/numbers.ts';
import { get } from '../api/http.ts';
import { useSettled } from '../api/use-settled.ts';
import { t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { count, formatNumber } from '../ui/format.ts';
import { useChanges } from './change-queue.ts';
import type { Area } from './moves.ts';

function sumText({ filled, numbers, sum }: Sum): string {
  const others = filled - numbers;
  if (sum === null)
    return t(`${count(filled, 'value')}, none stored as a number`, `${count(filled, 'value')}，都不是数字类型`);
  const rest =
    others > 0
      ? t(`, and ${formatNumber(others)} not stored as a number`, `，另有 ${formatNumber(others)} 个不是数字类型`)
      : '';
  return t(
    `Sum: ${groupDigits(sum)} (${count(numbers, 'value')}${rest})`,
    `求和：${groupDigits(sum)}（${count(numbers, 'value')}${rest}）`,
  );
}

/** The server adds, exactly, and over rows that the page has not read. A sum of another moment is never shown. */
export function AreaSum({ table, view, area }: { table: Table; view: string; area: Area }): ReactNode {
  const [{ waiting }] = useChanges(table);
  const [firstColumn = '', lastColumn = ''] = [area.left, area.left + area.width - 1].map(
    (index) => table.columns[index]?.name,
  );
  const path = `/tables/${table.id}/sum?offset=${area.top}&rows=${area.height}&${new URLSearchParams({ firstColumn, lastColumn })}&${view}`;
  const isCurrent = useSettled(path) === path && waiting.length === 0;
  const { data, error } = useQuery({
    queryKey: [path, table.revision],
    queryFn: () => get<Sum>(path),
    enabled: isCurrent,
    gcTime: 0,
  });
  return (
    <p role="status" className="font-medium tabular-nums">
      {error ? serverText(error) : data && waiting.length === 0 ? sumText(data) : t('Adding up…', '正在求和…')}
    </p>
  );
}
