import { findMetric } from '../../../shared/contracts/metrics.ts';
import type { Picker } from '../../../shared/contracts/plan-text.ts';
import { capitalised, type PlanText, picking, tidied } from '../../../shared/contracts/plan-text.ts';
import type { ColumnHeading } from '../../../shared/contracts/queries.ts';
import type { Language } from '../../../shared/contracts/words/say.ts';
import type { ResolvedPlan } from '../../../shared/plans/resolve-plan.ts';
import { isAdditive, isInSeveralGroups, leavesOf } from '../../../shared/plans/resolve-plan.ts';
import type { SourceModel } from '../../../shared/plans/source-model.ts';
import { planText } from './read-plan.ts';

export function inBoth(word: (t: Picker) => string): Record<Language, string> {
  return { en: word(picking('en')), zh: tidied(word(picking('zh'))) };
}

export function headingsOf(resolved: ResolvedPlan, model: SourceModel): ColumnHeading[] {
  const heading = (word: (text: PlanText) => string): ColumnHeading =>
    inBoth((t) => capitalised(word(planText(resolved, model, t))));
  return [
    ...(resolved.plan.by ?? []).map((group) => ({ ...heading((text) => text.group(group)), grain: group.grain })),
    ...resolved.outputs.map(({ measure, value }): ColumnHeading => {
      const addsUp =
        leavesOf(value).every((leaf) => isAdditive(leaf) && !isInSeveralGroups(leaf)) &&
        !('parts' in value && value.operation === 'divide') &&
        (!measure.show || measure.show === 'shareOfTotal');
      const words = { ...heading((text) => text.measure(measure, true)), ...(!addsUp && { addsUp }) };
      if (measure.show && measure.show !== 'runningTotal') return { ...words, style: 'points', decimals: 1 };
      const format = measure.metric === undefined ? undefined : findMetric(model.metrics, measure.metric)?.format;
      const unit =
        'parts' in value || value.operand || value.aggregate.startsWith('count') ? undefined : value.column?.unit;
      return { ...words, style: format?.style ?? 'number', unit: format?.currency ?? unit, decimals: format?.decimals };
    }),
  ];
}
