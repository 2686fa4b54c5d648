import type { Condition } from '../../../shared/contracts/conditions.ts';
import type { Step, StepOf } from '../../../shared/contracts/recipes.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import { conditionText } from '../grid/conditions.tsx';
import { COLON } from '../language/language.ts';
import type { FieldSpec } from './step-kinds.ts';
import { STEP_KINDS } from './step-kinds.ts';

const SHOWN_LENGTH = 200;

function settingText(value: unknown, { control, label, options }: FieldSpec): string | null {
  if (value === undefined || value === false) return null;
  if (control === 'check') return label;
  if (control === 'conditions') return (value as Condition[]).map(conditionText).join(', ');
  if (control === 'mapping')
    return (value as StepOf<'mapValues'>['mapping']).map(({ from, to }) => `${from} → ${to ?? ''}`).join(', ');
  const text = Array.isArray(value) ? value.join(', ') : (options?.[String(value)] ?? `"${value}"`);
  return control === 'columns'
    ? text
    : control === 'column' || control === 'formula'
      ? String(value)
      : `${label.replace(/[,，].*/, '')}${COLON}${text}`;
}

/** A step's columns and settings, in the words of its form. */
export function settingsText(step: Step): string {
  const fields: Record<string, FieldSpec> = STEP_KINDS[step.kind][1];
  const values: Record<string, unknown> = step;
  return Object.entries(fields)
    .flatMap(([name, field]) =>
      step.kind === 'extract' && values[name] === '' ? [] : (settingText(values[name], field) ?? []),
    )
    .map((text) => shorten(text, SHOWN_LENGTH))
    .join(' · ');
}
