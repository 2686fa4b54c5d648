import type { FuncCall, Node } from 'libpg-query';
import { aggregateText, grainText, listText } from '../../../../shared/contracts/plan-text.ts';
import type { Aggregate, Grain } from '../../../../shared/contracts/plans.ts';
import { grainSchema } from '../../../../shared/contracts/plans.ts';
import type { Wording } from '../../../../shared/contracts/words/entry.ts';
import { constantOf, lastName } from '../../../../shared/sql/nodes.ts';
import type { Reader, Scope } from './reader.ts';

export const AGGREGATES: Record<string, Aggregate> = {
  sum: 'sum',
  avg: 'average',
  min: 'min',
  max: 'max',
  count: 'count',
};

/** Formats of to_char that name a period. */
export const PERIOD_FORMATS: Record<string, Grain> = {
  YYYY: 'year',
  'YYYY-"Q"Q': 'quarter',
  'YYYY-Q': 'quarter',
  'YYYY-MM': 'month',
  YYYYMM: 'month',
  'YYYY-MM-DD': 'day',
};

const DATE_PARTS: Record<string, Wording> = {
  year: ['year', '年份'],
  quarter: ['quarter of the year', '季度序号'],
  month: ['month of the year', '月份序号'],
  week: ['week of the year', '周序号'],
  day: ['day of the month', '日序号'],
  dow: ['weekday (Sunday is 0)', '星期几（周日为 0）'],
  isodow: ['weekday (Monday is 1)', '星期几（周一为 1）'],
  hour: ['hour', '小时'],
  epoch: ['seconds', '秒数'],
};

/** By name and number of arguments. */
const PLAIN: Record<string, (a: string, b: string, c: string) => Wording> = {
  'round 1': (a) => [`${a}, rounded to a whole number`, `${a}（取整）`],
  'round 2': (a, b) => [`${a}, rounded to ${b} places`, `${a}（保留 ${b} 位小数）`],
  'floor 1': (a) => [`${a}, rounded down`, `${a}（向下取整）`],
  'ceil 1': (a) => [`${a}, rounded up`, `${a}（向上取整）`],
  'abs 1': (a) => [`${a} without its sign`, `${a} 的绝对值`],
  'trim_scale 1': (a) => [a, a],
  'date 1': (a) => [`day of ${a}`, `${a} 的日期`],
  'lower 1': (a) => [`${a} in lower case`, `${a}（转小写）`],
  'upper 1': (a) => [`${a} in upper case`, `${a}（转大写）`],
  'btrim 1': (a) => [`${a} without outer spaces`, `${a}（去掉首尾空格）`],
  'length 1': (a) => [`length of ${a}`, `${a} 的长度`],
  'left 2': (a, b) => [`first ${b} characters of ${a}`, `${a} 的前 ${b} 个字符`],
  'right 2': (a, b) => [`last ${b} characters of ${a}`, `${a} 的后 ${b} 个字符`],
  'strpos 2': (a, b) => [`place of ${b} in ${a}`, `${b} 在 ${a} 中的位置`],
  'replace 3': (a, b, c) => [`${a} with "${b}" replaced by "${c}"`, `${a}（把“${b}”换成“${c}”）`],
  'now 0': () => ['the present time', '当前时间'],
  'stddev 1': (a) => [`standard deviation of ${a}`, `${a} 的标准差`],
  'corr 2': (a, b) => [`correlation of ${a} with ${b}`, `${a} 与 ${b} 的相关系数`],
  'string_agg 2': (a) => [`list of ${a}`, `${a} 的列表`],
  'rank 0': () => ['rank', '名次'],
  'dense_rank 0': () => ['rank without gaps', '连续名次'],
  'row_number 0': () => ['place', '序号'],
  'lag 1': (a) => [`${a} of the row before`, `上一行的 ${a}`],
  'lag 2': (a, b) => [`${a} of ${b} rows before`, `前第 ${b} 行的 ${a}`],
  'lead 1': (a) => [`${a} of the row after`, `下一行的 ${a}`],
};

/** The parser's bit for a frame that was written out. */
const OWN_FRAME = 1;

