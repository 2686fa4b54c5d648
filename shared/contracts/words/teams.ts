import type { Entries } from './entry.ts';

export const TEAMS = {
  'role.editor': [
    'Only an editor or an owner of the workspace can do this.',
    '只有工作区的编辑者或所有者才能执行这个操作。',
  ],
  'role.owner': ['Only an owner of the workspace can do this.', '只有工作区的所有者才能执行这个操作。'],
  'workspace.lastOwner': ({ name }: { name: string }) => [
    `“${name}” would have no owner. Make another member an owner first.`,
    `这样“${name}”就没有所有者了。请先把另一位成员设为所有者。`,
  ],
  'workspace.notEmpty': [
    'This workspace still has sources. Move or delete them first.',
    '这个工作区里还有数据源，请先移走或删除它们。',
  ],
  'workspace.otherSource': [
    "A workspace's board can show only that workspace's sources and the demo.",
    '工作区的看板只能显示该工作区的数据源和示例数据。',
  ],
  'workspace.many': ({ limit }: { limit: number }) => [
    `You may own ${limit} workspaces at most.`,
    `最多只能拥有 ${limit} 个工作区。`,
  ],
  'invitation.gone': [
    'This invitation has been used, has run out or was withdrawn. Ask for a new one.',
    '这个邀请已被使用、已过期或已被撤回，请重新索取。',
  ],
  'admin.self': [
    'You cannot disable yourself or take away your own rights. Ask another admin.',
    '不能停用自己的账号或取消自己的管理员权限，请联系另一位管理员。',
  ],
  'admin.guest': ['A guest cannot be an admin.', '访客不能成为管理员。'],
} as const satisfies Entries;
