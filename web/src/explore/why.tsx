import { useQuery } from '@tanstack/react-query';
import { CircleQuestionMark } from 'lucide-react';
import type { FormEvent, ReactNode } from 'react';
import { useState } from 'react';
import type { Chart } from '../../../shared/contracts/charts.ts';
import type { DriversRequest, Explanation } from '../../../shared/contracts/drivers.ts';
import { addDays, periodFrom } from '../../../shared/contracts/periods.ts';
import type { Plan, PlanCondition } from '../../../shared/contracts/plans.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { post } from '../api/http.ts';
import { timelineOf } from '../charts/time-axis.ts';
import { t } from '../language/language.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Dialog, openDialog } from '../ui/dialog.tsx';
import { Loaded } from '../ui/feedback.tsx';
import { TextField } from '../ui/fields.tsx';
import { ExplanationView } from './explanation-view.tsx';
import { fieldKey } from './field-choices.ts';

export const WHY = t('Why did it change?', '为什么变了？');

const periodIn = ({ by = [] }: Plan): number => by.findIndex(({ grain }) => grain);

/** One figure against the period before, or the year before if that is what it shows. A group that is undefined is left whole. */
export function changeAt(plan: Plan, row: readonly (Cell | undefined)[], place: number): DriversRequest | undefined {
  const { by = [], where = [], measures } = plan;
  const [{ grain, ...date } = {}, day, measure] = [by[periodIn(plan)], row[periodIn(plan)], measures[place]];
  if (!grain || !day || !measure) return undefined;
  const yearBefore =
    grain === 'week' ? addDays(day, -364) : addDays(`${Number(day.slice(0, 4)) - 1}${day.slice(4)}`, 0);
  const earlier = measure.show === 'changeFromLastYear' ? yearBefore : addDays(day, grain === 'week' ? -7 : -1);
  const groups = by.flatMap(({ grain, ...field }, at): PlanCondition | [] => {
    const value = row[at];
    if (at === periodIn(plan) || value === undefined) return [];
    return {
      ...field,
      ...(value === null
        ? { test: 'empty' }
        : grain
          ? { test: 'during', value: periodFrom(value, grain) }
          : { test: 'equals', value }),
    };
  });
  const others = where.filter((one) =>
    one.column !== undefined ? fieldKey(one) !== fieldKey(date) : one.test !== 'during',
  );
  return { measure, date, from: periodFrom(earlier, grain), to: periodFrom(day, grain), where: [...others, ...groups] };
}

export const openWhy = (sourceId: string, asked: DriversRequest): void =>
  openDialog(<WhyDialog {...{ sourceId, asked }} />);

/** For a chart over time: its last period against the one before. */
export function WhyButton({
  sourceId,
  plan,
  chart,
}: {
  sourceId: string;
  plan: Plan | undefined;
  chart: Chart;
}): ReactNode {
  const last = timelineOf(
    chart.data.map((row) => row[chart.x] ?? null),
    chart.x,
    undefined,
  )
    ?.starts.filter(Boolean)
    .sort()
    .at(-1);
  const asked =
    plan &&
    changeAt(
      plan,
      (plan.by ?? []).map((_, at) => (at === periodIn(plan) ? last : undefined)),
      0,
    );
  return asked && <IconButton label={WHY} icon={CircleQuestionMark} onClick={() => openWhy(sourceId, asked)} />;
}

function WhyDialog({ sourceId, asked }: { sourceId: string; asked: DriversRequest }): ReactNode {
  const [request, setRequest] = useState(asked);
  const query = useQuery({
    queryKey: ['drivers', sourceId, request],
    queryFn: () => post<Explanation>(`/sources/${sourceId}/drivers`, request),
    gcTime: 0,
  });
  function compare(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    setRequest({ ...asked, from: String(form.get('from')), to: String(form.get('to')) });
  }
  return (
    <Dialog title={WHY} isWide>
      <form onSubmit={compare} className="flex max-w-lg items-end gap-2">
        <TextField label={t('From', '从')} name="from" defaultValue={asked.from} required />
        <TextField label={t('To', '到')} name="to" defaultValue={asked.to} required />
        <Button type="submit">{t('Compare', '比较')}</Button>
      </form>
      <Loaded query={query}>
        {(explanation) => <ExplanationView key={request.from + request.to} explanation={explanation} />}
      </Loaded>
    </Dialog>
  );
}
