import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ChartType } from '../../../shared/contracts/charts.ts';
import { chooseChart } from '../../../shared/contracts/choose-chart.ts';
import { drawChart } from '../../../shared/contracts/draw-chart.ts';
import { formatsOf } from '../../../shared/contracts/format.ts';
import type { Answer } from '../../../shared/contracts/queries.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import { post } from '../api/http.ts';
import { PinButton } from '../boards/pin-button.tsx';
import { ChartCard } from '../charts/chart-card.tsx';
import { SaveTableButton } from '../derived/make-table.tsx';
import { ExploreLink } from '../explore/explore-link.tsx';
import { WhyButton } from '../explore/why.tsx';
import { t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { Caveats } from '../ui/caveats.tsx';
import { DownloadRows } from '../ui/download-rows.tsx';
import { Failure } from '../ui/feedback.tsx';
import { saveResult } from '../ui/files.ts';
import { Body } from '../ui/page.tsx';
import { ReadingText } from '../ui/reading.tsx';
import { ResultTable, rowsText } from '../ui/result-table.tsx';
import SqlEditor from '../ui/sql-editor.tsx';
import { stripComments } from '../ui/strip-comments.ts';

export default function SqlConsole({ source }: { source: Source }): ReactNode {
  const draft = `sql ${source.id}`;
  const [first] = source.tables;
  const [sql, setSql] = useState(
    sessionStorage.getItem(draft) ?? (first ? `SELECT * FROM ${first.name} LIMIT 20` : ''),
  );
  const run = useMutation({ mutationFn: (sql: string) => post<Answer>(`/sources/${source.id}/query`, { sql }) });
  const result = run.data;
  const start = (text: string): void => run.mutate(stripComments(text));
  function edit(text: string): void {
    sessionStorage.setItem(draft, text);
    setSql(text);
  }
  return (
    <Body isWide>
      <div className="space-y-2">
        <SqlEditor initial={sql} tables={source.tables} onChange={edit} onRun={start} />
        <div className="flex items-center gap-1">
          <Button look="primary" disabled={run.isPending} onClick={() => start(sql)}>
            <Play /> {t('Run', '运行')}
          </Button>
          <p role="status" className="flex-1 pl-2 text-soft">
            {result
              ? rowsText(result.rows.length, result.truncated)
              : t('One read-only PostgreSQL query', '一条只读的 PostgreSQL 查询')}
          </p>
          {result && (
            <>
              {result.plan && <ExploreLink sourceId={source.id} plan={result.plan} />}
              <PinButton tile={{ sourceId: source.id, title: '', sql: run.variables, chart: null }} />
              <SaveTableButton source={source} name="" query={{ sql: run.variables }} />
              <DownloadRows
                whole={result.truncated && { sourceId: source.id, query: { sql: run.variables } }}
                saveShown={() => saveResult(source.name, result)}
              />
            </>
          )}
        </div>
      </div>
      <Failure error={run.error} />
      {result && <ReadingText of={result} />}
      {result && <Caveats caveats={result.caveats} />}
      {result && <ChosenChart key={run.variables} {...{ source, result }} sql={run.variables} />}
      {result && <ResultTable result={result} className="max-h-[60dvh] rounded-lg border" />}
    </Body>
  );
}

function ChosenChart({ source, sql, result }: { source: Source; sql: string; result: Answer }): ReactNode {
  const [type, setType] = useState<ChartType>();
  const chosen = chooseChart(result, formatsOf(result.columns));
  if (!chosen || chosen.type === 'figure') return null;
  const spec = { ...chosen, title: shorten(chosen.y.join(', '), 199) };
  const chart = drawChart({ ...spec, resultId: '' }, result, null);
  const actions = (shown: ChartType): ReactNode => (
    <>
      <WhyButton sourceId={source.id} plan={result.plan} chart={chart} />
      <PinButton tile={{ sourceId: source.id, title: '', sql, chart: { ...spec, type: shown } }} />
    </>
  );
  return <ChartCard {...{ chart, result, type, actions }} onType={setType} />;
}
