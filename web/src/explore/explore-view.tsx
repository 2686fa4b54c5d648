import { type UseQueryOptions, useQuery } from '@tanstack/react-query';
import { BadgeCheck, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Redirect, useLocation, useSearchParams } from 'wouter';
import type { Plan } from '../../../shared/contracts/plans.ts';
import { planSchema } from '../../../shared/contracts/plans.ts';
import type { Explored, Starters } from '../../../shared/contracts/queries.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import { post, queryClient } from '../api/http.ts';
import { canEdit, refresh } from '../api/queries.ts';
import { PinButton } from '../boards/pin-button.tsx';
import { ChartCard } from '../charts/chart-card.tsx';
import { SaveTableButton } from '../derived/make-table.tsx';
import { t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { Caveats } from '../ui/caveats.tsx';
import { DownloadRows } from '../ui/download-rows.tsx';
import { Empty, Failure, Waiting } from '../ui/feedback.tsx';
import { saveCsv } from '../ui/files.ts';
import { Body, Section } from '../ui/page.tsx';
import { askForName } from '../ui/prompts.tsx';
import { ReadingText } from '../ui/reading.tsx';
import { ResultTable, rowsText } from '../ui/result-table.tsx';
import { headingText } from '../ui/shown.ts';
import { SqlText } from '../ui/sql-text.tsx';
import { openDrill } from './drill-dialog.tsx';
import { titleOf } from './field-choices.ts';
import { firstMeasure } from './measure-fields.tsx';
import { PlanControls } from './plan-controls.tsx';
import { explorePath } from './plan-edits.ts';
import { StarterLinks, useStarters } from './starter-links.tsx';
import { WhyButton } from './why.tsx';

/** Just long enough for a change, which is run before it is taken, not to be run again. */
const FRESH_MS = 2000;

function exploring(source: Source, plan: Plan, totals: boolean): UseQueryOptions<Explored> {
  return {
    queryKey: ['explore', source.id, JSON.stringify(plan), totals],
    queryFn: () => post<Explored>(`/sources/${source.id}/explore`, { plan, totals }),
    staleTime: FRESH_MS,
    gcTime: FRESH_MS,
  };
}

function planIn(text: string | null): Plan | undefined {
  try {
    return planSchema.parse(JSON.parse(text ?? ''));
  } catch {
    return undefined;
  }
}

/** The plan is in the address, so Back undoes a change and a link shares the question. */
export default function ExploreView({ source }: { source: Source }): ReactNode {
  const plan = planIn(useSearchParams()[0].get('plan'));
  const starters = useStarters(source.id, source.tables);
  if (source.tables.length === 0)
    return (
      <Body>
        <Empty>{t('Upload a file first.', '请先上传文件。')}</Empty>
      </Body>
    );
  if (plan) return <Exploring source={source} plan={plan} starters={starters ?? []} />;
  if (!starters) return <Waiting />;
  return (
    <Redirect replace to={explorePath(source.id, { measures: starters[0]?.plan.measures ?? [firstMeasure(source)] })} />
  );
}

function Exploring({
  source,
  plan,
  starters,
}: {
  source: Source;
  plan: Plan;
  starters: Starters['starters'];
}): ReactNode {
  const [, navigate] = useLocation();
  const [refusal, setRefusal] = useState<Error | null>(null);
  const type = useSearchParams()[0].get('chart');
  const { data, error } = useQuery(exploring(source, plan, type === 'pivot'));
  async function change(next: Plan): Promise<void> {
    const parsed = planIn(JSON.stringify(next)) ?? next;
    // A plan that is refused already may need several changes, so each is taken as it comes.
    if (!error) await queryClient.fetchQuery(exploring(source, parsed, type === 'pivot'));
    setRefusal(null);
    navigate(explorePath(source.id, parsed) + (type ? `&${new URLSearchParams({ chart: type })}` : ''));
  }

  return (
    <Body isWide>
      <PlanControls source={source} plan={plan} onChange={change} onFailure={setRefusal} />
      <Failure error={refusal ?? error} />
      {!error && (data ? <Result source={source} explored={data} onChange={change} /> : <Waiting />)}
      {starters.length > 0 && (
        <Section title={t('Or start from', '也可以从这里开始')}>
          <StarterLinks sourceId={source.id} starters={starters} />
        </Section>
      )}
    </Body>
  );
}

function Result({
  source,
  explored,
  onChange,
}: {
  source: Source;
  explored: Explored;
  onChange(plan: Plan): Promise<void>;
}): ReactNode {
  const { plan, rows, truncated, headings, chart, chartSpec: spec, caveats, sql, totals } = explored;
  const [search, setSearch] = useSearchParams();
  const title = shorten(titleOf(source, plan), 199);
  const drill = (row: Cell[], column: number): void => openDrill({ source, plan, headings, row, column, onChange });
  const tile = { sourceId: source.id, title, plan };

  const saving = t('Save as verified', '保存为已核实');
  const save = (question: string): Promise<unknown> =>
    post(`/sources/${source.id}/questions`, { question, plan, chart: spec }).then(() =>
      refresh(`/sources/${source.id}`),
    );
  const isSaved = source.verifiedQuestions.some(
    (saved) => JSON.stringify(planIn(JSON.stringify(saved.plan))) === JSON.stringify(plan),
  );

  return (
    <div className="space-y-3">
      <div role="status">
        <ReadingText of={explored} />
      </div>
      <Caveats caveats={caveats} />
      {chart && spec && (
        <ChartCard
          key={sql}
          {...{ chart, headings, totals }}
          result={explored}
          type={search.get('chart')}
          onType={(type) => setSearch({ plan: search.get('plan') ?? '', chart: type }, { replace: true })}
          actions={(type) => (
            <>
              <WhyButton sourceId={source.id} {...{ plan, chart }} />
              <PinButton tile={{ ...tile, title: spec.title, chart: { ...spec, type } }} />
            </>
          )}
          onPick={drill}
        />
      )}
      <ResultTable
        key={`rows of ${sql}`}
        result={explored}
        headings={headings}
        onPick={drill}
        className="max-h-96 rounded-lg border"
      />
      <div className="flex flex-wrap items-center justify-end text-soft">
        <p className="flex-1 max-sm:basis-full">
          {rowsText(rows.length, truncated)}
          {rows.length > 0 && t('. Select a figure to see the rows behind it.', '。点击数字可查看对应的原始数据。')}
        </p>
        {canEdit(source) && (
          <Button look="quiet" disabled={isSaved} onClick={() => askForName(saving, title, save)}>
            <BadgeCheck /> {isSaved ? t('Saved as verified', '已保存为已核实') : saving}
          </Button>
        )}
        <SaveTableButton source={source} name={title} query={{ plan }} />
        <DownloadRows
          whole={truncated && { sourceId: source.id, query: { plan } }}
          saveShown={() => saveCsv(title.slice(0, 60), headings.map(headingText), rows)}
        />
        <PinButton tile={{ ...tile, chart: null }} />
      </div>
      <details open className="group rounded-lg border bg-panel">
        <summary className="flex items-center gap-1 px-2 py-1.5 text-xs font-medium text-soft">
          <ChevronRight className="size-3.5 group-open:rotate-90" /> SQL
        </summary>
        <div className="px-3 pb-2">
          <SqlText sql={sql} />
        </div>
      </details>
    </div>
  );
}
