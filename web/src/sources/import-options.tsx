import type { ReactNode } from 'react';
import type { ImportOptions } from '../../../shared/contracts/imports.ts';
import type { Column, ColumnType } from '../../../shared/contracts/tables.ts';
import { t } from '../language/language.ts';
import { TYPE_NAMES } from '../ui/cells.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { type Options, SelectField, TextField } from '../ui/fields.tsx';

const AUTOMATIC = ['', t('Automatic', '自动')] as const;
const ENCODINGS: Options = [
  AUTOMATIC,
  ['utf-8', 'UTF-8'],
  ['gb18030', t('Simplified Chinese (GBK)', '简体中文（GBK）')],
  ['big5', t('Traditional Chinese (Big5)', '繁体中文（Big5）')],
  ['shift_jis', t('Japanese (Shift JIS)', '日文（Shift JIS）')],
  ['euc-kr', t('Korean (EUC-KR)', '韩文（EUC-KR）')],
  ['windows-1252', t('Western European (Windows)', '西欧（Windows）')],
  ['utf-16le', 'UTF-16'],
];
const DELIMITERS: Options = [
  AUTOMATIC,
  [',', t('Comma', '逗号')],
  [';', t('Semicolon', '分号')],
  ['\t', t('Tab', '制表符')],
  ['|', t('Vertical bar', '竖线')],
];

interface OptionsProps {
  title: string;
  columns?: Column[];
  children?: ReactNode;
  onSubmit(options: ImportOptions): Promise<unknown>;
}

function readOptions(form: FormData, columns: Column[]): ImportOptions {
  const text = (name: string): string | undefined => String(form.get(name)) || undefined;
  const number = (name: string): number | undefined => (text(name) ? Number(text(name)) : undefined);
  const types = columns.map(({ name }) => [name, text(`type ${name}`) as ColumnType | undefined]);
  return {
    encoding: text('encoding'),
    delimiter: text('delimiter'),
    titleRows: number('titleRows'),
    headerRows: number('headerRows'),
    types: Object.fromEntries(types.filter(([, type]) => type)),
  };
}

export function ImportOptionsDialog({ title, columns = [], children, onSubmit }: OptionsProps): ReactNode {
  const rows = { type: 'number', min: 0, placeholder: AUTOMATIC[1] };
  return (
    <FormDialog title={title} action={t('Import', '导入')} onSubmit={(form) => onSubmit(readOptions(form, columns))}>
      {children}
      <div className="grid grid-cols-2 gap-3">
        <SelectField label={t('Encoding', '编码')} name="encoding" options={ENCODINGS} />
        <SelectField label={t('Separator', '分隔符')} name="delimiter" options={DELIMITERS} />
        <TextField label={t('Title rows to skip', '表头上方的行数')} name="titleRows" max={100} {...rows} />
        <TextField label={t('Header rows', '表头的行数')} name="headerRows" max={3} {...rows} />
      </div>
      {columns.length > 0 && (
        <fieldset className="grid grid-cols-2 gap-3">
          <legend className="mb-2 text-soft">{t('Column types', '各列的类型')}</legend>
          {columns.map(({ name }) => (
            <SelectField
              key={name}
              label={name}
              name={`type ${name}`}
              options={[AUTOMATIC, ...Object.entries(TYPE_NAMES)]}
            />
          ))}
        </fieldset>
      )}
    </FormDialog>
  );
}
