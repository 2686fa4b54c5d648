import { type ChartSpec, chartSpecSchema } from '../../../shared/contracts/charts.ts';
import type { ChatEvent } from '../../../shared/contracts/chat.ts';
import { clarificationSchema } from '../../../shared/contracts/lookups.ts';
import { queryRequestSchema, resultPreviewSchema } from '../../../shared/contracts/queries.ts';

export interface Query {
  sql: string;
  chart: ChartSpec | null;
}

/** A chart's event follows its call and that call's result. The event itself is pivoted, so it could not be drawn again. */
export function chartSpecAt(events: ChatEvent[], index: number): ChartSpec | null {
  const call = events[index - 2];
  return (call?.event === 'tool_call' && chartSpecSchema.safeParse(call.data.input).data) || null;
}

/** The queries that worked, by their results' ids, each with the last chart that was drawn from it. */
export function queriesOf(events: ChatEvent[]): Map<string, Query> {
  const queries = new Map<string, Query>();
  for (const [index, { event, data }] of events.entries()) {
    const call = events[index - 1];
    if (event === 'tool_result' && call?.event === 'tool_call') {
      const resultId = resultPreviewSchema.safeParse(data.output).data?.resultId;
      const sql = queryRequestSchema.safeParse(call.data.input).data?.sql;
      if (resultId && sql) queries.set(resultId, { sql, chart: null });
    }
    const drawn = event === 'chart' && queries.get(data.resultId);
    if (drawn) drawn.chart = chartSpecAt(events, index);
  }
  return queries;
}

/** The choices of a turn that ended with a question. */
export function optionsOf(events: ChatEvent[]): string[] {
  return (
    clarificationSchema.safeParse(events.findLast((one) => one.event === 'tool_result')?.data.output).data?.options ??
    []
  );
}
