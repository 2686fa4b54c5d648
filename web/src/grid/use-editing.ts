import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { Cell, Table } from '../../../shared/contracts/tables.ts';
import { send } from '../api/http.ts';
import { refreshTable } from '../api/queries.ts';

export interface Draft {
  rowId: string;
  column: string;
  before: Cell;
  text: string;
  /** The one that was on screen when the typing began. */
  revision: number;
}

export interface Editing {
  draft: Draft | undefined;
  /** The last one that was saved, to show until the rows have been read again. */
  saved: Draft | undefined;
  isSaving: boolean;
  error: Error | null;
  setDraft(draft: Draft | undefined): void;
  save(draft: Draft, then?: () => void): void;
}

export const isConflict = (error: Error | null): boolean =>
  error instanceof AppError && error.code === 'REVISION_CONFLICT';

export function useEditing(table: Table): Editing {
  const [draft, setDraft] = useState<Draft>();
  const saving = useMutation({
    mutationFn: ({ rowId, column, text, revision }: Draft) =>
      send('PATCH', `/tables/${table.id}/rows/${rowId}`, { revision, column, value: text || null }),
    onSettled: () => refreshTable(table),
  });

  function save(edit: Draft, then?: () => void): void {
    if (saving.isPending) return;
    const finish = (): void => {
      setDraft(undefined);
      then?.();
    };
    if (edit.text === (edit.before ?? '')) finish();
    // After a conflict the user has been shown the latest, so saving again is meant.
    else saving.mutate(isConflict(saving.error) ? { ...edit, revision: table.revision } : edit, { onSuccess: finish });
  }
  return {
    draft,
    saved: saving.isSuccess && saving.variables.revision + 1 === table.revision ? saving.variables : undefined,
    isSaving: saving.isPending,
    error: saving.error,
    save,
    setDraft(next) {
      if (saving.isPending) return;
      if (saving.error && (next?.rowId !== draft?.rowId || next?.column !== draft?.column)) saving.reset();
      setDraft(next);
    },
  };
}