export function readSortings(reader: Reader, nodes: readonly Node[], word: (node: Node | undefined) => string): string {
  const { t } = reader;
  const parts = nodes.map((node) => {
    const { node: key, sortby_dir: direction, sortby_nulls: nulls } = 'SortBy' in node ? node.SortBy : {};
    if (direction === 'SORTBY_USING') return reader.unworded(node);
    const isDown = direction === 'SORTBY_DESC';
    const emptyFirst = nulls === 'SORTBY_NULLS_FIRST' ? t(', empty ones first', '，空值在前') : '';
    return word(key) + (isDown ? t(', highest first', ' 从高到低') : t(', lowest first', ' 从低到高')) + emptyFirst;
  });
  return parts.join(t(', then by ', '，再按 '));
}

export function readCall(reader: Reader, call: FuncCall, scope: Scope): string {
  const { t } = reader;
  const word = (node: Node | undefined): string => reader.expression(node, scope);
  const { over, agg_filter: filter } = call;
  const name = lastName(call.funcname);
  const isWindowWorded = !over || (!over.name && !over.refname && ((over.frameOptions ?? 0) & OWN_FRAME) === 0);
  const own = isWindowWorded ? readPlainCall(reader, call, name, scope) : null;
  if (own === null) return reader.unworded(call);
  const text = filter ? t(`${own} (where ${word(filter)})`, `${own}（限 ${word(filter)}）`) : own;
  if (!over) return text;

  const { partitionClause = [], orderClause = [] } = over;
  const within = listText(partitionClause.map(word), t);
  const order = readSortings(reader, orderClause, word);
  const parts = [
    within ? t(`within each ${within}`, `在每个 ${within} 内`) : t('over all the rows', '在全部行中'),
    order && t(`by ${order}`, `按 ${order}`),
    order && Object.hasOwn(AGGREGATES, name) && t('up to each row', '累计到当前行'),
  ].filter(Boolean);
  return t(`${text} (${parts.join(', ')})`, `${text}（${parts.join('，')}）`);
}

function readPlainCall(reader: Reader, call: FuncCall, name: string, scope: Scope): string | null {
  const { t } = reader;
  const { args = [], agg_distinct: isDistinct, agg_order: order = [] } = call;
  const [first, second] = args;
  const word = (node: Node | undefined): string => readOperand(reader, node, scope);
  if (call.agg_star) return t('number of rows', '行数');
  if (Object.hasOwn(AGGREGATES, name) && first) {
    if (!isDistinct) return aggregateText(AGGREGATES[name] as Aggregate, word(first), t);
    return name === 'count' ? aggregateText('countDistinct', word(first), t) : null;
  }

  const [sorting] = order;
  const sorted =
    sorting && 'SortBy' in sorting && sorting.SortBy.sortby_dir !== 'SORTBY_DESC' ? sorting.SortBy.node : undefined;
  const setting = constantOf(first)?.toLowerCase() ?? '';
  if (name === 'mode' && sorted) return t(`most common ${word(sorted)}`, `${word(sorted)} 的众数`);
  if (name.startsWith('percentile_') && sorted && setting) {
    const share = Number((100 * Number(setting)).toPrecision(12));
    return share === 50
      ? aggregateText('median', word(sorted), t)
      : t(`percentile ${share} of ${word(sorted)}`, `${word(sorted)} 的第 ${share} 百分位数`);
  }
  const period = (grain: Grain, of: Node | undefined): string =>
    t(`${grain} of ${word(of)}`, `${word(of)} 所在的${grainText(grain, t)}`);
  const grain = grainSchema.safeParse(setting).data;
  if (name === 'date_trunc' && grain && args.length === 2) return period(grain, second);
  const format = constantOf(second) ?? '';
  if (name === 'to_char' && Object.hasOwn(PERIOD_FORMATS, format))
    return period(PERIOD_FORMATS[format] as Grain, first);
  const part =
    (name === 'extract' || name === 'date_part') && Object.hasOwn(DATE_PARTS, setting) && DATE_PARTS[setting];
  if (part) return t(`${part[0]} of ${word(second)}`, `${word(second)} 的${part[1]}`);

  const plain = PLAIN[`${name} ${args.length}`];
  const [a = '', b = '', c = ''] = plain ? args.map(word) : [];
  return plain && !isDistinct ? t(...plain(a, b, c)) : null;
}

/** In brackets, if its words would run into those around it. */
export function readOperand(reader: Reader, node: Node | undefined, scope: Scope): string {
  const text = reader.expression(node, scope);
  const inner = node && 'TypeCast' in node ? node.TypeCast.arg : node;
  return inner && ('A_Expr' in inner || 'BoolExpr' in inner || 'CaseExpr' in inner) ? `(${text})` : text;
}
