import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Problem } from '../../../shared/contracts/profile.ts';
import type { RowPage, Table } from '../../../shared/contracts/tables.ts';
import { usePages } from '../api/use-pages.ts';
import { useStartPreview } from '../cleaning/use-preview.ts';
import { t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import type { TableProps } from '../tables/table-props.ts';
import { Button } from '../ui/button.tsx';
import { BODY_CELL, CellText, Headings, Scroller } from '../ui/cells.tsx';
import { Dialog, openDialog } from '../ui/dialog.tsx';
import { Failure } from '../ui/feedback.tsx';
import { MorePages } from '../ui/more-pages.tsx';

const SEVERITIES: Record<Problem['severity'], { label: string; colours: string }> = {
  high: { label: t('High', '严重'), colours: 'bg-bad-wash text-bad' },
  medium: { label: t('Medium', '中等'), colours: 'bg-warn-wash text-warn' },
  low: { label: t('Low', '轻微'), colours: 'bg-panel text-soft' },
};

/** No step can tell which of these rows are wanted. Each sentence says what to do. */
const UNFIXABLE = ['problem.doubtfulTotals', 'problem.leadingTotals', 'problem.blocks', 'problem.struckRows'];

export function ProblemItem({ problem, table, mayEdit: isEditor }: TableProps & { problem: Problem }): ReactNode {
  const { kind, column, severity, examples } = problem;
  const mayEdit = isEditor && !UNFIXABLE.includes(problem.key ?? '');
  const [, navigate] = useLocation();
  const preview = useStartPreview(table.id);
  // Only a person can say which spellings mean the same.
  const fix = (): void =>
    kind === 'nearDuplicates' ? navigate(`/tables/${table.id}/clean`) : preview.mutate({ kind, column });
  const isMasked = table.columns.some((one) => one.isMasked && one.name === column);
  const rows = column !== null && !isMasked && <ProblemRows {...{ table, problem, column }} />;
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1.5 px-3 py-2">
      <span className={`w-16 rounded py-0.5 text-center text-xs font-medium ${SEVERITIES[severity].colours}`}>
        {SEVERITIES[severity].label}
      </span>
      <span className="min-w-48 flex-1 break-words">{serverText(problem)}</span>
      <span className="flex max-w-full flex-wrap gap-1.5 empty:hidden">
        {examples.slice(0, 2).map((example) => (
          <code key={example} className="max-w-64 truncate rounded bg-panel px-1.5 py-0.5 text-xs">
            <CellText cell={example} showsSpaces />
          </code>
        ))}
      </span>
      <span className="ml-auto flex gap-1">
        {(rows || mayEdit) && (
          <Button look="quiet" disabled={preview.isPending} onClick={rows ? () => openDialog(rows) : fix}>
            {t('Show rows', '查看这些行')}
          </Button>
        )}
        {mayEdit && (
          <Button disabled={preview.isPending} onClick={fix}>
            {t('Fix', '修复')}
          </Button>
        )}
      </span>
      <div className="w-full empty:hidden">
        <Failure error={preview.error} />
      </div>
    </li>
  );
}

function ProblemRows({ table, problem, column }: { table: Table; problem: Problem; column: string }): ReactNode {
  const pages = usePages<RowPage>(
    `/tables/${table.id}/problem-rows?${new URLSearchParams({ kind: problem.kind, column })}`,
    50,
    table.revision,
  );
  // The column in question comes first.
  const columns = [...table.columns.entries()].sort(
    ([, a], [, b]) => Number(b.name === column) - Number(a.name === column),
  );
  return (
    <Dialog title={serverText(problem)} isWide>
      <Scroller label={t('Rows with this problem', '有这个问题的行')} className="max-h-[55dvh] rounded-lg border">
        <Headings labels={[t('Row', '行'), ...columns.map(([, { name }]) => name)]} />
        <tbody>
          {pages.data?.pages
            .flatMap(({ rows }) => rows)
            .map(({ id, cells }) => (
              <tr key={id}>
                <td className={`${BODY_CELL} text-soft tabular-nums`}>{id}</td>
                {columns.map(([index, { name }]) => (
                  <td key={name} className={`${BODY_CELL} ${name === column ? 'bg-warn-wash' : ''}`}>
                    <CellText cell={cells[index] ?? null} showsSpaces={name === column} />
                  </td>
                ))}
              </tr>
            ))}
        </tbody>
      </Scroller>
      <MorePages pages={pages} />
    </Dialog>
  );
}
