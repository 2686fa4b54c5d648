import { useMutation } from '@tanstack/react-query';
import { Download, MessageSquare, Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { StartedJob } from '../../../shared/contracts/jobs.ts';
import type { ExportFormat, Table } from '../../../shared/contracts/tables.ts';
import { counted } from '../../../shared/contracts/text.ts';
import { awaitJob, post } from '../api/http.ts';
import { refreshTable, useSources, useTable } from '../api/queries.ts';
import { CleanView } from '../cleaning/clean-view.tsx';
import { Button, buttonClass } from '../ui/button.tsx';
import { Failure, Loaded } from '../ui/feedback.tsx';
import { Page } from '../ui/page.tsx';
import { ProfileView } from './profile-view.tsx';
import { RowsView } from './rows-view.tsx';

export function TablePage({ id, tab }: { id: string; tab: string | undefined }): ReactNode {
  return <Loaded query={useTable(id)}>{(table) => <TableViews table={table} tab={tab} />}</Loaded>;
}

function TableViews({ table, tab }: { table: Table; tab: string | undefined }): ReactNode {
  const path = `/tables/${table.id}`;
  const isOwn = useSources().data?.sources.find(({ id }) => id === table.sourceId)?.kind === 'upload';
  const step = useMutation({
    mutationFn: (direction: 'undo' | 'redo') => post(`${path}/${direction}`, { revision: table.revision }),
    onSettled: () => refreshTable(table),
  });
  const download = useMutation({
    async mutationFn(format: ExportFormat) {
      const { jobId } = await post<StartedJob>(`${path}/exports`, { format });
      location.assign((await awaitJob<{ url: string }>(jobId)).url);
    },
  });

  const tabs = [
    { href: path, label: 'Rows' },
    { href: `${path}/profile`, label: 'Profile' },
    ...(isOwn ? [{ href: `${path}/clean`, label: 'Clean' }] : []),
  ];
  const actions = (
    <>
      {table.canUndo && (
        <Button disabled={step.isPending} onClick={() => step.mutate('undo')}>
          <Undo2 /> Undo
        </Button>
      )}
      {table.canRedo && (
        <Button disabled={step.isPending} onClick={() => step.mutate('redo')}>
          <Redo2 /> Redo
        </Button>
      )}
      {(['csv', 'xlsx'] as const).map((format) => (
        <Button
          key={format}
          aria-label={`Export ${format.toUpperCase()}`}
          disabled={download.isPending}
          onClick={() => download.mutate(format)}
        >
          <Download /> {format.toUpperCase()}
        </Button>
      ))}
      <Link href={`/sources/${table.sourceId}`} className={buttonClass('primary')}>
        <MessageSquare /> Ask
      </Link>
    </>
  );
  const error = step.error ?? download.error;
  return (
    <Page
      title={table.name}
      detail={`${counted(table.rowCount, 'row')}, ${counted(table.columns.length, 'column')}`}
      actions={actions}
      tabs={tabs}
    >
      {error && (
        <div className="p-3">
          <Failure error={error} />
        </div>
      )}
      {tab === 'profile' ? (
        <ProfileView table={table} isOwn={isOwn} />
      ) : tab === 'clean' ? (
        <CleanView table={table} />
      ) : (
        <RowsView key={table.revision} table={table} />
      )}
    </Page>
  );
}
