import { LogOut, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Workspace } from '../../../shared/contracts/workspaces.ts';
import { send } from '../api/http.ts';
import { canEdit, refresh, useApi, useBoards, useLeave, useSources } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { createSource } from '../sources/create-source.ts';
import { Button } from '../ui/button.tsx';
import { FormDialog, openDialog } from '../ui/dialog.tsx';
import { Loaded } from '../ui/feedback.tsx';
import { Menu } from '../ui/menu.tsx';
import { Body, List, ListItem, Page, Section } from '../ui/page.tsx';
import { askForName, deleteItem, renameItem } from '../ui/prompts.tsx';
import { AuditView } from './audit-view.tsx';
import { MemberList } from './member-list.tsx';
import { ROLE_NAMES } from './roles.ts';

export default function WorkspacePage({ id, tab }: { id: string; tab: string | undefined }): ReactNode {
  return (
    <Loaded query={useApi<Workspace>(`/workspaces/${id}`)}>{(workspace) => <Views {...{ workspace, tab }} />}</Loaded>
  );
}

function Views({ workspace, tab }: { workspace: Workspace; tab: string | undefined }): ReactNode {
  const { id, name, role, members } = workspace;
  const [path, isOwner] = [`/workspaces/${id}`, role === 'owner'];
  const leave = useLeave();
  const leaving = t('Leave the workspace', '退出工作区');
  const quit = (): Promise<unknown> =>
    send('DELETE', `${path}/members/${members.find(({ isYou }) => isYou)?.userId}`).then(leave);
  const confirm = (
    <FormDialog title={leaving} action={t('Leave', '退出')} look="danger" onSubmit={quit}>
      <p className="text-soft">
        {t(
          'What you brought stays in it, and your links into it stop working.',
          '你带来的内容会留在工作区，你分享的相关链接会失效。',
        )}
      </p>
    </FormDialog>
  );
  const menu = (
    <Menu
      label={t('More', '更多')}
      items={[
        isOwner &&
          renameItem(name, (next) => send('PATCH', path, { name: next }).then(() => refresh(path, '/workspaces'))),
        { label: leaving, icon: LogOut, run: () => openDialog(confirm) },
        isOwner && deleteItem(name, path, leave, t('Its log goes with it.', '操作日志会一并删除。')),
      ]}
    />
  );
  const tabs = [
    { href: path, label: t('Overview', '概览') },
    { href: `${path}/log`, label: t('Log', '操作日志') },
  ];
  return (
    <Page title={name} detail={ROLE_NAMES[role]} actions={menu} tabs={isOwner ? tabs : undefined}>
      {tab === 'log' ? (
        <AuditView path={path} />
      ) : (
        <Body>
          <Contents workspace={workspace} />
          <MemberList workspace={workspace} />
        </Body>
      )}
    </Page>
  );
}

function Contents({ workspace }: { workspace: Workspace }): ReactNode {
  const isIn = ({ workspaceId }: { workspaceId?: string | null }): boolean => workspaceId === workspace.id;
  const sources = useSources().data?.sources.filter(isIn) ?? [];
  const boards = useBoards().data?.boards.filter(isIn) ?? [];
  const [, navigate] = useLocation();
  const making = t('New source', '新建数据源');
  async function create(name: string): Promise<void> {
    const id = await createSource(name, workspace.id);
    await refresh('/sources');
    navigate(`/sources/${id}`);
  }
  return (
    <Section
      title={t('Sources and boards', '数据源和看板')}
      actions={
        canEdit(workspace) && (
          <Button onClick={() => askForName(making, '', create)}>
            <Plus /> {making}
          </Button>
        )
      }
    >
      <List
        empty={t(
          'None yet. A source or a board can be moved here from its own menu.',
          '还没有内容。可以通过数据源或看板自己的菜单把它移到这里。',
        )}
      >
        {[
          ...sources.map(({ id, name }) => (
            <ListItem key={id} title={name} href={`/sources/${id}`} detail={t('Source', '数据源')} />
          )),
          ...boards.map(({ id, name }) => (
            <ListItem key={id} title={name} href={`/boards/${id}`} detail={t('Board', '看板')} />
          )),
        ]}
      </List>
    </Section>
  );
}
