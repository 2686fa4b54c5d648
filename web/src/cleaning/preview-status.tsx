import { useMutation } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Link, useLocation } from 'wouter';
import type { Step } from '../../../shared/contracts/recipes.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { post, runJob, send } from '../api/http.ts';
import { refresh, refreshTable } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { Failure, Notice, Progress } from '../ui/feedback.tsx';
import { Findings } from './findings.tsx';
import { hasEffect, impactSentence, mergeSentence } from './impact-text.ts';
import type { Preview } from './use-preview.ts';
import { forgetPreview } from './use-preview.ts';

interface StatusProps {
  table: Table;
  preview: Preview;
  onPreview(steps: Step[]): void;
}

/** On a phone, the presets fill the screen, and a preview would arrive unseen. */
function reveal(bar: HTMLElement | null): void {
  bar?.scrollIntoView({ block: 'nearest' });
}

export function PreviewStatus({ table, preview, onPreview }: StatusProps): ReactNode {
  const { id, status, impact, recipe, merge, job, undone, isBehind } = preview;
  const apply = useMutation({
    mutationFn: () => runJob(`/cleanings/${id}/apply`),
    onSettled: () => refreshTable(table),
  });

  const [, navigate] = useLocation();
  const again = useMutation({
    mutationFn: () => post(`/cleanings/${id}/refresh`),
    onSettled: () => refresh('preview'),
  });
  const discard = useMutation({
    mutationFn: () => send('DELETE', `/cleanings/${id}`),
    onSuccess() {
      navigate(`/tables/${table.id}/clean`, { replace: true });
      forgetPreview(table.id);
      return refreshTable(table);
    },
  });

  const refreshIt = again.mutate;
  useEffect(() => {
    if (isBehind) refreshIt();
  }, [isBehind, refreshIt]);
  const discarding = (
    <Button disabled={discard.isPending || apply.isPending} onClick={() => discard.mutate()}>
      {t('Discard', '放弃')}
    </Button>
  );

  if (isBehind && again.error) return <Failure error={again.error} />;
  if (status === 'previewing' || isBehind)
    return <Progress label={t('Previewing', '正在预览')} fraction={job?.progress ?? 0} />;
  if (status === 'failed' || !impact) {
    return (
      <>
        <Failure error={job?.error} />
        {merge && discarding}
      </>
    );
  }
  if (status === 'applied') {
    return (
      <Notice tone={undone ? 'info' : 'good'}>
        {undone
          ? t('That cleaning has been undone.', '这次清洗已撤销。')
          : t(
              'Applied, exactly as previewed. Undo brings the table back.',
              '已应用，与预览完全一致。撤销即可恢复。',
            )}{' '}
        <Link href={`/cleanings/${id}`} className="link">
          {t('See its checks', '查看校验结果')}
        </Link>
      </Notice>
    );
  }
  if (status === 'outdated') {
    return (
      <Notice tone="warn">
        <p>{t('This preview is out of date, and was not applied.', '这份预览已过期，没有应用。')}</p>
        <Failure error={again.error} />
        <div className="flex gap-2">
          <Button onClick={() => (merge ? again.mutate() : onPreview(recipe?.steps ?? []))}>
            {t('Preview it again', '重新预览')}
          </Button>
          {discarding}
        </div>
      </Notice>
    );
  }
  return (
    <>
      <div
        ref={reveal}
        className="sticky top-0 z-10 flex flex-wrap items-center justify-end gap-2 rounded-lg border bg-panel p-3 shadow-sm"
      >
        <p role="status" className="min-w-48 flex-1 font-medium break-words">
          {merge ? mergeSentence(merge) : impactSentence(impact)}
        </p>
        <div className="flex gap-2">
          {discarding}
          <Button
            look="primary"
            disabled={apply.isPending || !(merge || hasEffect(impact))}
            onClick={() => apply.mutate()}
          >
            <Check /> {t('Apply', '应用')}
          </Button>
        </div>
      </div>
      <Failure error={apply.error ?? discard.error} />
      <Findings merge={merge} impact={impact} />
    </>
  );
}
