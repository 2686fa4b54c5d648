import type { ReactNode } from 'react';
import { useRef } from 'react';
import type { Condition } from '../../../shared/contracts/conditions.ts';
import type { StepOf } from '../../../shared/contracts/recipes.ts';
import { ConditionFields, readConditions } from '../grid/conditions.tsx';
import { t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { CellText } from '../ui/cells.tsx';
import { CheckField, CheckGroup, LongTextField, SelectField, TextField } from '../ui/fields.tsx';
import type { FieldSpec } from './step-kinds.ts';

type Mapping = StepOf<'mapValues'>['mapping'];

interface Field<Value> extends FieldSpec {
  name: string;
  value: Value | undefined;
  columns: string[];
}

interface Control<Value> {
  render(field: Field<Value>): ReactNode;
  read(form: FormData, field: Field<Value>): Value | undefined;
}

const readText = (form: FormData, { name }: { name: string }): string => String(form.get(name));

function group(label: string, className: string, children: ReactNode): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">{label}</legend>
      <div className={className}>{children}</div>
    </fieldset>
  );
}

const columnsControl: Control<string[]> = {
  render: ({ label, name, value = [], columns }) => (
    <CheckGroup {...{ label, name }} options={[...new Set([...columns, ...value])]} initial={value} />
  ),
  read(form, { name, isOptional }) {
    if (form.has(name)) return form.getAll(name).map(String);
    if (!isOptional) throw new Error(t('Tick at least one column.', '请至少选择一列。'));
  },
};

const mappingControl: Control<Mapping> = {
  render: ({ label, value = [] }) =>
    group(label, 'grid grid-cols-2 items-center gap-2', [
      ...value.flatMap(({ from, to }, index) => [
        <CheckField
          key={`from ${from}`}
          label={<CellText cell={from} showsSpaces />}
          name="kept"
          value={index}
          defaultChecked
        />,
        <TextField
          key={`to ${from}`}
          label={t(`${from} becomes`, `把 ${from} 改为`)}
          hidesLabel
          name="to"
          defaultValue={to ?? ''}
        />,
      ]),
      <TextField key="from" label={t('Another spelling', '另一种写法')} name="from" />,
      <TextField key="to" label={t('Becomes', '改为')} name="to" />,
    ]),
  read(form, { value = [] }) {
    const [kept, targets] = [form.getAll('kept').map(Number), form.getAll('to').map(String)];
    return [...value.map(({ from }) => from), String(form.get('from'))]
      .map((from, index) => ({ from, to: targets[index] || null }))
      .filter(({ from }, index) => (index < value.length ? kept.includes(index) : from));
  },
};

function FormulaField({ label, name, value, columns }: Field<string>): ReactNode {
  const input = useRef<HTMLTextAreaElement>(null);
  function insert(column: string): void {
    const { current: area } = input;
    area?.setRangeText(`[${column}]`, area.selectionStart, area.selectionEnd, 'end');
    area?.focus();
  }
  return (
    <div className="space-y-2">
      <LongTextField
        {...{ label, name }}
        ref={input}
        defaultValue={value}
        placeholder="ROUND([price] * [qty], 2)"
        spellCheck={false}
        required
      />
      <div className="flex max-h-28 flex-wrap overflow-y-auto">
        {[...new Set(columns)].map((column) => (
          <Button key={column} look="quiet" onClick={() => insert(column)}>
            [{column}]
          </Button>
        ))}
      </div>
      <p className="text-soft">
        {t('As in a spreadsheet: ', '与电子表格相同：')}+ - * / & IF ROUND LEFT MID TRIM TEXT YEAR MONTH EOMONTH …
      </p>
    </div>
  );
}

/** How each kind of field in a step's form is shown, and read back. */
export const CONTROLS: Record<FieldSpec['control'], Control<unknown>> = {
  columns: columnsControl,
  mapping: mappingControl,
  column: {
    render: ({ label, name, value, columns }) => (
      <SelectField
        {...{ label, name }}
        defaultValue={value}
        options={[...new Set([...columns, value ?? []].flat())].map((one) => [one, one])}
      />
    ),
    read: readText,
  } satisfies Control<string>,
  text: {
    render: ({ label, name, value, isOptional }) => (
      <TextField {...{ label, name }} defaultValue={value} required={!isOptional} />
    ),
    read: readText,
  } satisfies Control<string>,
  formula: { render: (field) => <FormulaField {...field} />, read: readText } satisfies Control<string>,
  choice: {
    render: ({ label, name, value, options = {} }) => (
      <SelectField {...{ label, name }} defaultValue={value} options={Object.entries(options)} />
    ),
    read: (form, field) => readText(form, field) || undefined,
  } satisfies Control<string>,
  lines: {
    render: ({ label, name, value }) => (
      <LongTextField {...{ label, name }} defaultValue={value?.join('\n')} required />
    ),
    read: (form, field) => readText(form, field).split(/\r?\n/).filter(Boolean),
  } satisfies Control<string[]>,
  check: {
    render: ({ label, name, value }) => <CheckField {...{ label, name }} defaultChecked={value} />,
    read: (form, { name }) => form.has(name),
  } satisfies Control<boolean>,
  conditions: {
    render: ({ label, value = [], columns }) =>
      group(
        label,
        'space-y-2',
        [...value, undefined].map((condition, index) => (
          <ConditionFields
            key={index}
            columns={[...new Set(['', ...columns, condition?.column ?? ''])]}
            condition={condition}
          />
        )),
      ),
    read: readConditions,
  } satisfies Control<Condition[]>,
};
