import Big from 'big.js';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Derived } from '../../../shared/contracts/derived.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { groupDigits } from '../../../shared/contracts/words/numbers.ts';
import { asSearch } from '../grid/use-row-query.ts';
import { t } from '../language/language.ts';
import { BODY_CELL, FIGURE_CELL, Headings, Scroller } from '../ui/cells.tsx';
import { formatNumber } from '../ui/format.ts';
import { useDefinition } from './use-definition.ts';

/** How a lookup's or a comparison's rows matched. Each way links to its rows. */
export function Tally({ table, derived: { tally } }: { table: Table; derived: Derived }): ReactNode {
  const { compare } = useDefinition(table).data ?? {};
  const { left, right } = compare?.amount ?? {};
  // Sums that are masked, or of several currencies, are not given, and are no zeros.
  const hasSums = tally.some(({ sums }) => sums.some(Boolean));
  const amounts =
    left && right && hasSums
      ? [`${left.table}.${left.column}`, `${right.table}.${right.column}`, t('Difference', '差额')]
      : [];
  const total = (place: number): string =>
    tally.reduce((sum, { sums }) => sum.plus(sums[place] ?? 0), new Big(0)).toFixed();
  const all = {
    match: t('In all', '合计'),
    rows: tally.reduce((sum, { rows }) => sum + rows, 0),
    sums: amounts.map((_, place) => total(place)),
  };
  const places = Math.max(0, ...tally.flatMap(({ sums }) => sums.map((sum) => sum?.split('.')[1]?.length ?? 0)));
  const label = t('How the rows matched', '匹配情况汇总');
  // Once the table has been cleaned, its first column may be another, and these counts are of the rows before that.
  const rowsThat = (value: string): string =>
    `/tables/${table.id}?${asSearch({ sort: undefined, filter: [{ column: table.columns[0]?.name ?? '', test: 'equals', value }] })}`;
  const isCleaned = table.canUndo;
  return (
    <Scroller label={label} className="max-w-3xl rounded-lg border">
      <Headings
        labels={[isCleaned ? t('Before cleaning', '清洗之前') : label, t('Rows', '行数'), ...amounts]}
        figuresFrom={1}
      />
      <tbody>
        {[...tally, all].map((line) => (
          <tr key={line.match} className="last:font-medium">
            <td className={BODY_CELL}>
              {line === all || isCleaned ? (
                line.match
              ) : (
                <Link href={rowsThat(line.match)} className="link">
                  {line.match}
                </Link>
              )}
            </td>
            <td className={FIGURE_CELL}>{formatNumber(line.rows)}</td>
            {amounts.map((name, place) => (
              <td key={name} className={FIGURE_CELL}>
                {groupDigits(new Big(line.sums[place] ?? 0).toFixed(places))}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Scroller>
  );
}
