import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ColumnImpact, Impact } from '../../../shared/contracts/cleanings.ts';
import { counted } from '../../../shared/contracts/text.ts';
import { BODY_CELL, HEAD_CELL, Scroller, TypeBadge } from '../ui/cells.tsx';
import { groupDigits } from '../ui/format.ts';
import { Section } from '../ui/page.tsx';

const isRetyped = ({ typeBefore, typeAfter }: ColumnImpact): boolean => typeBefore !== typeAfter;

export function hasEffect({ changedCells, removedRows, addedRows, columns }: Impact): boolean {
  return changedCells + removedRows + addedRows > 0 || columns.some(isRetyped);
}

export function impactSentence(impact: Impact): string {
  const { changedCells, removedRows, unresolvedCells, inputRows, columns } = impact;
  const left = unresolvedCells > 0 ? ` ${counted(unresolvedCells, 'value')} could not be read, and will be kept.` : '';
  if (!hasEffect(impact)) return `There is nothing to change.${left}`;
  const retyped = counted(columns.filter(isRetyped).length, 'column');
  return `This changes ${counted(changedCells, 'cell')} and the type of ${retyped}, and removes ${removedRows.toLocaleString()} of ${counted(inputRows, 'row')}.${left}`;
}

export function ColumnChanges({ impact }: { impact: Impact }): ReactNode {
  const columns = impact.columns.filter(
    (column) =>
      isRetyped(column) || column.changedCells + column.unresolvedCells > 0 || column.sumBefore !== column.sumAfter,
  );
  if (columns.length === 0) return null;
  const figure = `${BODY_CELL} text-right tabular-nums`;
  return (
    <Section title="Columns">
      <Scroller label="Changes by column" className="rounded-lg border">
        <thead>
          <tr>
            {['Column', 'Type'].map((label) => (
              <th key={label} className={`${HEAD_CELL} text-left`}>
                {label}
              </th>
            ))}
            {['Changed', 'Emptied', 'Sum before', 'Sum after'].map((label) => (
              <th key={label} className={`${HEAD_CELL} text-right`}>
                {label}
              </th>
            ))}
            <th className={`${HEAD_CELL} text-left`}>Could not be read</th>
          </tr>
        </thead>
        <tbody>
          {columns.map((column) => (
            <tr key={column.name}>
              <td className={`${BODY_CELL} font-medium`}>{column.name}</td>
              <td className={BODY_CELL}>
                {column.typeBefore && isRetyped(column) && (
                  <>
                    <TypeBadge type={column.typeBefore} /> <ArrowRight
                      aria-label="becomes"
                      className="inline size-3"
                    />{' '}
                  </>
                )}
                <TypeBadge type={column.typeAfter} />
              </td>
              <td className={figure}>{column.changedCells.toLocaleString()}</td>
              <td className={figure}>{column.newNulls.toLocaleString()}</td>
              <td className={figure}>{groupDigits(column.sumBefore ?? '')}</td>
              <td className={figure}>{groupDigits(column.sumAfter ?? '')}</td>
              <td className={`${BODY_CELL} text-warn`}>
                {column.unresolvedCells > 0 &&
                  `${column.unresolvedCells.toLocaleString()}: ${column.unresolvedExamples.join(', ')}`}
              </td>
            </tr>
          ))}
        </tbody>
      </Scroller>
    </Section>
  );
}
