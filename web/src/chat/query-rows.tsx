import { type ReactNode, useState } from 'react';
import type { ResultPreview } from '../../../shared/contracts/result-previews.ts';
import { canEdit, useStoredResult } from '../api/queries.ts';
import { PinButton } from '../boards/pin-button.tsx';
import { SaveTableButton } from '../derived/make-table.tsx';
import { ExploreLink } from '../explore/explore-link.tsx';
import { t } from '../language/language.ts';
import { SaveVerifiedButton } from '../teaching/save-verified.tsx';
import { Button } from '../ui/button.tsx';
import { DownloadRows } from '../ui/download-rows.tsx';
import { Failure } from '../ui/feedback.tsx';
import { saveResult } from '../ui/files.ts';
import { ReadingText } from '../ui/reading.tsx';
import { ResultTable, rowsText } from '../ui/result-table.tsx';
import { drillInto } from './plan-turns.ts';
import { toKeep } from './steps.ts';
import type { TurnProps } from './turn-props.ts';

export function QueryRows({
  preview,
  sql,
  path,
  pointedAt,
  owner,
  turn,
}: TurnProps & { preview: ResultPreview; sql: string }): ReactNode {
  const { resultId, rowCount, truncated, columns } = preview;
  const [wantsAll, setWantsAll] = useState(false);
  const cells = pointedAt.filter((cell) => cell.resultId === resultId);
  const needsAll = preview.rows.length < rowCount && (wantsAll || cells.some(({ row }) => row >= preview.rows.length));
  const whole = useStoredResult(path, resultId, needsAll);
  const { rows } = whole.data ?? preview;
  const query = owner?.queries.get(resultId);
  const kept = toKeep({ sql, plan: preview.headings && preview.plan });
  async function download(): Promise<void> {
    const { data } = await whole.refetch();
    if (data) await saveResult(turn.question, { columns, rows: data.rows });
  }
  return (
    <>
      <ResultTable
        result={{ columns, rows, truncated: truncated || rows.length < rowCount }}
        headings={preview.headings}
        onPick={drillInto(owner, preview)}
        pointedAt={cells}
        onSort={() => setWantsAll(true)}
        className="max-h-72 border-t"
      />
      <div className="relative -mt-px flex flex-wrap items-center justify-end border-t bg-page pr-1 pl-3 text-xs text-soft">
        {rowsText(rowCount, truncated)}
        {rows.length < rowCount && (
          <Button look="quiet" onClick={() => setWantsAll(true)}>
            {t('Show all', '显示全部')}
          </Button>
        )}
        <span className="flex-1" />
        {query && owner && canEdit(owner.source) && !turn.isRunning && (
          <SaveVerifiedButton source={owner.source} question={turn.question} query={query}>
            <ReadingText of={preview} />
          </SaveVerifiedButton>
        )}
        {owner && <SaveTableButton source={owner.source} name="" query={kept} />}
        <DownloadRows
          label={t('Download the rows as CSV', '下载为 CSV')}
          whole={truncated && owner && { sourceId: owner.source.id, query: kept }}
          saveShown={download}
        />
        {owner && preview.plan && <ExploreLink sourceId={owner.source.id} plan={preview.plan} />}
        {owner && (
          <PinButton
            tile={{
              sourceId: owner.source.id,
              ...kept,
              title: turn.question,
              chart: null,
            }}
          />
        )}
      </div>
      <Failure error={whole.error} />
    </>
  );
}
