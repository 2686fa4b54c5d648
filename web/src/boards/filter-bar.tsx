import { CalendarDays, ListFilter, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BoardCondition, BoardFilter, FilterChoices } from '../../../shared/contracts/boards.ts';
import { daysOf, periodFrom } from '../../../shared/contracts/periods.ts';
import { PlanText } from '../../../shared/contracts/plan-text.ts';
import type { Grain } from '../../../shared/contracts/plans.ts';
import { useApi } from '../api/queries.ts';
import { COLON, listed, t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { FormDialog, openDialog } from '../ui/dialog.tsx';
import { Failure } from '../ui/feedback.tsx';
import { CheckGroup, SelectField, TextField } from '../ui/fields.tsx';
import { shownCell } from '../ui/shown.ts';
import { useConditions } from './use-tiles.ts';

type Filter = FilterChoices['filters'][number];

const isOn = (filter: BoardFilter, { table, column, sourceId = filter.sourceId }: BoardCondition): boolean =>
  table === filter.table && column === filter.column && sourceId === filter.sourceId;

const grainOf = (period: string): Grain | undefined =>
  ({ 4: 'year' as const, 7: period.includes('Q') ? ('quarter' as const) : ('month' as const) })[period.length];
const periodLabel = (period: string): string =>
  (grainOf(period) && shownCell(daysOf(period)?.[0], { grain: grainOf(period) })) || period.replace('/', ' – ');

export function conditionsText(where: readonly BoardCondition[]): string {
  const words = new PlanText([], t);
  return where
    .map((one) =>
      one.test === 'during' ? `${one.column}${COLON}${periodLabel(one.value ?? '')}` : words.condition(one, one.table),
    )
    .join(t('; ', '；'));
}

export function FilterBar({ path, filters }: { path: string; filters: BoardFilter[] }): ReactNode {
  const [where, setWhere] = useConditions();
  const { data, error } = useApi<FilterChoices>(`${path}/filters`, filters);
  function control(filter: Filter): ReactNode {
    const { sourceId, table, column, label, isPeriod } = filter;
    const own = where.find((condition) => isOn(filter, condition));
    const set = (test?: Pick<BoardCondition, 'test' | 'value' | 'values'>): void =>
      setWhere([
        ...where.filter((condition) => !isOn(filter, condition)),
        ...(test ? [{ sourceId, table, column, ...test }] : []),
      ]);
    const chosen = own?.values ?? (own?.value ? [own.value] : []);
    const summary = listed(isPeriod ? chosen.map(periodLabel) : chosen) || t('All', '全部');
    const dialog = isPeriod ? (
      <PeriodDialog {...{ filter, chosen, set }} />
    ) : (
      <ValuesDialog {...{ filter, chosen, set }} />
    );
    return (
      <Button key={sourceId + table + column} onClick={() => openDialog(dialog)}>
        {isPeriod ? <CalendarDays /> : <ListFilter />}
        <span className={`max-w-64 truncate ${own ? 'text-accent' : ''}`}>{`${label}${COLON}${summary}`}</span>
      </Button>
    );
  }
  return (
    <>
      <div className="flex flex-wrap gap-2 empty:hidden paper:hidden">
        {data?.filters.map(control)}
        {where.length > 0 && (
          <Button look="quiet" onClick={() => setWhere([])}>
            <X /> {t('Clear the filters', '清除筛选')}
          </Button>
        )}
        <Failure error={error} />
      </div>
      {where.length > 0 && <p className="hidden font-medium paper:block">{conditionsText(where)}</p>}
    </>
  );
}

interface ChoiceProps {
  filter: Filter;
  chosen: string[];
  set(test?: Pick<BoardCondition, 'test' | 'value' | 'values'>): void;
}

const SHOW = t('Show', '显示');

function PeriodDialog({ filter: { label, values }, chosen, set }: ChoiceProps): ReactNode {
  const days = values.toReversed().map((month) => `${month}-01`);
  const periods = new Set(
    (['year', 'quarter', 'month'] as const).flatMap((grain) => days.map((day) => periodFrom(day, grain))),
  );
  async function save(form: FormData): Promise<void> {
    const [first, last, period] = ['first', 'last', 'period'].map((name) => String(form.get(name)));
    const value = first || last ? `${first}/${last}` : period;
    if (value && !daysOf(value))
      throw new Error(
        t('Give a first day and a last one that is not before it.', '请填写起止日期，结束日期不能早于开始日期。'),
      );
    set(value ? { test: 'during', value } : undefined);
  }
  return (
    <FormDialog title={label} action={SHOW} onSubmit={save}>
      <SelectField
        label={t('Period', '期间')}
        name="period"
        defaultValue={chosen[0]}
        options={[
          ['', t('All', '全部')],
          ...[...new Set([...periods, ...chosen])].map((period) => [period, periodLabel(period)] as const),
        ]}
      />
      <div className="flex gap-2">
        <TextField label={t('Or from', '或者从')} name="first" type="date" />
        <TextField label={t('Until', '到')} name="last" type="date" />
      </div>
    </FormDialog>
  );
}

function ValuesDialog({ filter: { label, values, hasMore }, chosen, set }: ChoiceProps): ReactNode {
  async function save(form: FormData): Promise<void> {
    const ticked = form.getAll('value').map(String).filter(Boolean);
    set(ticked.length > 0 ? { test: 'oneOf', values: ticked } : undefined);
  }
  return (
    <FormDialog title={label} action={SHOW} onSubmit={save}>
      <CheckGroup
        label={t('Only these, or with none ticked, all', '只显示这些，不选则显示全部')}
        name="value"
        options={[...new Set([...values, ...chosen])]}
        initial={chosen}
      />
      {hasMore && (
        <TextField
          label={t('Another, since only the commonest are listed', '其他取值（这里只列出了最常见的）')}
          name="value"
        />
      )}
    </FormDialog>
  );
}
