import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import type { MergeMode } from '../../../shared/contracts/imports.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { refreshTable } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { SPREADSHEETS, type UploadProgress, uploadFile } from '../sources/upload-file.ts';
import { UploadStatus } from '../sources/upload-status.tsx';
import { Failure, Notice } from '../ui/feedback.tsx';
import { chooseFile } from '../ui/files.ts';

interface Merge {
  choose(mode: MergeMode): void;
  running?: UploadProgress & { name: string };
  /** The file that went in, if it needed no preview. */
  added?: string;
  error: Error | null;
}

export function useMerge(table: Table): Merge {
  const [, navigate] = useLocation();
  const [progress, setProgress] = useState<UploadProgress>({ stage: 'waiting', fraction: 0 });
  const { mutate, variables, data, error, isPending } = useMutation({
    async mutationFn({ file, mode }: { file: File; mode: MergeMode }) {
      const result = await uploadFile(table.sourceId, file, { tableId: table.id, mode }, setProgress);
      await refreshTable(table);
      return { ...result, revision: table.revision + 1 };
    },
  });
  const start = (file: File, mode: MergeMode): void =>
    mutate(
      { file, mode },
      { onSuccess: ({ cleaningId }) => cleaningId && navigate(`/tables/${table.id}/clean?preview=${cleaningId}`) },
    );
  return {
    choose: (mode) => chooseFile(SPREADSHEETS, (file) => start(file, mode)),
    running: isPending ? { ...progress, name: variables.file.name } : undefined,
    added: data?.revision === table.revision && !data.cleaningId ? variables?.file.name : undefined,
    error,
  };
}

export function MergeStatus({ merge: { running, added, error } }: { merge: Merge }): ReactNode {
  if (running) return <UploadStatus {...running} />;
  if (added)
    return <Notice tone="good">{t(`${added} is in. Undo takes it out again.`, `已导入 ${added}，可以撤销。`)}</Notice>;
  return <Failure error={error} />;
}
