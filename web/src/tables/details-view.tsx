import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { ImportOptions } from '../../../shared/contracts/imports.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { get, runJob, send } from '../api/http.ts';
import { refreshTable } from '../api/queries.ts';
import { DefinitionSection } from '../derived/definition-section.tsx';
import { t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { ImportOptionsDialog, inFull } from '../sources/import-options.tsx';
import { Button } from '../ui/button.tsx';
import { openDialog } from '../ui/dialog.tsx';
import { Failure, Notice } from '../ui/feedback.tsx';
import { LongTextField, TextField } from '../ui/fields.tsx';
import { Body, Section } from '../ui/page.tsx';
import type { TableProps } from './table-props.ts';

export function DetailsView({ table, mayEdit }: TableProps): ReactNode {
  const again = t('Import with other settings', '换一种设置重新导入');
  const path = `/tables/${table.id}`;
  const reimport = (options: ImportOptions): Promise<unknown> =>
    runJob(`${path}/reimport`, { revision: table.revision, options: inFull(options) }).finally(() =>
      refreshTable(table),
    );
  const settings = (initial: ImportOptions): ReactNode => (
    <ImportOptionsDialog title={again} path={path} initial={initial} onSubmit={reimport}>
      <p className="text-soft">
        {t(
          'The file is read again, without your edits and cleanings. Undo brings them back.',
          '将重新读取原文件，不保留之前的修改和清洗。撤销即可找回。',
        )}
      </p>
    </ImportOptionsDialog>
  );
  const open = useMutation({
    mutationFn: () => get<{ options: ImportOptions }>(`${path}/import-options`),
    onSuccess: ({ options }) => openDialog(settings(options)),
  });
  return (
    <Body>
      {table.derived && <DefinitionSection table={table} derived={table.derived} />}
      {mayEdit && !table.derived && (
        <Section
          title={t('How the file was read', '文件是如何读取的')}
          actions={<Button onClick={() => open.mutate()}>{again}</Button>}
        >
          <Failure error={open.error} />
          <ul className="list-disc space-y-1 pl-5 text-soft">
            {table.keyedImportNotes.map((note, index) => (
              <li key={index} className="break-words">
                {serverText(note)}
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Section
        title={t('Descriptions', '描述')}
        hint={t('The model reads these before it answers.', '模型在回答之前会先读这些描述。')}
      >
        <Descriptions key={table.revision} table={table} mayEdit={mayEdit} />
      </Section>
    </Body>
  );
}

function describe(table: Table, form: FormData): Promise<unknown> {
  const columns = Object.fromEntries(table.columns.map(({ name }) => [name, form.get(`of ${name}`)]));
  return send('PATCH', `/tables/${table.id}`, { description: form.get('description'), columns });
}

function Descriptions({ table, mayEdit }: TableProps): ReactNode {
  const [isSaved, setIsSaved] = useState(false);
  const save = useMutation({
    mutationFn: (form: FormData) => describe(table, form),
    onSuccess: () => refreshTable(table).then(() => setIsSaved(true)),
  });
  const field = { readOnly: !mayEdit, maxLength: 2000 };
  return (
    <form
      className="space-y-3"
      onInput={() => setIsSaved(false)}
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate(new FormData(event.currentTarget));
      }}
    >
      <LongTextField
        label={t('The table', '整张表')}
        name="description"
        defaultValue={table.description ?? ''}
        {...field}
      />
      <div className="grid gap-3 sm:grid-cols-2">
        {table.columns.map(({ name, description }) => (
          <TextField key={name} label={name} name={`of ${name}`} defaultValue={description} {...field} />
        ))}
      </div>
      <Failure error={save.error} />
      {isSaved && <Notice tone="good">{t('Saved.', '已保存。')}</Notice>}
      {mayEdit && (
        <Button type="submit" look="primary" disabled={save.isPending}>
          {t('Save', '保存')}
        </Button>
      )}
    </form>
  );
}
