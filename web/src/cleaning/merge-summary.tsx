import type { ReactNode } from 'react';
import type { MergeReport, MergeSummary } from '../../../shared/contracts/cleanings.ts';
import { groupDigits } from '../../../shared/contracts/words/numbers.ts';
import { listed, t } from '../language/language.ts';
import { BODY_CELL, FIGURE_CELL, Headings, Scroller, TYPE_NAMES } from '../ui/cells.tsx';
import { formatNumber } from '../ui/format.ts';
import { shownCell } from '../ui/shown.ts';

type Span = NonNullable<MergeSummary['period']>['added'];

function spanText({ min, max }: Span): string {
  const ends = [min, max].map((end) => shownCell(end, { type: 'timestamp' }));
  return [...new Set(ends)].join(t(' to ', ' 至 '));
}

/** What someone would check by hand after adding a file: do the rows and the sums add up, and is it the right month? */
export function MergeSummaryView({ merge: { mode, summary } }: { merge: MergeReport }): ReactNode {
  if (!summary) return null;
  const { rows, sums, period, newValues } = summary;
  const lines = [
    { name: t('Rows', '行数'), before: String(rows.before), added: String(rows.added), after: String(rows.after) },
    ...sums.map(({ column, unit, ...figures }) => ({
      name: t(`Sum of ${column}`, `${column} 合计`) + (unit ? ` (${unit})` : ''),
      ...figures,
    })),
  ];
  const headings = { before: t('Before', '之前'), added: t('Added', '新增'), after: t('After', '之后') };
  const shown = mode === 'append' ? (['before', 'added', 'after'] as const) : (['before', 'after'] as const);
  const label = t('Rows and sums', '行数与合计');

  return (
    <div className="space-y-2">
      <Scroller label={label} className="max-h-72 rounded-lg border">
        <Headings labels={[label, ...shown.map((side) => headings[side])]} figuresFrom={1} />
        <tbody>
          {lines.map((line) => (
            <tr key={line.name}>
              <td className={`${BODY_CELL} font-medium break-keep whitespace-normal`}>{line.name}</td>
              {shown.map((side) => (
                <td key={side} className={FIGURE_CELL}>
                  {line[side] === null ? <span className="text-warn">{TYPE_NAMES.text}</span> : groupDigits(line[side])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Scroller>
      {period && (
        <p className="break-words text-soft">
          {t(
            `By ${period.column}, the file covers ${spanText(period.added)}.`,
            `按 ${period.column}，文件的期间是 ${spanText(period.added)}。`,
          )}{' '}
          {period.before &&
            t(`The table covered ${spanText(period.before)}.`, `表中原有的期间是 ${spanText(period.before)}。`)}
        </p>
      )}
      {newValues.map(({ column, count, values }) => (
        <p key={column} className="break-words text-soft">
          {t(`New in ${column}: `, `${column} 中的新值：`)}
          <span className="text-ink">{listed(values)}</span>
          {count > values.length &&
            t(` and ${formatNumber(count - values.length)} more`, ` 等 ${formatNumber(count)} 个`)}
        </p>
      ))}
    </div>
  );
}
