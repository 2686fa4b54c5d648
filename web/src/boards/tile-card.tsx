import type { UseQueryResult } from '@tanstack/react-query';
import type { ComponentProps, ReactNode } from 'react';
import type { Tile, TileData } from '../../../shared/contracts/boards.ts';
import { isAboutData } from '../../../shared/contracts/caveats.ts';
import type { ChartType } from '../../../shared/contracts/charts.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { ChartCard } from '../charts/chart-card.tsx';
import { AnswerText } from '../chat/answer-text.tsx';
import { WhyButton } from '../explore/why.tsx';
import { t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { Button } from '../ui/button.tsx';
import { Caveats } from '../ui/caveats.tsx';
import { Empty, Failure, Notice, Waiting } from '../ui/feedback.tsx';
import { formatTime } from '../ui/format.ts';
import { Card } from '../ui/page.tsx';
import { ReadingText } from '../ui/reading.tsx';
import { ResultTable, rowsText } from '../ui/result-table.tsx';

const TABLE_HEIGHTS = ['', 'max-h-40', 'max-h-72', 'max-h-112'];
const PRINTED_ROWS = 35;

export interface TileTools {
  menu: ReactNode;
  /** For the tile's place in the grid, and the handle that resizes it. */
  place: ComponentProps<'div'>;
  corner: ReactNode;
  /** These are missing from a snapshot. */
  sourceId?: string;
  onType?(type: ChartType): void;
  onDrill?(data: TileData, row: Cell[], column: number): void;
}

interface TileProps {
  tile: Pick<Tile, 'title' | 'height' | 'text'>;
  query: UseQueryResult<TileData> | undefined;
  tools: TileTools | undefined;
}

export function TileCard({ tile: { title, height, text = '' }, query, tools }: TileProps): ReactNode {
  const { menu, sourceId, onType, onDrill } = tools ?? {};
  if (!query)
    return (
      <Card title={title} actions={menu}>
        <AnswerText text={text} start={0} figures={[]} onPoint={() => {}} />
      </Card>
    );
  // The figures from before a refresh that failed may no longer be true.
  if (!query.data || query.error)
    return (
      // A menu that was opened before the chart came would close by itself.
      <Card title={title} actions={query.error && menu}>
        <Failure error={query.error} />
        {query.error ? <Button onClick={() => query.refetch()}>{t('Try again', '重试')}</Button> : <Waiting />}
      </Card>
    );

  const { data } = query;
  const { chart, result, headings, totals, plan, error, notes = [], dataAt } = data;
  const drill = onDrill && plan && ((row: Cell[], column: number) => onDrill(data, row, column));
  const footer = (
    <>
      {notes.length > 0 && (
        <Notice tone="warn">
          {notes.map((note) => (
            <p key={note.message}>{serverText(note)}</p>
          ))}
        </Notice>
      )}
      <Caveats caveats={data.caveats.filter((caveat) => !isAboutData(caveat))} />
      <ReadingText of={data} className="text-xs text-soft" />
      {dataAt && (
        <p className="text-xs text-soft">{t(`Data as of ${formatTime(dataAt)}`, `数据更新于 ${formatTime(dataAt)}`)}</p>
      )}
    </>
  );
  if (chart && result) {
    return (
      <ChartCard
        {...{ headings, totals, height, onType }}
        chart={{ ...chart, title }}
        result={result}
        onPick={drill}
        actions={() => (
          <>
            {sourceId && <WhyButton {...{ sourceId, plan, chart }} />}
            {menu}
          </>
        )}
      >
        {footer}
      </ChartCard>
    );
  }
  return (
    <Card title={title} actions={menu}>
      <Failure error={error} />
      {result?.rows.length === 0 && <Empty>{t('No rows.', '没有数据。')}</Empty>}
      {!!result?.rows.length && (
        <>
          <ResultTable
            {...{ result, headings }}
            onPick={drill}
            className={`rounded-md border paper:[&_tr:nth-child(n+36)]:hidden ${TABLE_HEIGHTS[height]}`}
          />
          <p className="text-xs text-soft">
            {rowsText(result.rows.length, result.truncated)}
            {result.rows.length > PRINTED_ROWS && (
              <span className="hidden paper:inline">
                {t(`. The first ${PRINTED_ROWS} are shown.`, `。这里显示前 ${PRINTED_ROWS} 行。`)}
              </span>
            )}
          </p>
        </>
      )}
      {footer}
    </Card>
  );
}
