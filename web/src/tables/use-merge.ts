import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link, useLocation, useSearchParams } from 'wouter';
import type { WaitingFiles } from '../../../shared/contracts/cleanings.ts';
import type { MergeMode } from '../../../shared/contracts/imports.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { refreshTable, useApi } from '../api/queries.ts';
import { previewPath } from '../cleaning/use-preview.ts';
import { t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import type { UploadProgress } from '../sources/upload-file.ts';
import { SPREADSHEETS, uploadFile } from '../sources/upload-file.ts';
import { UploadStatus } from '../sources/upload-status.tsx';
import { Notice } from '../ui/feedback.tsx';
import { chooseFiles } from '../ui/files.ts';
import { mappingAsker } from './mapping-dialog.tsx';

interface Merge {
  choose(mode: MergeMode): void;
  running?: UploadProgress & { name: string };
  /** The files that went in without a preview. */
  added: string[];
  refused: { name: string; error: Error }[];
}

/** Several files go one after another, in the order of their names. One that is refused does not stop the rest. */
export function useMerge(table: Table): Merge {
  const [, navigate] = useLocation();
  const [running, setRunning] = useState<Merge['running']>();
  const { mutate, data, isPending } = useMutation({
    async mutationFn({ files, mode }: { files: File[]; mode: MergeMode }) {
      const outcome = { added: [] as string[], refused: [] as Merge['refused'], previews: [] as string[] };
      const finishing = mappingAsker();
      for (const file of files.toSorted((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }))) {
        const { name } = file;
        setRunning({ name, stage: 'waiting', fraction: 0 });
        await uploadFile(
          table.sourceId,
          file,
          { tableId: table.id, mode },
          (progress) => setRunning({ ...progress, name }),
          finishing(name),
        ).then(
          ({ cleaningId }) => (cleaningId ? outcome.previews.push(cleaningId) : outcome.added.push(name)),
          (error: Error) => outcome.refused.push({ name, error }),
        );
      }
      await refreshTable(table);
      return { ...outcome, revision: table.revision + outcome.added.length };
    },
  });
  const start = (files: File[], mode: MergeMode): void =>
    mutate({ files, mode }, { onSuccess: ({ previews: [first] }) => first && navigate(previewPath(table.id, first)) });
  return {
    choose: (mode) => chooseFiles(SPREADSHEETS, (files) => start(files, mode), mode === 'append'),
    running: isPending ? running : undefined,
    added: data?.revision === table.revision ? data.added : [],
    refused: data?.refused ?? [],
  };
}

export function MergeStatus({ merge: { running, added, refused } }: { merge: Merge }): ReactNode {
  if (running) return <UploadStatus {...running} />;
  const names = added.join(t(', ', '、'));
  const message =
    added.length > 1
      ? `${names} are in. Undo takes them out again, one by one.`
      : `${names} is in. Undo takes it out again.`;
  return (
    <>
      {added.length > 0 && <Notice tone="good">{t(message, `已导入 ${names}，可以撤销。`)}</Notice>}
      {refused.map(({ name, error }) => (
        <Notice key={name} tone="bad">
          <p className="font-medium">{name}</p>
          <p>{serverText(error)}</p>
        </Notice>
      ))}
    </>
  );
}

/** A file that waits is in no answer yet, so every view of its table says so. */
export function WaitingFilesNotice({ table }: { table: Table }): ReactNode {
  const shown = useSearchParams()[0].get('preview');
  const waiting = useApi<WaitingFiles>(`/tables/${table.id}/waiting-files`).data?.cleanings.filter(
    ({ id }) => id !== shown,
  );
  if (!waiting?.length) return null;
  return (
    <Notice>
      <p className="flex flex-wrap gap-x-3">
        {t('Not in the table yet, and waiting for your review:', '以下文件尚未加入表中，等待你确认：')}
        {waiting.map(({ id, merge }) => (
          <Link key={id} href={previewPath(table.id, id)} className="link">
            {merge?.fileName}
          </Link>
        ))}
      </p>
    </Notice>
  );
}
