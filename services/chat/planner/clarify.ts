import { clarificationSchema } from '../../../shared/contracts/lookups.ts';
import { headerOf, PlanText, picking, tableText } from '../../../shared/contracts/plan-text.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import type { Message } from '../../../shared/contracts/turns.ts';
import { isHan } from '../../../shared/language/stems.ts';
import { argumentsOf } from '../tools/tool.ts';
import type { Question } from './question.ts';

const VAGUE = /\b(?:best|worst|top|bottom)\b(?![ -]sell)|最好|最差|最佳|表现/i;
const MAX_CHOICES = 4;

/** "Our best customers" may be so by any measure, and a guess would pass for the answer. */
export function clarification(question: Question): { question: string; options: string[] } | undefined {
  const { map, clues, names, language } = question;
  const t = picking(language);
  const things = names.map((name) => question.thingOf(name, ''));
  const [thing] = things;
  const isNamed =
    things.some(map.isAmount) ||
    things.length > 1 ||
    clues.some(({ kind }) => kind === 'metric' || kind === 'term') ||
    question.cue('count') ||
    /s[eo]ll?d?|[卖销]/i.test(question.text);
  if (!VAGUE.test(question.text) || !thing || isNamed) return undefined;
  const isBelow = (table: string): boolean => map.way(table, thing.table)?.every(({ isToMany }) => !isToMany) ?? false;
  const amounts = map
    .where((place) => map.isAmount(place) && isBelow(place.table))
    .map((place) => new PlanText(map.briefing.tables, t).header(place));
  const metrics = map.metrics
    .filter(({ measure }) => isBelow(map.homeOf(measure) ?? ''))
    .map(({ name, synonyms }) => [name, ...synonyms].find((one) => isHan(one) === (language === 'zh')) ?? name);
  const choices = [...new Set(metrics.length > 1 ? metrics : [...metrics, ...amounts])].slice(0, MAX_CHOICES);
  if (choices.length < 2) return undefined;
  return {
    question: t('By which measure?', '按哪个指标来看？'),
    options: choices.map((name) => shorten(t(`By ${name}`, `按${name}`), 99)),
  };
}

const SHOWN = 12;

/** For a message that names nothing in the source, as a greeting does: what there is to ask about. */
export function overview(question: Question): string | undefined {
  const { clues, map, language } = question;
  if (clues.some(({ kind }) => kind !== 'cue' && kind !== 'unknown') || question.cue('count', 'sum', 'average'))
    return undefined;
  const t = picking(language);
  const few = (names: string[]): string =>
    [...names.slice(0, SHOWN), ...(names.length > SHOWN ? ['…'] : [])].join(t(', ', '、'));
  const tables = few(
    map.briefing.tables.map(({ name, columns }) => `${tableText(name)} (${few(columns.map(headerOf))})`),
  );
  if (!tables) return t('There are no tables yet. Upload a file first.', '还没有任何表，请先上传文件。');
  return t(
    `Ask for a count, a total, an average or a ranking, by these names: ${tables}.`,
    `可以用下面这些名称，询问个数、合计、平均值或排名：${tables}。`,
  );
}

/** A reply to a question of ours goes with the question that led to it. */
export function withItsQuestion(message: string, history: readonly Message[][]): string {
  const last = history.at(-1) ?? [];
  const call = last.flatMap((one) => (one.role === 'assistant' ? one.toolCalls : [])).at(-1);
  const { options = [] } = (call?.name === 'askUser' && clarificationSchema.safeParse(argumentsOf(call)).data) || {};
  const isReply = options.some((option) => option.toLowerCase().endsWith(message.toLowerCase()));
  return isReply ? `${last[0]?.text} ${message}` : message;
}
