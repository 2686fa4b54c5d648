import type { ReactNode } from 'react';
import type { QueryResult } from '../../../shared/contracts/queries.ts';
import { alignment, BODY_CELL, CellText, HEAD_CELL, Scroller } from './cells.tsx';
import { groupDigits } from './format.ts';

interface ResultTableProps {
  result: Pick<QueryResult, 'columns' | 'rows'>;
  pointedAt?: { row: number; column: string };
  className?: string;
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'center', behavior: 'smooth' });
}

export function ResultTable({ result: { columns, rows }, pointedAt, className }: ResultTableProps): ReactNode {
  return (
    <Scroller label="Result" className={className}>
      <thead>
        <tr>
          {columns.map(({ name, type }, index) => (
            <th key={index} className={`${HEAD_CELL} ${alignment(type)}`}>
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {columns.map(({ name, type }, index) => {
              const cell = cells[index] ?? null;
              const isPointedAt = pointedAt?.row === row && pointedAt.column === name;
              // Four digits stay as they are, since they may be a year.
              const isGrouped = cell !== null && type === 'decimal' && cell.length > 4;
              return (
                <td
                  key={index}
                  ref={isPointedAt ? reveal : undefined}
                  aria-current={isPointedAt || undefined}
                  className={`${BODY_CELL} ${alignment(type)} aria-[current]:bg-accent-wash aria-[current]:font-semibold`}
                >
                  <CellText cell={isGrouped ? groupDigits(cell) : cell} />
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </Scroller>
  );
}
