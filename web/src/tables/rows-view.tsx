import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { Link } from 'wouter';
import type { RowPage, Table } from '../../../shared/contracts/tables.ts';
import { counted } from '../../../shared/contracts/text.ts';
import { useProfile } from '../api/queries.ts';
import { usePages } from '../api/use-pages.ts';
import { alignment, BODY_CELL, CellText, HEAD_CELL, Scroller, TypeBadge } from '../ui/cells.tsx';
import { Failure, Notice } from '../ui/feedback.tsx';

const ROW_HEIGHT = 32;
const PAGE_ROWS = 200;

export function RowsView({ table }: { table: Table }): ReactNode {
  const { data, error, hasNextPage, isFetching, fetchNextPage } = usePages<RowPage>(
    `/tables/${table.id}/rows`,
    PAGE_ROWS,
    table.revision,
  );
  const rows = useMemo(() => data?.pages.flatMap((page) => page.rows) ?? [], [data]);
  const scroller = useRef<HTMLElement>(null);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 20,
  });
  const shown = virtual.getVirtualItems();
  const isNearEnd = (shown.at(-1)?.index ?? 0) > rows.length - PAGE_ROWS / 2;
  useEffect(() => {
    if (isNearEnd && hasNextPage && !isFetching && !error) void fetchNextPage();
  }, [isNearEnd, hasNextPage, isFetching, error, fetchNextPage]);

  const problems = useProfile(table).data?.problems.filter(({ severity }) => severity !== 'low').length ?? 0;
  return (
    <>
      {(problems > 0 || error) && (
        <div className="border-b p-3 sm:px-6">
          <Failure error={error} />
          {problems > 0 && (
            <Notice tone="warn">
              This table has {counted(problems, 'problem')} that could change an answer.{' '}
              <Link href={`/tables/${table.id}/profile`} className="font-medium underline">
                See what is wrong
              </Link>
            </Notice>
          )}
        </div>
      )}
      <Scroller ref={scroller} label="Rows" className="min-h-0 flex-1">
        <thead>
          <tr>
            <th className={`${HEAD_CELL} w-12 text-right text-soft`}>#</th>
            {table.columns.map(({ name, header, type }) => (
              <th key={name} title={`In SQL: ${name}`} className={`${HEAD_CELL} ${alignment(type)}`}>
                {header ?? name} <TypeBadge type={type} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr style={{ height: shown[0]?.start ?? 0 }} />
          {shown.map(({ index }) => (
            <tr key={rows[index]?.id} style={{ height: ROW_HEIGHT }} className="hover:bg-panel">
              <td className={`${BODY_CELL} text-right text-soft tabular-nums`}>{rows[index]?.id}</td>
              {table.columns.map(({ name, type }, column) => (
                <td key={name} className={`${BODY_CELL} ${alignment(type)}`}>
                  <CellText cell={rows[index]?.cells[column] ?? null} />
                </td>
              ))}
            </tr>
          ))}
          <tr style={{ height: virtual.getTotalSize() - (shown.at(-1)?.end ?? 0) }} />
        </tbody>
      </Scroller>
    </>
  );
}
