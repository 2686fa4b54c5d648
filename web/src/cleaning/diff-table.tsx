import type { ReactNode } from 'react';
import type { DiffPage, Removal } from '../../../shared/contracts/cleanings.ts';
import { usePages } from '../api/use-pages.ts';
import { Button } from '../ui/button.tsx';
import { BODY_CELL, CellText, HEAD_CELL, Scroller } from '../ui/cells.tsx';
import { Failure, Working } from '../ui/feedback.tsx';

type DiffRow = DiffPage['rows'][number];

const LEADING_COLUMNS = 3;
const REASONS: Record<Removal['reason'], string> = {
  total: 'Removed: a total',
  duplicate: 'Removed: repeats row',
  missing: 'Removed: has empty cells',
  condition: 'Removed: matches the condition',
};

export function DiffTable({ cleaningId }: { cleaningId: string }): ReactNode {
  const { data, error, hasNextPage, isFetching, fetchNextPage } = usePages<DiffPage>(
    `/cleanings/${cleaningId}/diff`,
    50,
  );
  if (!data) return error ? <Failure error={error} /> : <Working />;
  const rows = data.pages.flatMap((page) => page.rows);
  if (rows.length === 0) return <p className="text-soft">No cell changes.</p>;

  // The first few columns say which row it is; of the rest, only those that change are worth the room.
  const columns = (data.pages[0]?.columns ?? [])
    .map(({ before, after }, index) => ({ name: after ?? before, index }))
    .filter(
      ({ index }) =>
        index < LEADING_COLUMNS || rows.some(({ before, after }) => after && before?.[index] !== after[index]),
    );
  return (
    <>
      <Scroller label="Changed rows" className="max-h-96 rounded-lg border">
        <thead>
          <tr>
            <th className={`${HEAD_CELL} text-left`}>Row</th>
            {columns.map(({ name, index }) => (
              <th key={index} className={`${HEAD_CELL} text-left`}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id} className={row.after ? '' : 'bg-bad-wash text-bad'}>
              <td className={`${BODY_CELL} tabular-nums`}>
                {row.id}{' '}
                {row.removal && (
                  <span className="text-xs">
                    {REASONS[row.removal.reason]} {row.removal.duplicateOf}
                  </span>
                )}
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
      <Failure error={error} />
      {hasNextPage && (
        <Button disabled={isFetching} onClick={() => fetchNextPage()}>
          Show more changes
        </Button>
      )}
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
