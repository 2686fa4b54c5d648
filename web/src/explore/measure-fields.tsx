import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { findMetric } from '../../../shared/contracts/metrics.ts';
import { capitalised, PlanText, showText } from '../../../shared/contracts/plan-text.ts';
import type { Aggregate, Measure } from '../../../shared/contracts/plans.ts';
import { partsOf, showSchema } from '../../../shared/contracts/plans.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import type { Column } from '../../../shared/contracts/tables.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import { t } from '../language/language.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { CheckField, SelectField } from '../ui/fields.tsx';
import { finished, newCondition, PlanConditionFields } from './condition-fields.tsx';
import { fieldChoices, isDateColumn, textFor } from './field-choices.ts';

const AGGREGATE_NAMES: Record<Aggregate, string> = {
  sum: t('Sum', '合计'),
  average: t('Average', '平均值'),
  median: t('Median', '中位数'),
  min: t('Lowest', '最小值'),
  max: t('Highest', '最大值'),
  countDistinct: t('Number of different values', '去重个数'),
  count: t('Number of values', '非空个数'),
};

function aggregatesFor(column: Column): Aggregate[] {
  if (isNumeric(column.type)) return Object.keys(AGGREGATE_NAMES) as Aggregate[];
  return ['countDistinct', 'count', ...(isDateColumn(column) ? (['min', 'max'] as const) : [])];
}

const subjectKey = ({ metric, table, column, times, minus, divide, subtract }: Measure): string =>
  JSON.stringify([metric, table, column, times, minus, divide, subtract]);

/** What can be measured: metrics, then each table's rows and columns. */
function subjectsOf({ metrics, tables }: Source): { measure: Measure; label: string; column?: Column }[] {
  const text = new PlanText(tables, t, tables.length === 1 ? tables[0]?.name : undefined);
  return [
    ...metrics.map(({ name }) => ({ measure: { metric: name }, label: name })),
    ...tables.flatMap(({ name: table, columns }) => [
      {
        measure: { table, aggregate: 'count' as const },
        label: capitalised(text.measure({ table, aggregate: 'count' })),
      },
      ...columns.map((column) => ({
        measure: { table, column: column.name, aggregate: aggregatesFor(column)[0] },
        label: text.field({ table, column: column.name }),
        column,
      })),
    ]),
  ];
}

export const firstMeasure = (source: Source): Measure => subjectsOf(source)[0]?.measure ?? {};

export function finishedMeasure({ where, divide, subtract, ...measure }: Measure): Measure {
  return {
    ...measure,
    where: where?.length ? where.map(finished) : undefined,
    divide: divide?.map(finishedMeasure),
    subtract: subtract?.map(finishedMeasure),
  };
}

interface FieldsProps {
  source: Source;
  measure: Measure;
  onChange(measure: Measure): void;
}

function OperandFields({ source, measure, onChange, label }: FieldsProps & { label: string }): ReactNode {
  const subjects = subjectsOf(source);
  const named = measure.metric === undefined ? measure : { metric: findMetric(source.metrics, measure.metric)?.name };
  const chosen = subjects.find((subject) => subjectKey(subject.measure) === subjectKey(named));
  const options = subjects.map((subject) => [subjectKey(subject.measure), subject.label] as const);
  const { where = [] } = measure;
  const choices = fieldChoices(source, [measure]);
  return (
    <div className="space-y-2">
      <div className="flex gap-2">
        <SelectField
          label={label}
          value={subjectKey(named)}
          options={chosen ? options : [[subjectKey(named), textFor(source).measure(measure)], ...options]}
          onChange={({ target }) => {
            const next = subjects.find((subject) => subjectKey(subject.measure) === target.value)?.measure ?? measure;
            onChange({ ...next, where: next.table === measure.table ? where : undefined });
          }}
        />
        {chosen?.column && (
          <SelectField
            label={t('How', '汇总方式')}
            value={measure.aggregate}
            options={aggregatesFor(chosen.column).map((one) => [one, AGGREGATE_NAMES[one]])}
            onChange={({ target }) => onChange({ ...measure, aggregate: target.value as Aggregate })}
          />
        )}
      </div>
      {where.map((condition, place) => (
        <div key={place} className="flex items-start gap-1 rounded-lg border p-2">
          <div className="min-w-0 flex-1">
            <PlanConditionFields
              choices={choices}
              condition={condition}
              onChange={(next) => onChange({ ...measure, where: where.with(place, next) })}
            />
          </div>
          <IconButton
            label={t('Remove', '移除')}
            icon={X}
            onClick={() => onChange({ ...measure, where: where.toSpliced(place, 1) })}
          />
        </div>
      ))}
      <Button look="quiet" onClick={() => onChange({ ...measure, where: [...where, newCondition(choices)] })}>
        <Plus /> {t('Only some rows', '只算部分行')}
      </Button>
    </div>
  );
}

/** A measure without its `show`. */
export function MeasureFields({ source, measure, onChange }: FieldsProps): ReactNode {
  const [over = measure, under] = partsOf(measure);
  const operation = measure.subtract ? 'subtract' : 'divide';
  const change = (first: Measure, second = under, how = operation): void =>
    onChange(second ? { where: under && measure.where, [how]: [first, second] } : first);
  const toggle = (how: typeof operation) => (): void =>
    under && how === operation
      ? onChange(over)
      : change(over, under ?? (how === 'divide' && over.table ? { table: over.table, aggregate: 'count' } : over), how);
  return (
    <>
      <OperandFields source={source} label={t('What', '度量')} measure={over} onChange={(next) => change(next)} />
      <CheckField
        label={t('Divide it by another measure', '除以另一个度量')}
        checked={measure.divide !== undefined}
        onChange={toggle('divide')}
      />
      <CheckField
        label={t('Take another measure from it', '减去另一个度量')}
        checked={measure.subtract !== undefined}
        onChange={toggle('subtract')}
      />
      {under && (
        <OperandFields
          source={source}
          label={measure.subtract ? t('Minus', '减去') : t('Divided by', '除以')}
          measure={under}
          onChange={(next) => change(over, next)}
        />
      )}
    </>
  );
}

export function MeasureDialog({
  source,
  measure: initial,
  onSave,
}: {
  source: Source;
  measure: Measure;
  onSave(measure: Measure): unknown;
}): ReactNode {
  const { show: shownAtFirst, ...plain } = initial;
  const [measure, setMeasure] = useState<Measure>(plain);
  const [show, setShow] = useState(shownAtFirst);
  return (
    <FormDialog
      title={t('Measure', '度量')}
      action={t('Done', '确定')}
      onSubmit={async () => onSave({ ...finishedMeasure(measure), show })}
    >
      <MeasureFields source={source} measure={measure} onChange={setMeasure} />
      <SelectField
        label={t('Shown', '显示为')}
        value={show ?? ''}
        options={[
          ['', t('As it is', '原值')],
          ...showSchema.options
            .filter((one) => one !== 'percent' || one === show || partsOf(measure).length > 0)
            .map((one) => [one, capitalised(showText(one, t))] as const),
        ]}
        onChange={({ target }) => setShow(showSchema.safeParse(target.value).data)}
      />
    </FormDialog>
  );
}
