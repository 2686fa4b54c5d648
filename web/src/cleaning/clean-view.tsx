import { Check, CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Preset } from '../../../shared/contracts/recipes.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { Button } from '../ui/button.tsx';
import { Failure, Progress } from '../ui/feedback.tsx';
import { Body, Section } from '../ui/page.tsx';
import { DiffTable } from './diff-table.tsx';
import { ColumnChanges, hasEffect, impactSentence } from './impact-view.tsx';
import { StepList } from './step-list.tsx';
import { useCleaning } from './use-cleaning.ts';

const PRESETS: Record<Preset, string> = {
  conservative: 'Tidies spaces and full-width characters, and empties cells such as N/A.',
  standard: 'Also reads numbers, dates and yes/no, and removes totals and sure duplicates.',
  aggressive: 'Also removes every repeated row, and empties what it cannot read.',
};

export function CleanView({ table }: { table: Table }): ReactNode {
  const [preset, setPreset] = useState<Preset>('standard');
  const { preview, apply, progress } = useCleaning(table);
  const cleaning = preview.data?.revision === table.revision ? preview.data : undefined;

  return (
    <Body isWide>
      <fieldset className="grid gap-2 sm:grid-cols-3">
        <legend className="mb-3 font-semibold">How thorough?</legend>
        {(Object.keys(PRESETS) as Preset[]).map((name) => (
          <label
            key={name}
            className="cursor-pointer space-y-1 rounded-lg border p-3 has-checked:border-accent has-checked:bg-accent-wash"
          >
            <span className="flex items-center gap-2 font-medium capitalize">
              <input
                type="radio"
                name="preset"
                className="accent-accent"
                checked={name === preset}
                onChange={() => {
                  setPreset(name);
                  preview.reset();
                }}
              />
              {name}
            </span>
            <span className="block text-soft">{PRESETS[name]}</span>
          </label>
        ))}
      </fieldset>

      {!cleaning && (
        <div className="flex items-center gap-3">
          <Button look="primary" disabled={preview.isPending} onClick={() => preview.mutate({ preset })}>
            Preview
          </Button>
          <p className="text-soft">Nothing changes until you apply it.</p>
        </div>
      )}
      {preview.isPending && <Progress label="Previewing" fraction={progress} />}
      <Failure error={preview.error ?? apply.error} />
      {apply.data?.revision === table.revision && (
        <p role="status" className="flex items-center gap-2 font-medium text-accent">
          <CircleCheck className="size-4" /> Applied, exactly as previewed. Undo brings the table back.
        </p>
      )}

      {cleaning?.impact && cleaning.recipe && (
        <>
          <div className="flex flex-wrap items-center gap-3 rounded-lg bg-panel p-3">
            <p role="status" className="flex-1 font-medium">
              {impactSentence(cleaning.impact)}
            </p>
            <Button
              look="primary"
              disabled={apply.isPending || !hasEffect(cleaning.impact)}
              onClick={() => apply.mutate(cleaning.id)}
            >
              <Check /> Apply
            </Button>
          </div>
          <Section title="Before and after">
            <DiffTable cleaningId={cleaning.id} />
          </Section>
          <ColumnChanges impact={cleaning.impact} />
          <Section title="Steps">
            <StepList
              recipe={cleaning.recipe}
              impact={cleaning.impact}
              onChange={(recipe) => preview.mutate({ recipe })}
            />
          </Section>
        </>
      )}
    </Body>
  );
}
