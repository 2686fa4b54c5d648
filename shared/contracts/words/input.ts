import type { Entries, Nested } from './entry.ts';
import { grouped } from './numbers.ts';

const KINDS = {
  text: ['text', '文本'],
  number: ['a number', '数字'],
  wholeNumber: ['a whole number', '整数'],
  boolean: ['true or false', ' true 或 false'],
  list: ['a list', '列表'],
  object: ['an object with named fields', '带有字段的对象'],
  id: ['an id', '有效的 id'],
  email: ['an e-mail address', '邮箱地址'],
  url: ['an address such as https://example.com', ' https://example.com 这样的地址'],
} as const;
export type InputKind = keyof typeof KINDS;

const UNITS = { characters: ['character', '个字符'], items: ['item', '项'] } as const;
type Length = { limit: number; unit: keyof typeof UNITS };
type Bound = { limit: number; isAllowed: boolean };

const inEnglish = ({ limit, unit }: Length): string => `${grouped(limit)} ${UNITS[unit][0]}${limit === 1 ? '' : 's'}`;
const inChinese = ({ limit, unit }: Length): string => `${grouped(limit)} ${UNITS[unit][1]}`;

/** What is wrong with a request, a setting or a file of ours. Most of these follow the name of a field. */
export const INPUT = {
  'input.faults': ({ faults }: { faults: Nested[] }) => [faults.join('; '), `填写的内容有误：${faults.join('；')}`],
  'input.field': ({ field, fault }: { field: string; fault: Nested }) => [`${field}: ${fault}`, `${field} ${fault}`],
  'input.whole': ({ fault }: { fault: Nested }) => [`What was sent ${fault}`, `发送的内容${fault}`],

  'input.missing': ['is missing', '没有填写'],
  'input.empty': ['cannot be empty', '不能为空'],
  'input.invalid': ['is not written in a form that is allowed', '的写法不正确'],
  'input.kind': ({ kind }: { kind: InputKind }) => [`must be ${KINDS[kind][0]}`, `必须是${KINDS[kind][1]}`],
  'input.choice': ({ choices }: { choices: string[] }) => [
    `must be ${choices.length > 1 ? 'one of ' : ''}${choices.join(', ')}`,
    `只能是 ${choices.join('、')}`,
  ],
  'input.unknownFields': ({ fields }: { fields: string[] }) => [
    `cannot hold ${fields.join(', ')}`,
    `不能含有 ${fields.join('、')}`,
  ],
  'input.tooLong': (length: Length) => [`may have ${inEnglish(length)} at most`, `最多 ${inChinese(length)}`],
  'input.tooShort': (length: Length) => [`needs ${inEnglish(length)} at least`, `至少需要 ${inChinese(length)}`],
  'input.tooHigh': ({ limit, isAllowed }: Bound) => [
    `must be ${isAllowed ? `${grouped(limit)} or less` : `less than ${grouped(limit)}`}`,
    `${isAllowed ? '不能大于' : '必须小于'} ${grouped(limit)}`,
  ],
  'input.tooLow': ({ limit, isAllowed }: Bound) => [
    `must be ${isAllowed ? `${grouped(limit)} or more` : `more than ${grouped(limit)}`}`,
    `${isAllowed ? '不能小于' : '必须大于'} ${grouped(limit)}`,
  ],
  'input.rule': ({ rule }: { rule: string }) => [rule, rule],

  'input.unstorable': ['holds a character that cannot be stored', '含有无法存储的字符'],
  'input.delimiter': ['must be one ASCII character, and not a quote', '必须是一个 ASCII 字符，且不能是引号'],
  'input.rowId': ['is not a row id', '不是行号'],
  'input.timeZone': ['is not a time zone such as Asia/Shanghai', '不是 Asia/Shanghai 这样的时区'],
  'input.longRecipe': ['may be 500,000 characters long at most', '最长为 500,000 个字符'],
  'input.fromOrTo': ['Send from, to or both.', '请提供 from、to 或两者。'],
  'input.tolerance': ['Give an amount such as 0.05', '请填写 0.05 这样的金额'],
  'input.keyOrAmount': ['Give a key or an amount to match by', '请指定用来匹配的键或金额'],
  'input.oneDefinition': [
    'Give exactly one of sql, plan, lookup, compare and stack',
    'sql、plan、lookup、compare 和 stack 必须且只能给出一个',
  ],
  'input.sqlOrPlan': ['Give sql or a plan.', '请提供 sql 或 plan。'],
  'input.presetOrRecipe': ['Give either a preset or a recipe.', '预设和清洗方案只能给出一个。'],
  'input.boardOrTurn': ['Give either a boardId or a turnId.', 'boardId 和 turnId 只能给出一个。'],
  'input.tableAndMode': ['Give tableId and mode together, or neither.', 'tableId 和 mode 必须同时给出，或都不给。'],
  'input.noChange': ['Name at least one thing to change.', '请至少指定一项要修改的内容。'],
} as const satisfies Entries;
