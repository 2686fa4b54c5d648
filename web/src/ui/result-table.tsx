import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatsOf } from '../../../shared/contracts/format.ts';
import type { ColumnHeading, QueryResult } from '../../../shared/contracts/queries.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { t } from '../language/language.ts';
import { alignment, BODY_CELL, CellText, HEAD_CELL, Scroller } from './cells.tsx';
import { Notice } from './feedback.tsx';
import { count } from './format.ts';
import { headingText, shownCell } from './shown.ts';
import { ariaSort, nextSort, type Sort, sortedOrder } from './sorting.ts';

interface ResultTableProps {
  result: Pick<QueryResult, 'columns' | 'rows' | 'truncated'>;
  /** Applied after the sort, so that the top row is the top of them all. */
  maxRows?: number;
  /** The first of these is scrolled to. */
  pointedAt?: { row: number; column: string }[];
  className?: string;
  /** For a plan's result. */
  headings?: ColumnHeading[];
  /** Makes each measure's cell a button. */
  onPick?(row: Cell[], column: number): void;
  /** For a holder that has only the first rows, and must fetch the rest for the order to be true. */
  onSort?(): void;
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'center', behavior: 'smooth' });
}

export function rowsText(rowCount: number, truncated: boolean): string {
  return count(rowCount, 'row') + (truncated ? t(', cut short: there are more', '，已截断，实际还有更多') : '');
}

export function SortArrow({ direction }: { direction: Sort<unknown>['direction'] | undefined }): ReactNode {
  const Arrow = direction === 'asc' ? ArrowUp : ArrowDown;
  return direction && <Arrow className="inline size-3.5 shrink-0 text-accent" />;
}

export function ResultTable({
  result,
  maxRows,
  pointedAt,
  className,
  headings,
  onPick,
  onSort,
}: ResultTableProps): ReactNode {
  const { columns, rows, truncated } = result;
  const formats = formatsOf(columns, headings);
  const [sort, setSort] = useState<Sort<number>>();
  const table = (
    <Scroller label={t('Result', '查询结果')} className={className}>
      <thead>
        <tr>
          {columns.map(({ name, type }, index) => (
            <th key={index} aria-sort={ariaSort(sort, index)} className={`${HEAD_CELL} ${alignment(type)}`}>
              <button
                type="button"
                onClick={() => {
                  setSort(nextSort(sort, index));
                  onSort?.();
                }}
              >
                {headingText(headings?.[index]) || name}{' '}
                <SortArrow direction={sort?.by === index ? sort.direction : undefined} />
              </button>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {sortedOrder(result, sort)
          .slice(0, maxRows)
          .map((row) => (
            <tr key={row}>
              {columns.map(({ name, type }, index) => {
                const cell = rows[row]?.[index] ?? null;
                const pointed = pointedAt?.findIndex((one) => one.row === row && one.column === name) ?? -1;
                const heading = headings?.[index];
                const shown = shownCell(cell, formats[index]);
                const text = <CellText cell={shown} />;
                return (
                  <td
                    key={index}
                    ref={pointed === 0 ? reveal : undefined}
                    title={(shown !== cell && cell) || undefined}
                    aria-current={pointed >= 0 || undefined}
                    className={`${BODY_CELL} ${alignment(type)} aria-[current]:bg-accent-wash aria-[current]:font-semibold`}
                  >
                    {onPick && heading?.style ? (
                      <button
                        type="button"
                        className="underline decoration-soft decoration-dotted underline-offset-4 hover:text-accent"
                        onClick={() => onPick(rows[row] ?? [], index)}
                      >
                        {text}
                      </button>
                    ) : (
                      text
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
      </tbody>
    </Scroller>
  );
  return (
    <>
      {table}
      {sort && truncated && (
        <Notice tone="warn">
          {t(
            `Only the first ${count(rows.length, 'row')} are sorted. The largest and the smallest may be among the rest.`,
            `只对前 ${count(rows.length, 'row')}排了序，最大值和最小值可能在其余的行中。`,
          )}
        </Notice>
      )}
    </>
  );
}
