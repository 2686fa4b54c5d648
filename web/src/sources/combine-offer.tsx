import { useMutation } from '@tanstack/react-query';
import { Merge } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { Link } from 'wouter';
import type { Source } from '../../../shared/contracts/sources.ts';
import { refresh, refreshTable } from '../api/queries.ts';
import { listed, t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { WaitingFilesNotice } from '../tables/waiting-files-notice.tsx';
import { Button } from '../ui/button.tsx';
import { FormDialog, openDialog } from '../ui/dialog.tsx';
import { Failure, Notice } from '../ui/feedback.tsx';
import { CheckGroup, TextField } from '../ui/fields.tsx';
import { FirstFew } from '../ui/first-few.tsx';
import { count } from '../ui/format.ts';
import type { AlikeTables } from './alike-tables.ts';
import { alikeTables, isUntouched, sharedName } from './alike-tables.ts';
import type { Combined, Combining } from './combine.ts';
import { combine } from './combine.ts';
import { UploadStatus } from './upload-status.tsx';

const keyOf = ({ others }: AlikeTables): string => `apart ${others[0]?.id} ${others.length}`;

/** Offers one table for files or sheets of one shape. */
export function CombineOffer({ source }: { source: Source }): ReactNode {
  const [progress, setProgress] = useState({ label: '', fraction: 0 });
  const [, showAgain] = useState({});
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: (combining: Combining) => combine(combining, (label, fraction) => setProgress({ label, fraction })),
    onSettled: (_done, _error, { target }) => refreshTable(target).then(() => refresh('/sources')),
  });
  if (isPending) return <UploadStatus name={progress.label} stage="reading" fraction={progress.fraction} />;

  function offer(group: AlikeTables): ReactNode {
    const { target, others } = group;
    const names = listed(others.slice(0, 3).map(({ name }) => name)) + (others.length > 3 ? '…' : '');
    const isNew = isUntouched(target);
    function keepApart(): void {
      localStorage.setItem(keyOf(group), '');
      showAgain({});
    }
    return (
      <Notice key={target.id}>
        <p className="text-ink">
          {isNew
            ? t(
                `${others.length + 1} tables look like parts of one: ${target.name}, ${names}`,
                `有 ${others.length + 1} 张表像是同一张表的不同部分：${target.name}、${names}`,
              )
            : t(
                `This looks like more rows for ${target.name}: ${names}`,
                `以下内容像是 ${target.name} 的新数据：${names}`,
              )}
        </p>
        <div className="flex flex-wrap gap-2">
          <Button look="primary" onClick={() => openDialog(<CombineDialog {...{ source, group }} onStart={mutate} />)}>
            <Merge />
            <span className="truncate">
              {isNew ? t('Combine them', '合并为一张表') : t(`Add to ${target.name}`, `加入 ${target.name}`)}
            </span>
          </Button>
          <Button onClick={keepApart}>{t('Keep them apart', '保持分开')}</Button>
        </div>
      </Notice>
    );
  }
  return (
    <>
      <Failure error={error} />
      {data && <Outcome {...data} />}
      {alikeTables(source.tables)
        .filter((group) => localStorage.getItem(keyOf(group)) === null)
        .map(offer)}
    </>
  );
}

function CombineDialog({
  source,
  group: { target, others },
  onStart,
}: {
  source: Source;
  group: AlikeTables;
  onStart(combining: Combining): void;
}): ReactNode {
  const isNew = isUntouched(target);
  const alike = isNew ? [target, ...others] : others;
  const choices = [...new Set([...alike, ...source.tables.filter(isUntouched)])];
  async function start(form: FormData): Promise<void> {
    const chosen = choices.filter(({ name }) => form.getAll('table').includes(name));
    const [first, ...rest] = isNew ? chosen : [target, ...chosen];
    if (!first || rest.length === 0) throw new Error(t('Tick the tables to combine.', '请选择要合并的表。'));
    onStart({ target: first, others: rest, name: String(form.get('name') ?? first.name) });
  }
  return (
    <FormDialog
      title={isNew ? t('Combine tables', '合并多张表') : t(`Add to ${target.name}`, `加入 ${target.name}`)}
      action={t('Combine', '合并')}
      onSubmit={start}
    >
      <CheckGroup
        label={t('Tables', '数据表')}
        name="table"
        options={choices.map(({ name }) => name)}
        initial={alike.map(({ name }) => name)}
      />
      {isNew && (
        <TextField
          label={t('Name', '名称')}
          name="name"
          defaultValue={sharedName(alike.map(({ name }) => name)) || t('combined', '合并表')}
          required
          maxLength={200}
        />
      )}
      <p className="text-soft">
        {t(
          'Their files go into one table, in place of these. A file that could make a total wrong waits for your review.',
          '这些文件将合并到一张表中，原来的各表不再保留。可能导致合计出错的文件会等你确认。',
        )}
      </p>
    </FormDialog>
  );
}

function Outcome({ table, warnings, left }: Combined): ReactNode {
  const opening = (
    <Link href={`/tables/${table.id}`} className="link">
      {table.name}
    </Link>
  );
  return (
    <>
      <Notice tone={left.length > 0 ? 'info' : 'good'}>
        <p>
          {opening} {t(`now has ${count(table.rowCount, 'row')}.`, `现在有 ${count(table.rowCount, 'row')}。`)}
        </p>
      </Notice>
      {left.map(({ fileName, reason }) => (
        <Notice key={fileName} tone="bad">
          <p className="font-medium">{t(`${fileName} is not in it.`, `${fileName} 没有合并进去。`)}</p>
          <p>{serverText(reason)}</p>
        </Notice>
      ))}
      {left.length > 0 && <WaitingFilesNotice table={table} />}
      {warnings.length > 0 && (
        <Notice tone="warn">
          <FirstFew>
            {warnings.map(({ fileName, said }) => (
              <p key={fileName + said.message}>
                <b>{fileName}</b> {serverText(said)}
              </p>
            ))}
          </FirstFew>
        </Notice>
      )}
    </>
  );
}
