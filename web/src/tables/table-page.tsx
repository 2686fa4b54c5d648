import { useMutation } from '@tanstack/react-query';
import { Download, FilePlus2, MessageSquare, Redo2, Replace, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useHistoryState } from 'wouter/use-browser-location';
import type { ExportFormat, ExportResult, Table } from '../../../shared/contracts/tables.ts';
import { runJob } from '../api/http.ts';
import { refresh, useSource, useTable } from '../api/queries.ts';
import { CleanView } from '../cleaning/clean-view.tsx';
import { TableStarters } from '../explore/starter-links.tsx';
import { useChanges } from '../grid/change-queue.ts';
import { RowsView } from '../grid/rows-view.tsx';
import { Unsaved } from '../grid/unsaved.tsx';
import { useRowQuery } from '../grid/use-row-query.ts';
import { t } from '../language/language.ts';
import { ProfileView } from '../profile/profile-view.tsx';
import { buttonClass, IconButton } from '../ui/button.tsx';
import { Failure, Loaded, Working } from '../ui/feedback.tsx';
import { tableSize } from '../ui/format.ts';
import { Menu } from '../ui/menu.tsx';
import { Page } from '../ui/page.tsx';
import { deleteItem } from '../ui/prompts.tsx';
import { DetailsView } from './details-view.tsx';
import { HistoryView } from './history-view.tsx';
import { LeftOutNotice } from './left-out-notice.tsx';
import { MergeStatus, useMerge, WaitingFilesNotice } from './merge.tsx';
import type { TableProps } from './table-props.ts';
import { useUndoKeys } from './use-undo-keys.ts';

const VIEWS: Record<string, (props: TableProps) => ReactNode> = {
  profile: ProfileView,
  clean: CleanView,
  history: HistoryView,
  details: DetailsView,
};

export default function TablePage({ id, tab }: { id: string; tab: string | undefined }): ReactNode {
  return <Loaded query={useTable(id)}>{(table) => <WithOwner table={table} tab={tab} />}</Loaded>;
}

function WithOwner({ table, tab }: { table: Table; tab: string | undefined }): ReactNode {
  return (
    <Loaded query={useSource(table.sourceId)}>
      {({ kind }) => <TableViews table={table} isOwn={kind === 'upload'} tab={tab} />}
    </Loaded>
  );
}

function TableViews({ table, isOwn, tab = '' }: TableProps & { tab: string | undefined }): ReactNode {
  const [path, sourcePath] = [`/tables/${table.id}`, `/sources/${table.sourceId}`];
  const [, navigate] = useLocation();
  const merge = useMerge(table);
  const isNew = useHistoryState<{ isNew?: boolean } | null>()?.isNew;
  const [{ waiting }, queue] = useChanges(table);
  const step = (kind: 'undo' | 'redo'): void => queue.add(table, { kind });
  useUndoKeys(isOwn && tab === '' ? step : undefined);
  const [{ filter, sort }] = useRowQuery(table.revision);
  const download = useMutation({
    async mutationFn({ format, isFiltered }: { format: ExportFormat; isFiltered?: boolean }) {
      await queue.settled;
      const shown = isFiltered && { filter, sort: sort?.by, direction: sort?.direction };
      location.assign((await runJob<ExportResult>(`${path}/exports`, { format, ...shown })).url);
    },
  });
  const exports = (['csv', 'xlsx'] as const).flatMap((format) => {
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

  const tabs = [
    { href: path, label: t('Rows', '数据') },
    { href: `${path}/profile`, label: t('Profile', '概况') },
    ...(isOwn
      ? [
          { href: `${path}/clean`, label: t('Clean', '清洗') },
          { href: `${path}/history`, label: t('History', '历史') },
        ]
      : []),
    { href: `${path}/details`, label: t('Details', '说明') },
  ];
  const actions = (
    <>
      {isOwn && (
        <span className="flex">
          <IconButton
            label={t('Undo', '撤销')}
            icon={Undo2}
            disabled={!table.canUndo && waiting.length === 0}
            onClick={() => step('undo')}
          />
          <IconButton
            label={t('Redo', '重做')}
            icon={Redo2}
            disabled={!table.canRedo && waiting.length === 0}
            onClick={() => step('redo')}
          />
        </span>
      )}
      <Menu
        label={t('More', '更多')}
        items={[
          isOwn && { label: t('Append a file', '追加文件'), icon: FilePlus2, run: () => merge.choose('append') },
          isOwn && { label: t('Replace with a file', '用文件替换'), icon: Replace, run: () => merge.choose('replace') },
          ...exports,
          isOwn &&
            deleteItem(table.name, path, () =>
              refresh(sourcePath, '/cleanings').then(() => navigate(sourcePath, { replace: true })),
            ),
        ]}
      />
      <Link href={sourcePath} className={buttonClass('primary')}>
        <MessageSquare /> {t('Ask', '提问')}
      </Link>
    </>
  );
  const View = (Object.hasOwn(VIEWS, tab) && VIEWS[tab]) || RowsView;
  return (
    <Page title={table.name} detail={tableSize(table)} actions={actions} tabs={tabs}>
      <div className="space-y-2 border-b p-3 empty:hidden sm:px-6">
        <Unsaved table={table} />
        <Failure error={download.error} />
        {download.isPending && <Working>{t('Preparing the file…', '正在生成文件…')}</Working>}
        {isNew && table.revision === 1 && <LeftOutNotice table={table} />}
        {isNew && table.revision === 1 && <TableStarters table={table} />}
        <MergeStatus merge={merge} />
        {isOwn && <WaitingFilesNotice table={table} />}
      </div>
      <View table={table} isOwn={isOwn} />
    </Page>
  );
}
