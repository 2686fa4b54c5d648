import type { Chart, ChartRequest, ChartSpec } from '../../../shared/contracts/charts.ts';
import { drawChart } from '../../../shared/contracts/draw-chart.ts';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { QueryResult, StoredResult } from '../../../shared/contracts/queries.ts';
import type { Keyed, Said } from '../../../shared/contracts/words/say.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { encodedSize } from '../http/reply-budget.ts';

const MAX_CHART_BYTES = 200_000;

function refuse(said: Keyed): never {
  throw new AppError('INVALID_CHART', said);
}

/** The model only chooses columns. Every number comes from the stored result. */
export function buildChart(request: ChartRequest, result: StoredResult | undefined): Chart {
  if (!result) refuse(say('chart.noResult', { resultId: request.resultId }));
  return draw(request, result, result.resultId);
}

/** For a chart that is kept with its query. */
export function chartOf(spec: ChartSpec, result: QueryResult): Chart {
  return draw({ ...spec, resultId: 'The result' }, result, null);
}

export function chartIfItFits(spec: ChartSpec, result: QueryResult): Chart | null {
  try {
    return chartOf(spec, result);
  } catch (error) {
    if (error instanceof AppError) return null;
    throw error;
  }
}

/** The data under a kept chart changes. What its type can no longer show is drawn as bars, or else as a table. */
export function nearestChart(spec: ChartSpec, result: QueryResult): { chart: Chart | null; note?: Said } {
  if (result.rows.length === 0) return { chart: null };
  const chart = chartIfItFits(spec, result);
  if (chart) return { chart };
  const others = (['bar', 'pivot'] as const).map((type) => chartIfItFits({ ...spec, type }, result));
  const other = others.find(Boolean);
  return other ? { chart: other, note: say('chart.otherType') } : { chart: chartOf(spec, result) };
}

function draw(request: ChartRequest, result: QueryResult, resultId: string | null): Chart {
  const chart = drawChart(request, result, resultId);
  return encodedSize(chart.data) > MAX_CHART_BYTES ? refuse(say('chart.tooMuch')) : chart;
}
