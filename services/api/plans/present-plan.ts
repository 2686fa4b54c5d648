import type { ChartSpec } from '../../../shared/contracts/charts.ts';
import { findMetric } from '../../../shared/contracts/metrics.ts';
import type { Picker } from '../../../shared/contracts/plan-text.ts';
import { capitalised, type PlanText, picking, tidied } from '../../../shared/contracts/plan-text.ts';
import type { ColumnHeading, QueryResult } from '../../../shared/contracts/queries.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import type { Language } from '../../../shared/contracts/words/say.ts';
import type { ResolvedPlan } from '../../../shared/plans/resolve-plan.ts';
import type { SourceModel } from '../../../shared/plans/source-model.ts';
import { planText } from './read-plan.ts';

const MAX_BARS = 60;
const MAX_SERIES = 8;

export function inBoth(word: (t: Picker) => string): Record<Language, string> {
  return { en: word(picking('en')), zh: tidied(word(picking('zh'))) };
}

export function headingsOf(resolved: ResolvedPlan, model: SourceModel): ColumnHeading[] {
  const heading = (word: (text: PlanText) => string): ColumnHeading =>
    inBoth((t) => capitalised(word(planText(resolved, model, t))));
  return [
    ...(resolved.plan.by ?? []).map((group) => ({ ...heading((text) => text.group(group)), grain: group.grain })),
    ...resolved.outputs.map(({ measure, value }): ColumnHeading => {
      const words = heading((text) => text.measure(measure, true));
      if (measure.show && measure.show !== 'runningTotal') return { ...words, style: 'points', decimals: 1 };
      const format = measure.metric === undefined ? undefined : findMetric(model.metrics, measure.metric)?.format;
      const unit =
        'parts' in value || value.operand || value.aggregate.startsWith('count') ? undefined : value.column?.unit;
      return { ...words, style: format?.style ?? 'number', unit: format?.currency ?? unit, decimals: format?.decimals };
    }),
  ];
}

/** The chart that a result's shape calls for, if one can show all of it truthfully. */
export function chartFor(
  { groups, periods }: ResolvedPlan,
  { columns, rows, truncated }: QueryResult,
  headings: readonly ColumnHeading[],
  /** Given the places of the measures that are drawn. */
  titleOf: (measures: number[]) => string,
): ChartSpec | null {
  const first = groups.length;
  const scaleOf = (place: number): string => `${headings[place]?.style} ${headings[place]?.unit}`;
  const size = (place: number): number => Math.max(0, ...rows.map((row) => Math.abs(Number(row[place]))));
  // A measure of another unit or size would be drawn against the first one's axis.
  const isAlike = (place: number): boolean =>
    scaleOf(place) === scaleOf(first) && Math.max(size(place), size(first)) <= 20 * Math.min(size(place), size(first));
  const y = columns.flatMap(({ name, type }, place) =>
    isNumeric(type) && (place === first || (place > first && isAlike(place))) ? name : [],
  );
  const [measure] = y;
  if (!measure || truncated || rows.length === 0 || groups.length > 2) return null;
  const spec = { y: y.slice(0, groups.length === 2 ? 1 : MAX_SERIES), title: '' };
  spec.title = shorten(titleOf(spec.y.map((name) => columns.findIndex((column) => column.name === name) - first)), 199);
  if (groups.length === 0) return columns.length === 1 ? { ...spec, type: 'figure', x: measure } : null;

  const countOf = (place: number): number => new Set(rows.map((row) => row[place])).size;
  const at = periods[0] ?? (groups.length === 2 && countOf(1) > countOf(0) ? 1 : 0);
  const days = rows.flatMap((row) => row[at] ?? []);
  const isLine =
    periods.length > 0 &&
    countOf(at) > 3 &&
    days.length === rows.length &&
    days.every((day, index) => day >= (days[index - 1] ?? ''));
  if (!isLine && countOf(at) > MAX_BARS) return null;
  const drawn = { ...spec, type: isLine ? 'line' : 'bar', x: columns[at]?.name ?? '' } as const;
  if (groups.length === 1) return drawn;
  return countOf(1 - at) <= MAX_SERIES ? { ...drawn, series: columns[1 - at]?.name } : null;
}
