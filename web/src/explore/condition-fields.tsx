import { type ReactNode, useId, useState } from 'react';
import { comparisonText, tableText } from '../../../shared/contracts/plan-text.ts';
import type { PlanCondition } from '../../../shared/contracts/plans.ts';
import { isOfRelatedRows } from '../../../shared/contracts/plans.ts';
import type { Column } from '../../../shared/contracts/tables.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import { useProfile } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { FormDialog } from '../ui/dialog.tsx';
import { LongTextField, SelectField, TextField } from '../ui/fields.tsx';
import type { FieldChoice } from './field-choices.ts';
import { fieldKey, isDateColumn } from './field-choices.ts';

type Test = PlanCondition['test'];

const NUMBER_TESTS: Test[] = [
  'equals',
  'notEquals',
  'atLeast',
  'atMost',
  'greaterThan',
  'lessThan',
  'oneOf',
  'empty',
  'notEmpty',
];

const takesValue = (test: Test): boolean => test !== 'empty' && test !== 'notEmpty' && !isOfRelatedRows(test);

/** For a condition that is on no one column. */
function subjectOf({ table = '', column, minus, test }: PlanCondition): string {
  if (isOfRelatedRows(test)) return tableText(table);
  return minus ? `${column} − ${minus.column}` : (column ?? t('The date', '日期'));
}

function testsFor(column: Column | undefined): Test[] {
  if (!column) return ['during'];
  if (isDateColumn(column))
    return ['during', 'equals', 'atLeast', 'atMost', 'lessThan', 'greaterThan', 'empty', 'notEmpty'];
  if (isNumeric(column.type)) return NUMBER_TESTS;
  return ['equals', 'notEquals', 'oneOf', 'contains', 'startsWith', 'empty', 'notEmpty'];
}

export function testName(test: Test, isDate: boolean): string {
  if (test === 'during') return t('is in the period', '在期间内');
  if (test === 'oneOf') return t('is one of', '是其中之一');
  if (test === 'contains') return t('contains', '包含');
  if (test === 'startsWith') return t('starts with', '开头是');
  if (isOfRelatedRows(test))
    return test === 'some' ? t('has such a row', '有这样的行') : t('has no such row', '没有这样的行');
  if (test === 'empty' || test === 'notEmpty')
    return test === 'empty' ? t('is empty', '为空') : t('is not empty', '不为空');
  return comparisonText(test, isDate, t);
}

export function newCondition([first]: readonly FieldChoice[]): PlanCondition {
  return { ...first?.field, test: testsFor(first?.column)[0] as Test };
}

/** Values that the column is known to have, or the years that it covers. */
function Suggestions({ id, choice: { table, column } }: { id: string; choice: FieldChoice }): ReactNode {
  const seen = useProfile(table).data?.columns.find(({ name }) => name === column.name);
  const [first, last] = [seen?.range?.min, seen?.range?.max].map((day) => Number(day?.slice(0, 4)));
  const years = Array.from({ length: Math.min(20, Number(last) - Number(first) + 1) }, (_, back) =>
    String(Number(last) - back),
  );
  const values = isDateColumn(column) ? years : (seen?.topValues.map(({ value }) => value) ?? []);
  return (
    <datalist id={id}>
      {values.map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  );
}

interface FieldsProps {
  choices: readonly FieldChoice[];
  condition: PlanCondition;
  onChange(condition: PlanCondition): void;
}

export function PlanConditionFields({ choices, condition, onChange }: FieldsProps): ReactNode {
  const listId = useId();
  const { test, value = '', values = [] } = condition;
  const chosen = condition.minus ? undefined : choices.find(({ field }) => fieldKey(field) === fieldKey(condition));
  const isDate = !condition.minus && (!chosen || isDateColumn(chosen.column));
  const ownKey = chosen ? fieldKey(condition) : '';
  const tests = isOfRelatedRows(test)
    ? (['some', 'none'] as const)
    : condition.minus
      ? NUMBER_TESTS
      : testsFor(chosen?.column);
  const options = choices.map(({ field, label }) => [fieldKey(field), label] as const);
  const hint = test === 'during' ? '2025, 2025-Q3, 2025-03, 2025-03-01/2025-03-15' : isDate ? '2025-03-01' : undefined;

  return (
    <div className="grid gap-2 sm:grid-cols-2">
      <SelectField
        label={t('Column', '列')}
        value={ownKey}
        options={chosen ? options : [[ownKey, subjectOf(condition)], ...options]}
        onChange={({ target }) =>
          target.value && onChange(newCondition(choices.filter(({ field }) => fieldKey(field) === target.value)))
        }
      />
      <SelectField
        label={t('Test', '条件')}
        value={test}
        options={[...new Set([...tests, test])].map((one) => [one, testName(one, isDate)])}
        onChange={({ target }) =>
          onChange({ ...condition, test: target.value as Test, values: values.length > 0 ? values : [value] })
        }
      />
      <div className="sm:col-span-2">
        {test === 'oneOf' ? (
          <LongTextField
            label={t('Values, one to a line', '值，每行一个')}
            required
            value={values.join('\n')}
            onChange={({ target }) => onChange({ ...condition, values: target.value.split('\n') })}
          />
        ) : (
          takesValue(test) && (
            <TextField
              label={t('Value', '值')}
              required
              list={listId}
              placeholder={hint}
              value={value}
              onChange={({ target }) => onChange({ ...condition, value: target.value, values: undefined })}
            />
          )
        )}
        {chosen && <Suggestions id={listId} choice={chosen} />}
      </div>
    </div>
  );
}

/** Without what its test does not use. */
export function finished({ value, values, ...condition }: PlanCondition): PlanCondition {
  if (condition.test === 'oneOf') return { ...condition, values: values?.filter((one) => one !== '') };
  return takesValue(condition.test) ? { ...condition, value } : condition;
}

interface ConditionProps {
  choices: readonly FieldChoice[];
  condition?: PlanCondition;
  onSave(condition: PlanCondition): unknown;
}

export function ConditionDialog({ choices, condition: initial, onSave }: ConditionProps): ReactNode {
  const [condition, setCondition] = useState(initial ?? newCondition(choices));
  return (
    <FormDialog
      title={t('Condition', '条件')}
      action={t('Done', '确定')}
      onSubmit={async () => onSave(finished(condition))}
    >
      <PlanConditionFields choices={choices} condition={condition} onChange={setCondition} />
    </FormDialog>
  );
}
