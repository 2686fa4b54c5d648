import { type Entries, followedBy, type Nested } from './entry.ts';
import { groupDigits, grouped } from './numbers.ts';

export const TURNS = {
  'turn.stopped': ['Stopped.', '已停止。'],
  'turn.ended': ['This turn has ended.', '这一轮已经结束。'],
  'turn.interrupted': ['The answer was interrupted. Please ask again.', '回答被中断了，请重新提问。'],
  'turn.inProgress': [
    'The last question is still being answered. Wait for it, or stop it.',
    '上一个问题还在回答中，请等待或停止它。',
  ],
  'turn.verifiedMisfit': ({ failure }: { failure: Nested }) =>
    followedBy(['This verified question no longer fits the data.', '这个已核实的问题与当前数据不再匹配。'], [failure]),
  'turn.noQuery': ({ provider }: { provider: Nested }) => [
    `${provider} could not write a query that works. Ask in other words, or edit the SQL.`,
    `${provider}没能写出可以运行的查询，请换个说法，或直接编辑 SQL。`,
  ],
  'turn.noAnswer': ({ provider }: { provider: Nested }) => [
    `${provider} ended without an answer. Ask again, perhaps in other words.`,
    `${provider}没有给出回答，请换个说法再问一次。`,
  ],
  'turn.outOfSteps': ({ provider }: { provider: Nested }) => [
    `${provider} ran out of steps before it had an answer. Ask for one thing at a time.`,
    `${provider}用完了允许的步骤，仍未得出回答。请一次只问一件事。`,
  ],
  'turn.figure': ({ figure }: { figure: string }) => [
    `The result is ${groupDigits(figure)}.`,
    `结果是 ${groupDigits(figure)}。`,
  ],
  'turn.noFigure': [
    'The query gave no figure: no row that it looked at has a value.',
    '查询没有得到数字：符合条件的行中没有任何值。',
  ],
  'turn.cannotSay': ({ missing }: { missing: string }) => [
    `The data cannot say. What it lacks: ${missing.replace(/[.。]$/, '')}.`,
    `现有数据无法回答，缺少的是：${missing.replace(/[.。]$/, '')}。`,
  ],
  'turn.tooLong': ({ limit }: { limit: number }) => [
    `The model on this machine takes a question of at most ${grouped(limit)} characters. Ask for one thing at a time.`,
    `本机模型的问题最多 ${grouped(limit)} 个字符，请一次只问一件事。`,
  ],
  'turn.askWhole': [
    'The last answer had no plan to change. Please ask the whole question.',
    '上一个回答没有可以修改的查询计划，请把问题完整地再说一遍。',
  ],
  'turn.tied': ['Others that are not shown tie with the last of these.', '还有与最后一名并列的，没有显示。'],
  'turn.tooSlow': ({ provider }: { provider: Nested }) => [
    `${provider} took too long to answer.`,
    `${provider}回答超时。`,
  ],

  'tool.unknown': ({ tools }: { tools: string[] }) => [
    `There is no such tool. The tools are ${tools.join(', ')}.`,
    `没有这个工具。可用的工具：${tools.join('、')}。`,
  ],
  'tool.brokenArguments': ['The arguments are not a complete JSON object.', '参数不是完整的 JSON 对象。'],
} as const satisfies Entries;
