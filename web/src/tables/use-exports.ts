import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ExportFormat, ExportResult, Table } from '../../../shared/contracts/tables.ts';
import { runJob } from '../api/http.ts';
import { useChanges } from '../grid/change-queue.ts';
import { useRowQuery } from '../grid/use-row-query.ts';
import { t } from '../language/language.ts';
import type { MenuItem } from '../ui/menu.tsx';

/** The menu's items for exporting a table, and the state of the one that was chosen. */
export function useExports(table: Table): { items: MenuItem[]; error: Error | null; isPending: boolean } {
  const [, queue] = useChanges(table);
  const [{ filter, sort }] = useRowQuery(table.revision);
  const path = `/tables/${table.id}`;
  const download = useMutation({
    async mutationFn({ format, isFiltered }: { format: ExportFormat; isFiltered?: boolean }) {
      await queue.settled;
      const shown = isFiltered && { filter, sort: sort?.by, direction: sort?.direction };
      location.assign((await runJob<ExportResult>(`${path}/exports`, { format, ...shown })).url);
    },
  });
  const items = (['csv', 'xlsx'] as const).flatMap((format) => {
    const name = format === 'csv' ? 'CSV' : 'Excel';
    const all = {
      label: t(`Export as ${name}`, `导出为 ${name}`),
      icon: Download,
      run: () => download.mutate({ format }),
    };
    if (filter.length === 0) return all;
    return [
      {
        ...all,
        label: t(`Export the filtered rows as ${name}`, `把筛选出的行导出为 ${name}`),
        run: () => download.mutate({ format, isFiltered: true }),
      },
      { ...all, label: t(`Export all rows as ${name}`, `把全部行导出为 ${name}`) },
    ];
  });

  return { items, error: download.error, isPending: download.isPending };
}
