import type { ReactNode } from 'react';
import type { DiffPage, Removal } from '../../../shared/contracts/cleanings.ts';
import { usePages } from '../api/use-pages.ts';
import { t } from '../language/language.ts';
import { BODY_CELL, CellText, Headings, Scroller } from '../ui/cells.tsx';
import { Empty } from '../ui/feedback.tsx';
import { MorePages } from '../ui/more-pages.tsx';

type DiffRow = DiffPage['rows'][number];

const LEADING_COLUMNS = 3;
const REASONS: Record<Removal['reason'], (twin: string | null) => string> = {
  total: () => t('Removed: a total', '删除：合计行'),
  duplicate: (twin) => t(`Removed: repeats row ${twin}`, `删除：与第 ${twin} 行重复`),
  missing: () => t('Removed: has empty cells', '删除：有空值'),
  pivoted: (twin) => t(`Joined to row ${twin}`, `并入第 ${twin} 行`),
  condition: () => t('Removed: matches the condition', '删除：符合条件'),
};

export function DiffTable({ cleaningId, version }: { cleaningId: string; version: unknown }): ReactNode {
  const pages = usePages<DiffPage>(`/cleanings/${cleaningId}/diff`, 50, version);
  const { data } = pages;
  if (!data) return <MorePages pages={pages} />;
  const rows = data.pages.flatMap((page) => page.rows);
  if (rows.length === 0) return <Empty>{t('No cell changes.', '没有单元格发生变化。')}</Empty>;

  // The first few columns say which row it is. The rest are worth the room if they change, or go with their row.
  const columns = (data.pages[0]?.columns ?? [])
    .map(({ before, after }, index) => ({ name: after ?? before, index }))
    .filter(
      ({ index }) =>
        index < LEADING_COLUMNS || rows.some(({ before, after }) => !after || before?.[index] !== after[index]),
    );
  return (
    <>
      <Scroller label={t('Changed rows', '有变化的行')} className="max-h-96 rounded-lg border">
        <Headings labels={[t('Row', '行'), ...columns.map(({ name }) => name ?? '')]} />
        <tbody>
          {rows.map((row) => (
            <tr key={row.id} className={row.after ? '' : 'bg-bad-wash text-bad'}>
              <td className={`${BODY_CELL} tabular-nums`}>
                {row.id}{' '}
                {row.removal && <span className="text-xs">{REASONS[row.removal.reason](row.removal.duplicateOf)}</span>}
              </td>
              {columns.map(({ index }) => (
                <td key={index} className={BODY_CELL}>
                  <Change row={row} index={index} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Scroller>
      <MorePages pages={pages} />
    </>
  );
}

function Change({ row: { before, after }, index }: { row: DiffRow; index: number }): ReactNode {
  const [was, is] = [before?.[index] ?? null, after?.[index] ?? null];
  if (!after || was === is) return <CellText cell={was} />;
  return (
    <>
      {before && (
        <del className="mr-0.5 rounded bg-bad-wash px-1 text-bad no-underline">
          <CellText cell={was} showsSpaces />
        </del>
      )}
      <ins className="before:mr-1 before:content-['→'] rounded bg-accent-wash px-1 text-accent no-underline">
        <CellText cell={is} showsSpaces />
      </ins>
    </>
  );
}
