import type { Entries } from './entry.ts';

const THINGS = {
  answer: '这个回答',
  board: '这个看板',
  cleaning: '这次清洗',
  conversation: '这个对话',
  file: '这个文件',
  job: '这项任务',
  link: '这个链接',
  invitation: '这个邀请',
  member: '这位成员',
  user: '这个用户',
  workspace: '这个工作区',
  question: '这个问题',
  metric: '这个指标',
  recipe: '这个清洗方案',
  result: '这个结果',
  route: '这个地址',
  row: '这一行',
  source: '这个数据源',
  table: '这张表',
  tile: '这张卡片',
  token: '这个令牌',
  'verified question': '这个已核实的问题',
};
export type Thing = keyof typeof THINGS;

export const REQUESTS = {
  'request.notFound': ({ thing }: { thing: Thing }) => [`That ${thing} does not exist.`, `${THINGS[thing]}不存在。`],
  'request.status': ({ status }: { status: number }) => [
    `The server answered with status ${status}.`,
    `服务器返回了状态码 ${status}。`,
  ],
  'request.tooLarge': ['A request may hold 6 MB at most.', '一个请求最大为 6 MB。'],
  'request.notJson': ['The request body is not valid JSON.', '请求内容不是有效的 JSON。'],
  'request.busy': ['The server is too busy just now. Try again in a moment.', '服务器正忙，请稍后重试。'],
  'request.fault': [
    'Something went wrong on our side. Reload to see what was saved, then try again.',
    '系统出了问题。请刷新页面，确认哪些内容已保存，然后重试。',
  ],
  'request.diskFull': [
    "The server's disk is full. Delete a table or a source, or have room made on the disk, then try again.",
    '服务器的磁盘已满。请删除一张表或一个数据源，或请管理员腾出磁盘空间，然后重试。',
  ],

  'host.recovering': [
    'The database is not answering. Tablespeak will go on by itself as soon as it is back.',
    '数据库暂时没有响应。恢复后 Tablespeak 会自动继续。',
  ],
  'host.noRoom': [
    "The database has stopped, and the server's disk is full. Tablespeak will go on by itself once there is room.",
    '数据库已停止，服务器的磁盘已满。腾出空间后 Tablespeak 会自动继续。',
  ],
  'host.displaced': [
    'Another Tablespeak has taken over this database. This one will go on when that one stops.',
    '另一个 Tablespeak 已接管这个数据库。等它停止后，这一个会自动继续。',
  ],

  'job.interrupted': [
    'This work was interrupted several times. Nothing was changed.',
    '这项任务多次被中断。数据没有任何改动。',
  ],
  'export.withdrawn': [
    'This export was removed, because a table that it came from has been deleted.',
    '这份导出已被移除，因为它所依据的表已被删除。',
  ],
  'job.takenOver': ['Another worker has taken this job over.', '这项任务已由另一个进程接手。'],
} as const satisfies Entries;
