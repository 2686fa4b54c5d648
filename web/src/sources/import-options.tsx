import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ChangeEvent, type ReactNode, useState } from 'react';
import type { ImportOptions, ImportPreview } from '../../../shared/contracts/imports.ts';
import { importOptionsSchema } from '../../../shared/contracts/imports.ts';
import type { ColumnType } from '../../../shared/contracts/tables.ts';
import { runJob } from '../api/http.ts';
import { useSettled } from '../api/use-settled.ts';
import { t } from '../language/language.ts';
import { TYPE_NAMES } from '../ui/cells.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Failure, Working } from '../ui/feedback.tsx';
import { type Options, SelectField, TextField } from '../ui/fields.tsx';
import { PreviewRows } from './import-preview.tsx';

const ENCODINGS: Options = [
  ['utf-8', 'UTF-8'],
  ['gb18030', t('Simplified Chinese (GBK)', '简体中文（GBK）')],
  ['big5', t('Traditional Chinese (Big5)', '繁体中文（Big5）')],
  ['shift_jis', t('Japanese (Shift JIS)', '日文（Shift JIS）')],
  ['euc-kr', t('Korean (EUC-KR)', '韩文（EUC-KR）')],
  ['windows-1252', t('Western European (Windows)', '西欧（Windows）')],
  ['utf-16le', 'UTF-16'],
];
const DELIMITERS: Options = [
  [',', t('Comma', '逗号')],
  [';', t('Semicolon', '分号')],
  ['\t', t('Tab', '制表符')],
  ['|', t('Vertical bar', '竖线')],
];

interface OptionsProps {
  title: string;
  /** Of the table or the failed job whose file it is. */
  path: string;
  initial: ImportOptions;
  children?: ReactNode;
  onSubmit(options: ImportOptions): Promise<unknown>;
}

/** An option that a request leaves out would be kept from the last import. */
export function inFull(options: ImportOptions): object {
  return Object.fromEntries(importOptionsSchema.keyof().options.map((name) => [name, options[name] ?? null]));
}

function automatic(found: string | number | undefined): string {
  return found === undefined ? t('Automatic', '自动') : t(`${found} (auto)`, `自动（${found}）`);
}

/** A value that was set through the API may not be among the usual ones. */
function choices(usual: Options, others: (string | undefined)[], found: string | undefined): Options {
  const more = [...new Set(others)].filter((value) => value !== undefined && !usual.some(([own]) => own === value));
  return [['', automatic(found)], ...usual, ...more.map((value = '') => [value, value] as const)];
}

export function ImportOptionsDialog({ title, path, initial, children, onSubmit }: OptionsProps): ReactNode {
  const [{ types = {}, ...options }, setOptions] = useState(initial);
  const change = (changed: ImportOptions): void => setOptions({ types, ...options, ...changed });
  const wanted = JSON.stringify(inFull(options));
  const asked = useSettled(wanted);
  const { data, error, isFetching } = useQuery({
    queryKey: [`${path}/import-previews`, asked],
    queryFn: () => runJob<ImportPreview>(`${path}/import-previews`, { options: JSON.parse(asked) }),
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  const { rows = [], columns = [], encodings = [] } = data ?? {};
  const isBehind = isFetching || asked !== wanted;
  const header = rows.filter(({ role }) => role === 'header');

  const bind = (name: Exclude<keyof ImportOptions, 'types'>, read: (text: string) => string | number = Number) => ({
    value: options[name] ?? '',
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>) =>
      change({
        [name]: target.value === '' ? undefined : read(target.value),
        ...(name === 'headerLine' && { titleRows: undefined }),
      }),
  });
  const count = (found: number | undefined, min: number, max?: number) => ({
    type: 'number',
    min,
    max,
    placeholder: automatic(found),
  });
  // A type that was chosen under another header may have lost its column.
  const chosenTypes = Object.entries(types).filter(
    ([name, type]) => type && (!data || columns.some((column) => column.name === name)),
  );
  const submit = (): Promise<unknown> =>
    onSubmit({ ...options, types: chosenTypes.length > 0 ? Object.fromEntries(chosenTypes) : undefined });

  return (
    <FormDialog title={title} action={t('Import', '导入')} isWide onSubmit={submit}>
      {children}
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
        {encodings.length > 0 && (
          <SelectField
            label={t('Encoding', '编码')}
            options={choices(
              ENCODINGS,
              [options.encoding, ...encodings],
              options.encoding ? undefined : data?.encoding,
            )}
            {...bind('encoding', String)}
          />
        )}
        {(data?.delimiter !== undefined || options.delimiter) && (
          <SelectField
            label={t('Separator', '分隔符')}
            options={choices(
              DELIMITERS,
              [options.delimiter],
              DELIMITERS.find(([value]) => !options.delimiter && value === data?.delimiter)?.[1],
            )}
            {...bind('delimiter', String)}
          />
        )}
        <TextField
          label={t('The header is on row', '表头所在的行')}
          {...count(header[0]?.line, 1)}
          {...bind('headerLine')}
        />
        <TextField
          label={t('Header rows', '表头的行数')}
          {...count(data && header.length, 0, 3)}
          {...bind('headerRows')}
        />
        <TextField
          label={t('Rows to leave out at the end', '末尾不导入的行数')}
          {...count(undefined, 0, 100)}
          {...bind('footerRows')}
        />
        <TextField label={t('From column number', '从第几列起')} {...count(undefined, 1)} {...bind('firstColumn')} />
        <TextField label={t('To column number', '到第几列止')} {...count(undefined, 1)} {...bind('lastColumn')} />
      </div>
      <div className="flex min-h-6 items-center justify-between gap-3 text-soft">
        <p>{t('Click the row that holds the names of the columns.', '点击列名所在的那一行。')}</p>
        {isBehind && <Working />}
      </div>
      <PreviewRows
        rows={rows}
        onChoose={(headerLine) =>
          change({ headerLine, titleRows: undefined, headerRows: options.headerRows || undefined })
        }
      />
      <Failure error={error ?? (isBehind ? null : data?.fault)} />
      {columns.length > 0 && (
        <fieldset className="grid grid-cols-2 gap-3 sm:grid-cols-4">
          <legend className="mb-2 text-soft">{t('Column types', '各列的类型')}</legend>
          {columns.map(({ name, type }) => (
            <SelectField
              key={name}
              label={name}
              value={Object.hasOwn(types, name) ? types[name] : ''}
              onChange={({ target }) => change({ types: { ...types, [name]: target.value as ColumnType } })}
              options={[['', automatic(TYPE_NAMES[type])], ...Object.entries(TYPE_NAMES)]}
            />
          ))}
        </fieldset>
      )}
    </FormDialog>
  );
}
