import type { ReactNode } from 'react';
import { useState } from 'react';
import type { AuditAction, AuditEvent, AuditPage, Role } from '../../../shared/contracts/workspaces.ts';
import { usePages } from '../api/use-pages.ts';
import { t } from '../language/language.ts';
import { count, formatTime } from '../ui/format.ts';
import { MorePages } from '../ui/more-pages.tsx';
import { Body, List, ListItem } from '../ui/page.tsx';
import { personName } from './member-list.tsx';
import { ROLE_NAMES } from './roles.ts';

const ACTIONS: Record<AuditAction, string> = {
  create: t('Made something new', '新建'),
  upload: t('Uploaded', '上传'),
  edit: t('Edited rows', '修改数据'),
  clean: t('Applied a preview', '应用预览'),
  undo: t('Undid', '撤销'),
  redo: t('Redid', '重做'),
  change: t('Changed', '更改'),
  delete: t('Deleted', '删除'),
  move: t('Moved in or out', '移入或移出'),
  ask: t('Asked', '提问'),
  query: t('Queried', '查询'),
  export: t('Exported', '导出'),
  share: t('Shared a link', '分享链接'),
  unshare: t('Revoked a link', '撤销链接'),
  mark: t('Set masks', '设置脱敏'),
  reveal: t('Looked up masked values', '查看脱敏内容'),
  invite: t('Invited', '邀请'),
  join: t('Joined', '加入'),
  changeRole: t('Changed a role', '更改角色'),
  remove: t('Removed a member', '移除成员'),
};

function detailOf({ action, detail }: AuditEvent): string | null {
  if (action === 'reveal' && Number(detail) > 0) return count(Number(detail), 'value');
  const isOfRole = action === 'invite' || action === 'join' || action === 'changeRole';
  return isOfRole && detail ? detail.replace(/\w+$/, (role) => ROLE_NAMES[role as Role]) : detail;
}

export function AuditView({ path }: { path: string }): ReactNode {
  // The log grows, so each visit reads it anew.
  const [openedAt] = useState(Date.now);
  const pages = usePages<AuditPage>(`${path}/audit`, 100, openedAt);
  return (
    <Body>
      {pages.data && (
        <List empty={t('Nothing has happened yet.', '还没有任何记录。')}>
          {pages.data.pages
            .flatMap(({ events }) => events)
            .map((event) => (
              <ListItem
                key={event.id}
                title={`${ACTIONS[event.action]} · ${event.target}`}
                detail={
                  <>
                    <p className="line-clamp-3 text-ink">{detailOf(event)}</p>
                    {personName(event)}
                    {event.byToken && t(', by token', '（通过令牌）')} · {formatTime(event.at)}
                  </>
                }
              />
            ))}
        </List>
      )}
      <MorePages pages={pages} />
    </Body>
  );
}
