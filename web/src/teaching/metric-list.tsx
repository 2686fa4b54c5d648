import { Pencil, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { MetricSuggestions, NewMetric } from '../../../shared/contracts/metrics.ts';
import { capitalised } from '../../../shared/contracts/plan-text.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import { send } from '../api/http.ts';
import { canEdit, refresh, useApi } from '../api/queries.ts';
import { fieldChoices, fieldKey, isDateColumn, textFor } from '../explore/field-choices.ts';
import { finishedMeasure, firstMeasure, MeasureFields } from '../explore/measure-fields.tsx';
import { explorePath } from '../explore/plan-edits.ts';
import { listed, t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { FormDialog, openDialog } from '../ui/dialog.tsx';
import { SelectField, TextField } from '../ui/fields.tsx';
import { Menu } from '../ui/menu.tsx';
import { List, ListItem, Section } from '../ui/page.tsx';
import { deleteItem } from '../ui/prompts.tsx';

const STYLES = {
  number: t('A number', '数字'),
  currency: t('Money', '金额'),
  percent: t('A percentage (0.125 is 12.5%)', '百分比（0.125 即 12.5%）'),
};

function MetricDialog({ source, metric, id }: { source: Source; metric: NewMetric; id?: string }): ReactNode {
  const [measure, setMeasure] = useState(metric.measure);
  const dates = fieldChoices(source, [measure]).filter(({ column, field }) => isDateColumn(column) && !field.via);
  const path = `/sources/${source.id}`;

  async function save(form: FormData): Promise<void> {
    const given = (name: string): string => String(form.get(name)).trim();
    const date = dates.find(({ field }) => fieldKey(field) === given('date'))?.field;
    await send(id ? 'PUT' : 'POST', `${path}/metrics${id ? `/${id}` : ''}`, {
      name: given('name'),
      synonyms: given('synonyms')
        .split(/\s*[,，、]\s*/)
        .filter(Boolean),
      measure: finishedMeasure(measure),
      format: {
        style: given('style'),
        currency: given('currency') || undefined,
        decimals: given('decimals') ? Number(given('decimals')) : undefined,
      },
      date,
    });
    await refresh(path);
  }

  return (
    <FormDialog title={t('Metric', '指标')} action={t('Save', '保存')} onSubmit={save}>
      <div className="grid gap-2 sm:grid-cols-2">
        <TextField label={t('Name', '名称')} name="name" defaultValue={metric.name} required maxLength={200} />
        <TextField
          label={t('Other names, with commas between', '别名，用逗号分隔')}
          name="synonyms"
          defaultValue={metric.synonyms.join(', ')}
        />
      </div>
      <MeasureFields
        source={{ ...source, metrics: source.metrics.filter((other) => other.id !== id) }}
        measure={measure}
        onChange={setMeasure}
      />
      <div className="grid gap-2 sm:grid-cols-2">
        <SelectField
          label={t('Shown as', '显示为')}
          name="style"
          defaultValue={metric.format?.style}
          options={Object.entries(STYLES)}
        />
        <SelectField
          label={t('Its date', '所用日期')}
          name="date"
          defaultValue={metric.date && fieldKey(metric.date)}
          options={[['', t('None', '无')], ...dates.map(({ field, label }) => [fieldKey(field), label] as const)]}
        />
        <TextField
          label={t('Currency', '货币符号')}
          name="currency"
          defaultValue={metric.format?.currency}
          maxLength={8}
        />
        <TextField
          label={t('Decimal places', '小数位数')}
          name="decimals"
          type="number"
          min={0}
          max={10}
          defaultValue={metric.format?.decimals}
        />
      </div>
    </FormDialog>
  );
}

function Suggested({ source }: { source: Source }): ReactNode {
  const { id, metrics, verifiedQuestions } = source;
  const suggestions =
    useApi<MetricSuggestions>(`/sources/${id}/metric-suggestions`, metrics, verifiedQuestions.length).data?.metrics ??
    [];
  if (suggestions.length === 0) return null;
  return (
    <div className="flex flex-wrap items-center gap-1 text-soft">
      {t('Suggested:', '建议：')}
      {suggestions.slice(0, 6).map((metric, index) => (
        <button
          key={index}
          type="button"
          className="link min-w-0 px-1 py-1 text-left break-words"
          onClick={() => openDialog(<MetricDialog source={source} metric={metric} />)}
        >
          {metric.name}
        </button>
      ))}
    </div>
  );
}

export function MetricList({ source }: { source: Source }): ReactNode {
  const { id, role, tables, metrics } = source;
  const mayEdit = canEdit({ role }) && tables.length > 0;
  const text = textFor(source);
  const adding = (
    <Button
      onClick={() =>
        openDialog(
          <MetricDialog
            source={source}
            metric={{ name: '', synonyms: [], measure: firstMeasure({ ...source, metrics: [] }) }}
          />,
        )
      }
    >
      <Plus /> {t('Add a metric', '添加指标')}
    </Button>
  );
  return (
    <Section
      title={t('Metrics', '指标')}
      hint={t(
        'Defined once, and the same in every answer and on every board.',
        '只定义一次，在所有回答和看板中含义都相同。',
      )}
      actions={mayEdit && adding}
    >
      <List
        empty={t('For example: “Net revenue” is the sum of paid invoices.', '例如：“净收入”是已付款发票的金额合计。')}
      >
        {metrics.map((metric) => (
          <ListItem
            key={metric.id}
            title={listed([metric.name, ...metric.synonyms])}
            href={explorePath(id, { measures: [{ metric: metric.name }] })}
            detail={capitalised(text.measure(metric.measure))}
          >
            {mayEdit && (
              <Menu
                label={t('More', '更多')}
                items={[
                  {
                    label: t('Edit', '编辑'),
                    icon: Pencil,
                    run: () => openDialog(<MetricDialog source={source} metric={metric} id={metric.id} />),
                  },
                  deleteItem(metric.name, `/sources/${id}/metrics/${metric.id}`, () => refresh(`/sources/${id}`)),
                ]}
              />
            )}
          </ListItem>
        ))}
      </List>
      {mayEdit && <Suggested source={source} />}
    </Section>
  );
}
