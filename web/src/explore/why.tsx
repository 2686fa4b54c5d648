import { useQuery } from '@tanstack/react-query';
import { CircleQuestionMark } from 'lucide-react';
import type { FormEvent, ReactNode } from 'react';
import { useState } from 'react';
import type { Chart } from '../../../shared/contracts/charts.ts';
import type { DriversRequest, Explanation } from '../../../shared/contracts/drivers.ts';
import type { Plan } from '../../../shared/contracts/plans.ts';
import { post } from '../api/http.ts';
import { timelineOf } from '../charts/time-axis.ts';
import { t } from '../language/language.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Dialog, openDialog } from '../ui/dialog.tsx';
import { Loaded } from '../ui/feedback.tsx';
import { TextField } from '../ui/fields.tsx';
import { changeAt, periodIn } from './about-a-row.ts';
import { ExplanationView } from './explanation-view.tsx';

export const WHY = t('Why did it change?', '为什么变了？');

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
