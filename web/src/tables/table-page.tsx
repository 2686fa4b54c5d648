import type { LucideIcon } from 'lucide-react';
import { Columns3, FilePlus2, MessageSquare, Redo2, Replace, SquareFunction, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useHistoryState } from 'wouter/use-browser-location';
import type { Step } from '../../../shared/contracts/recipes.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { send } from '../api/http.ts';
import { canEdit, refresh, refreshTable, useSource, useTable } from '../api/queries.ts';
import { CleanView } from '../cleaning/clean-view.tsx';
import { StepDialog } from '../cleaning/step-dialog.tsx';
import { STEP_KINDS } from '../cleaning/step-kinds.ts';
import { useStartPreview } from '../cleaning/use-preview.ts';
import { DependentsNotice } from '../derived/dependents-notice.tsx';
import { DerivedStatus } from '../derived/derived-status.tsx';
import { makingItems } from '../derived/make-dialogs.tsx';
import { Tally } from '../derived/tally.tsx';
import { TableStarters } from '../explore/starter-links.tsx';
import { useChanges } from '../grid/change-queue.ts';
import { RowsView } from '../grid/rows-view.tsx';
import { Unsaved } from '../grid/unsaved.tsx';
import { t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { MarksNotice, marksItem } from '../masks/marks.tsx';
import { ProfileView } from '../profile/profile-view.tsx';
import { buttonClass, IconButton } from '../ui/button.tsx';
import { openDialog } from '../ui/dialog.tsx';
import { Failure, Loaded, Notice, Working } from '../ui/feedback.tsx';
import { tableSize } from '../ui/format.ts';
import type { MenuItem } from '../ui/menu.tsx';
import { Menu } from '../ui/menu.tsx';
import { Page } from '../ui/page.tsx';
import { deleteItem, renameItem } from '../ui/prompts.tsx';
import { DetailsView } from './details-view.tsx';
import { HistoryView } from './history-view.tsx';
import { LeftOutNotice } from './left-out-notice.tsx';
import { MergeStatus } from './merge-status.tsx';
import type { TableProps } from './table-props.ts';
import { useExports } from './use-exports.ts';
import { useMerge } from './use-merge.ts';
import { useUndoKeys } from './use-undo-keys.ts';
import { WaitingFilesNotice } from './waiting-files-notice.tsx';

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
  return <Loaded query={useSource(table.sourceId)}>{(source) => <TableViews {...{ table, source, tab }} />}</Loaded>;
}

function TableViews({ table, source, tab = '' }: { table: Table; source: Source; tab: string | undefined }): ReactNode {
  const mayEdit = canEdit(source);
  const [path, sourcePath] = [`/tables/${table.id}`, `/sources/${table.sourceId}`];
  const [, navigate] = useLocation();
  const merge = useMerge(table);
  const isNew = useHistoryState<{ isNew?: boolean } | null>()?.isNew;
  const [{ waiting }, queue] = useChanges(table);
  const step = (kind: 'undo' | 'redo'): void => queue.add(table, { kind });
  useUndoKeys(mayEdit && tab === '' ? step : undefined);
  const download = useExports(table);
  const preview = useStartPreview(table.id);
  const stepItem = (kind: Step['kind'], icon: LucideIcon): MenuItem => {
    const columns = table.columns.map(({ name }) => name);
    const save = (made: Step): void => preview.mutate({ recipe: { version: 1, steps: [made] } });
    return {
      label: STEP_KINDS[kind][0],
      icon,
      run: () => openDialog(<StepDialog step={{ kind }} columns={columns} onSave={save} />),
    };
  };
  const { derived } = table;
  const takesFiles = mayEdit && !derived;

  const tabs = [
    { href: path, label: t('Rows', '数据') },
    { href: `${path}/profile`, label: t('Profile', '概况') },
    ...(mayEdit ? [{ href: `${path}/clean`, label: t('Clean', '清洗') }] : []),
    ...(source.kind === 'demo' ? [] : [{ href: `${path}/history`, label: t('History', '历史') }]),
    { href: `${path}/details`, label: t('Details', '说明') },
  ];
  const actions = (
    <>
      {mayEdit && (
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
          takesFiles && { label: t('Append a file', '追加文件'), icon: FilePlus2, run: () => merge.choose('append') },
          takesFiles && {
            label: t('Replace with a file', '用文件替换'),
            icon: Replace,
            run: () => merge.choose('replace'),
          },
          mayEdit && stepItem('formula', SquareFunction),
          ...makingItems(source, table),
          ...download.items,
          mayEdit && renameItem(table.name, (name) => send('PATCH', path, { name }).then(() => refreshTable(table))),
          mayEdit && stepItem('rename', Columns3),
          source.role === 'owner' && marksItem(table),
          mayEdit &&
            deleteItem(
              table.name,
              path,
              () => refresh(sourcePath, '/cleanings').then(() => navigate(sourcePath, { replace: true })),
              <DependentsNotice tableId={table.id} />,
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
      {/* Notices must leave room for the rows. */}
      <div className="max-h-[38dvh] shrink-0 space-y-2 overflow-y-auto border-b p-3 empty:hidden max-sm:fades-below sm:max-h-[50dvh] sm:px-6">
        <Unsaved table={table} />
        <Failure error={download.error ?? preview.error} />
        {download.isPending && <Working>{t('Preparing the file…', '正在生成文件…')}</Working>}
        <MergeStatus merge={merge} />
        {takesFiles && <WaitingFilesNotice table={table} />}
        {table.unworked?.map((said) => (
          <Notice key={said.message} tone="warn">
            {serverText(said)}
          </Notice>
        ))}
        {tab === '' && <MarksNotice table={table} role={source.role} />}
        {derived && <DerivedStatus {...{ table, derived }} />}
        {derived && derived.tally.length > 0 && tab === '' && <Tally {...{ table, derived }} />}
        {isNew && table.revision === 1 && <LeftOutNotice table={table} />}
        {isNew && table.revision === 1 && <TableStarters table={table} />}
      </div>
      <View table={table} mayEdit={mayEdit} />
    </Page>
  );
}
