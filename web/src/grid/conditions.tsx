import type { ReactNode } from 'react';
import type { Condition } from '../../../shared/contracts/conditions.ts';
import { t } from '../language/language.ts';
import { SelectField, TextField } from '../ui/fields.tsx';

const TEST_NAMES: Record<Condition['test'], string> = {
  contains: t('contains', '包含'),
  equals: t('is', '等于'),
  notEquals: t('is not', '不等于'),
  greaterThan: t('is over', '大于'),
  lessThan: t('is under', '小于'),
  empty: t('is empty', '为空'),
  notEmpty: t('is not empty', '不为空'),
};

export function conditionText({ column, test, value }: Condition): string {
  return `${column} ${TEST_NAMES[test]} ${test === 'empty' || test === 'notEmpty' ? '' : value}`.trim();
}

/** A form may hold several. An empty name among the columns lets one be left out. */
export function ConditionFields({ columns, condition }: { columns: string[]; condition?: Condition }): ReactNode {
  return (
    <div className="grid grid-cols-2 gap-2 max-sm:*:first:col-span-2 sm:grid-cols-3">
      <SelectField
        label={t('Column', '列')}
        name="column"
        defaultValue={condition?.column}
        options={columns.map((name) => [name, name])}
      />
      <SelectField
        label={t('Test', '条件')}
        name="test"
        defaultValue={condition?.test}
        options={Object.entries(TEST_NAMES)}
      />
      <TextField label={t('Value', '值')} name="value" defaultValue={condition?.value} />
    </div>
  );
}

export function readConditions(form: FormData): Condition[] {
  const [tests, values] = [form.getAll('test'), form.getAll('value')];
  const all = form.getAll('column').map((column, index) => ({ column, test: tests[index], value: values[index] }));
  return (all as Condition[]).filter(({ column }) => column);
}
