import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import type { Step } from '../../../shared/contracts/recipes.ts';
import { LostColumnsNotice } from '../derived/dependents-notice.tsx';
import type { TableProps } from '../tables/table-props.ts';
import { Failure, Loaded } from '../ui/feedback.tsx';
import { Body } from '../ui/page.tsx';
import { AskForSteps } from './ask-for-steps.tsx';
import { BeforeAndAfter } from './before-and-after.tsx';
import { ClusterReview } from './cluster-review.tsx';
import { ImpactTables } from './impact-view.tsx';
import { PresetChoice } from './preset-choice.tsx';
import { PreviewStatus } from './preview-status.tsx';
import { RecipeMenu } from './recipe-menu.tsx';
import { StepList } from './step-list.tsx';
import { type Preview, previewPath, useLeftPreview, usePreview, useStartPreview } from './use-preview.ts';

export function CleanView({ table }: TableProps): ReactNode {
  const query = usePreview(table);
  const start = useStartPreview(table.id);
  const left = useLeftPreview(table.id, query.data);
  if (left) return <Redirect to={previewPath(table.id, left)} replace />;
  const isBusy = start.isPending || query.isPlaceholderData;
  const preview = (steps: Step[]): void => start.mutate({ recipe: { version: 1, steps } });

  function render(shown: Preview | null): ReactNode {
    const open = shown?.status === 'applied' ? null : shown;
    const steps = open?.recipe?.steps ?? [];
    const chosen = open ? open.preset : 'standard';
    const impact = open?.status === 'ready' && !open.isBehind ? open.impact : null;
    const columns = [...table.columns, ...(open?.impact?.columns ?? [])].map(({ name }) => name);
    return (
      <fieldset disabled={isBusy} className="min-w-0 space-y-6">
        {!open?.merge && (
          <PresetChoice key={chosen} initial={chosen} isMain={!open} onPreview={(preset) => start.mutate({ preset })}>
            <RecipeMenu table={table} steps={steps} onPreview={preview} />
          </PresetChoice>
        )}
        {!open?.merge && <AskForSteps table={table} onProposed={(proposed) => preview([...steps, ...proposed])} />}
        <Failure error={start.error} />
        {shown && <PreviewStatus key={shown.id} table={table} preview={shown} onPreview={preview} />}
        {open && impact?.reshaped && <LostColumnsNotice cleaning={open} />}
        {open && impact && <BeforeAndAfter key={open.jobId} cleaning={open} impact={impact} />}
        {/* A file is merged by the table's own recipe, which is not edited here. */}
        <StepList steps={steps} impact={impact} editing={open?.merge ? undefined : { columns, onChange: preview }} />
        {!open?.merge && <ClusterReview table={table} steps={steps} onChange={preview} />}
        {impact && <ImpactTables impact={impact} />}
      </fieldset>
    );
  }
  return (
    <Body isWide>
      <Loaded query={query}>{render}</Loaded>
    </Body>
  );
}
