import { Plus, ShieldCheck, Table2, Workflow } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { Link } from 'wouter';
import type { Source } from '../../../shared/contracts/sources.ts';
import { send } from '../api/http.ts';
import { canEdit, refresh, sourceName, useLeave, useSource, useWorkspaces } from '../api/queries.ts';
import { NewQuestion } from '../chat/new-question.tsx';
import { makingItems } from '../derived/make-dialogs.tsx';
import { StarterLinks, useStarters } from '../explore/starter-links.tsx';
import { t } from '../language/language.ts';
import { ModelsDialog } from '../masks/models-dialog.tsx';
import { TeachingView } from '../teaching/teaching-view.tsx';
import { openDialog } from '../ui/dialog.tsx';
import { Loaded, Waiting } from '../ui/feedback.tsx';
import { count, tableSize } from '../ui/format.ts';
import { Menu } from '../ui/menu.tsx';
import { Body, Page, Section } from '../ui/page.tsx';
import { deleteItem, renameItem } from '../ui/prompts.tsx';
import { moveItem } from '../workspaces/move-dialog.tsx';
import { CombineOffer } from './combine-offer.tsx';
import { DropZone } from './drop-zone.tsx';

const ExploreView = lazy(() => import('../explore/explore-view.tsx'));
const SqlConsole = lazy(() => import('./sql-console.tsx'));

export default function SourcePage({ id, tab }: { id: string; tab: string | undefined }): ReactNode {
  const leave = useLeave();
  const workspaces = useWorkspaces().data?.workspaces;
  const path = `/sources/${id}`;
  const tabs = [
    { href: path, label: t('Ask', '提问') },
    { href: `${path}/explore`, label: t('Explore', '探索') },
    { href: `${path}/sql`, label: 'SQL' },
    { href: `${path}/teach`, label: t('Knowledge', '业务知识') },
  ];
  const menuOf = ({ name, role, workspaceId, localOnly }: Source): ReactNode => (
    <Menu
      label={t('More', '更多')}
      items={[
        renameItem(name, (next) => send('PATCH', path, { name: next }).then(() => refresh(path, '/sources'))),
        role === 'owner' && moveItem(path, { name, workspaceId }),
        role === 'owner' && {
          label: t('Which models may see it', '允许使用的模型'),
          icon: ShieldCheck,
          run: () => openDialog(<ModelsDialog {...{ path, localOnly }} />),
        },
        role === 'owner' &&
          deleteItem(
            name,
            path,
            leave,
            t('Its tables, conversations and tiles go with it.', '其中的表、对话和看板卡片会一并删除。'),
          ),
      ]}
    />
  );
  return (
    <Loaded query={useSource(id)}>
      {(source) => (
        <Page
          title={sourceName(source)}
          detail={[count(source.tables.length, 'table'), workspaces?.find(({ id }) => id === source.workspaceId)?.name]
            .filter(Boolean)
            .join(' · ')}
          tabs={tabs}
          actions={canEdit(source) && menuOf(source)}
        >
          <Suspense fallback={<Waiting />}>
            {tab === 'explore' ? (
              <ExploreView source={source} />
            ) : tab === 'sql' ? (
              <SqlConsole source={source} />
            ) : tab === 'teach' ? (
              <TeachingView source={source} />
            ) : (
              <Overview source={source} />
            )}
          </Suspense>
        </Page>
      )}
    </Loaded>
  );
}

function Overview({ source }: { source: Source }): ReactNode {
  const starters = useStarters(source.id, source.tables) ?? [];
  const making = makingItems(source);
  return (
    <Body>
      {canEdit(source) && <CombineOffer source={source} />}
      {source.description && <p className="text-soft">{source.description}</p>}
      {source.tables.length > 0 && <NewQuestion source={source} />}
      {starters.length > 0 && (
        <Section title={t('Start with a chart', '先看一张图')} hint={t('These need no model.', '这些问题不需要模型。')}>
          <StarterLinks sourceId={source.id} starters={starters} />
        </Section>
      )}
      <Section
        title={t('Tables', '数据表')}
        actions={
          making.some(Boolean) && <Menu label={t('Make a table', '生成新表')} icon={Plus} showsLabel items={making} />
        }
      >
        <ul className="grid gap-2 sm:grid-cols-2">
          {source.tables.map((table) => (
            <li key={table.id} className="min-w-0">
              <Link
                href={`/tables/${table.id}`}
                className="flex items-center gap-3 rounded-lg border p-3 hover:bg-panel"
              >
                {table.derived ? (
                  <Workflow className="size-5 shrink-0 text-soft" />
                ) : (
                  <Table2 className="size-5 shrink-0 text-soft" />
                )}
                <span className="min-w-0">
                  <span className="block font-medium wrap-anywhere">{table.name}</span>
                  <span className="text-soft">{tableSize(table)}</span>
                  {table.derived && table.derived.status !== 'fresh' && (
                    <span className="ml-2 text-warn">
                      {table.derived.status === 'stale'
                        ? t('Refreshing…', '正在刷新…')
                        : t('Refresh failed', '刷新失败')}
                    </span>
                  )}
                </span>
              </Link>
            </li>
          ))}
        </ul>
        {canEdit(source) && <DropZone sourceId={source.id} />}
      </Section>
    </Body>
  );
}
