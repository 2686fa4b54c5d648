import { useQuery } from '@tanstack/react-query';
import { CircleQuestionMark, Split } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Plan } from '../../../shared/contracts/plans.ts';
import type { Answer, ColumnHeading } from '../../../shared/contracts/queries.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { post } from '../api/http.ts';
import { COLON, t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { Dialog, openDialog } from '../ui/dialog.tsx';
import { DownloadRows } from '../ui/download-rows.tsx';
import { Loaded } from '../ui/feedback.tsx';
import { saveResult } from '../ui/files.ts';
import { ResultTable, rowsText } from '../ui/result-table.tsx';
import { EMPTY_GROUP, headingText, shownCell } from '../ui/shown.ts';
import { brokenDown, changeAt } from './about-a-row.ts';
import { GroupDialog } from './group-dialog.tsx';
import { openWhy, WHY } from './why.tsx';

const SHOWN_ROWS = 200;

interface Drill {
  source: Source;
  plan: Plan;
  headings: ColumnHeading[];
  row: Cell[];
  /** The place in the row of the cell that was chosen. */
  column: number;
  onChange(plan: Plan): Promise<unknown>;
}

export const openDrill = (drill: Drill): void => openDialog(<DrillDialog {...drill} />);

function DrillDialog({ source, plan, headings, row, column, onChange }: Drill): ReactNode {
  const group = row.slice(0, plan.by?.length ?? 0);
  const measure = Math.max(0, column - group.length);
  const body = { plan, measure, group };
  const query = useQuery({
    queryKey: ['rows behind', source.id, body],
    queryFn: () => post<Answer & { sql: string }>(`/sources/${source.id}/explore/rows`, body),
    gcTime: 0,
  });
  const place = group.length + measure;
  const shown = (at: number): string => shownCell(row[at], headings[at]) ?? EMPTY_GROUP;
  const title = [...group.map((_, at) => shown(at)), `${headingText(headings[place])}${COLON}${shown(place)}`].join(
    ' · ',
  );
  const why = changeAt(plan, row, measure);
  const breakDown = t('Break it down', '按其他列细分');
  const splitting = (
    <GroupDialog {...{ source, plan }} title={breakDown} onSave={(next) => onChange(brokenDown(plan, group, next))} />
  );

  return (
    <Dialog title={title} isWide>
      <div className="flex flex-wrap gap-2">
        <Button onClick={() => openDialog(splitting)}>
          <Split /> {breakDown}
        </Button>
        {why && (
          <Button onClick={() => openWhy(source.id, why)}>
            <CircleQuestionMark /> {WHY}
          </Button>
        )}
      </div>
      <Loaded query={query}>
        {({ columns, rows, truncated, sql }) => (
          <>
            <ResultTable
              result={{ columns, rows, truncated }}
              maxRows={SHOWN_ROWS}
              className="max-h-[50dvh] rounded-lg border"
            />
            <div className="flex flex-wrap items-center gap-2 text-soft">
              <p role="status" className="flex-1">
                {t('Behind it: ', '对应的数据：')}
                {rowsText(rows.length, truncated)}
                {rows.length > SHOWN_ROWS &&
                  t(`. The first ${SHOWN_ROWS} are shown.`, `。这里显示前 ${SHOWN_ROWS} 行。`)}
              </p>
              <DownloadRows
                whole={truncated && { sourceId: source.id, query: { sql } }}
                saveShown={() => saveResult(title, { columns, rows })}
              />
            </div>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
