import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useLocation } from 'wouter';
import type { MergeMode } from '../../../shared/contracts/imports.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { refreshTable } from '../api/queries.ts';
import { previewPath } from '../cleaning/use-preview.ts';
import type { UploadProgress } from '../sources/upload-file.ts';
import { SPREADSHEETS, uploadFile } from '../sources/upload-file.ts';
import { chooseFiles } from '../ui/files.ts';
import { mappingAsker } from './mapping-dialog.tsx';

export interface Merge {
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
