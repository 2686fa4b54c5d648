import { ArrowDown, ArrowUp, Pencil, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Impact } from '../../../shared/contracts/cleanings.ts';
import type { Step } from '../../../shared/contracts/recipes.ts';
import { t } from '../language/language.ts';
import { IconButton } from '../ui/button.tsx';
import { openDialog } from '../ui/dialog.tsx';
import { CheckField } from '../ui/fields.tsx';
import { count } from '../ui/format.ts';
import { Menu } from '../ui/menu.tsx';
import { List, ListItem, Section } from '../ui/page.tsx';
import { StepDialog } from './step-dialog.tsx';
import { STEP_KINDS } from './step-kinds.ts';
import { settingsText } from './step-text.ts';

interface StepListProps {
  steps: Step[];
  impact: Impact | null;
  editing?: { columns: string[]; onChange(steps: Step[]): void };
}

function effectOf({ enabled }: Step, effect: Impact['steps'][number] | undefined): string | undefined {
  if (!enabled) return t('off', '已停用');
  if (effect?.removedRows) return count(effect.removedRows, 'row');
  return effect?.changedCells ? count(effect.changedCells, 'cell') : undefined;
}

export function StepList({ steps, impact, editing }: StepListProps): ReactNode {
  const change = (next: Step[]): void => editing?.onChange(next);
  const edit = (step: Pick<Step, 'kind'>, index: number): void =>
    openDialog(
      <StepDialog
        step={step}
        columns={editing?.columns ?? []}
        onSave={(saved) => change(steps.toSpliced(index, 1, saved))}
      />,
    );
  const kinds = Object.keys(STEP_KINDS) as Step['kind'][];
  const adding = (
    <Menu
      label={t('Add a step', '添加步骤')}
      icon={Plus}
      showsLabel
      items={kinds.map((kind) => ({ label: STEP_KINDS[kind][0], run: () => edit({ kind }, steps.length) }))}
    />
  );

  function renderStep(step: Step, index: number): ReactNode {
    const [name] = STEP_KINDS[step.kind];
    const others = steps.toSpliced(index, 1);
    const items = [
      index > 0 && {
        label: t('Move up', '上移'),
        icon: ArrowUp,
        run: () => change(others.toSpliced(index - 1, 0, step)),
      },
      index < others.length && {
        label: t('Move down', '下移'),
        icon: ArrowDown,
        run: () => change(others.toSpliced(index + 1, 0, step)),
      },
      { label: t('Remove', '移除'), icon: X, run: () => change(others) },
    ];
    const toggle = (): void => change(steps.with(index, { ...step, enabled: !step.enabled }));
    return (
      <ListItem
        key={index}
        title={editing ? <CheckField label={name} checked={step.enabled} onChange={toggle} /> : name}
        detail={<p className={editing && 'line-clamp-4 pl-6 sm:line-clamp-2'}>{settingsText(step)}</p>}
      >
        <span className="whitespace-nowrap text-soft tabular-nums">{effectOf(step, impact?.steps[index])}</span>
        {editing && (
          <span className="flex">
            <IconButton label={t('Edit', '编辑')} icon={Pencil} onClick={() => edit(step, index)} />
            <Menu label={t('Move or remove', '移动或移除')} items={items} />
          </span>
        )}
      </ListItem>
    );
  }
  const empty = editing
    ? t('Preview a preset to see its steps, or add your own.', '预览一个预设即可看到它的步骤，也可以自己添加。')
    : t('None.', '无。');
  return (
    <Section title={t('Steps', '步骤')} actions={editing && adding}>
      <List empty={empty}>{steps.map(renderStep)}</List>
    </Section>
  );
}
