import { conceptsIn, kindOf, kindOfName } from '../../../../../shared/language/concepts.ts';
import { currencyInName } from '../../../../../shared/language/currencies.ts';
import { scaleInName } from '../../../../../shared/language/scales.ts';
import { stem, stemsOf } from '../../../../../shared/language/stems.ts';
import type { ColumnMeaning } from '../../meaning/meaning.ts';
import type { Measure } from './facts.ts';
import { termsOf } from './facts.ts';

// What kind of number a column holds, from its name, its cells and the query that made it.

/** A cell such as "$1,200" or "12%". */
export interface NumberCell {
  symbol?: string;
  digits: string;
  isPercent: boolean;
}

/** `scale` turns a cell into the value that it stands for. */
export type Traits = Omit<Measure, 'facts' | 'apart'> & { scale: number };

const PERCENT = /(?:^|[_ ])(?:percent|percentage|pct|perc)(?:[_ ]|$)|%|百分/i;

const RATE =
  /(?:^|[_ ])(?:rate|ratio|share|margin|proportion|fraction|discount|growth|ctr|roi)(?:[_ ]|$)|率|占比|比例|份额|折扣|[同环]比/i;

const CHANGE =
  /(?:^|_)(?:change|chg|growth|diff|difference|delta|increase|decrease|drop|decline|yoy|mom|qoq)(?:_|$)|增长|增幅|降幅|变化|[同环]比/;

const SUMMARY_NAMES = [
  ['average', /(?:^|_)(?:avg|average|mean|aov)(?:_|$)|平均|均值|客单价/],
  ['median', /median|中位/],
] as const;

const NOT_ADDED = /price|rating|score|age|balance|per_|单价|评分|得分|年龄|余额/;

const GENERIC = new Set(
  'total sum count cnt num number n of in the pct percent percentage amount value usd eur gbp cny column 总 合计'
    .split(' ')
    .map(stem),
);

const AVERAGED = /avg|average|per_|平均/;
/** A query that multiplies money by one of these gives it in thousands, in 万 and so on. */
const SCALING_FACTORS = [1e-3, 1e-4, 1e-6, 1e-8, 1e-9];

/** Whether a column holds percentages, and then what makes them points. */
function percentScale(
  name: string,
  { factor, form, unit, names }: ColumnMeaning,
  cells: readonly NumberCell[],
): number | undefined {
  if (unit === '%' || cells.some(({ isPercent }) => isPercent)) return 1;
  const spelled = form ? [name] : [name, ...names];
  const saysPercent = spelled.some((one) => PERCENT.test(one));
  const rates = spelled.filter((one) => RATE.test(one));
  if (factor === 100 && (form || saysPercent || rates.length > 0 || names.length === 0)) return 1;
  const areAtMost = (limit: number): boolean => cells.every(({ digits }) => Math.abs(Number(digits)) <= limit);
  const isFraction = form === 'quotient' && (areAtMost(1) || RATE.test(name)) && !AVERAGED.test(name);
  if (form === 'change' || isFraction) return 100;
  // Cleaning turns 12% into 0.12, under a header that still says percent.
  if (saysPercent) return areAtMost(1) && !PERCENT.test(name) ? 100 : 1;
  if (rates.every((one) => kindOfName(one) === 'money')) return undefined;
  if (areAtMost(1)) return 100;
  return areAtMost(100) ? 1 : undefined;
}

function amountScale(name: string, { names, factor, moneyScale }: ColumnMeaning, kind: Measure['kind']): number {
  const isScaled = kind === 'money' && !names.some((one) => /price|单价/i.test(one));
  const inherited = names.flatMap((one) => scaleInName(one) ?? [])[0] ?? ((isScaled && moneyScale) || 1);
  const isDivided = kind === 'money' && SCALING_FACTORS.some((power) => Math.abs(factor / power - 1) < 1e-9);
  const scale = inherited * (isDivided ? Math.round(1 / factor) : 1);
  return scale === 1 ? (scaleInName(name) ?? 1) : scale;
}

function summaryOf(name: string, { names, summary }: ColumnMeaning): Measure['summary'] {
  const spelled = [name, ...names.slice(0, 1)];
  return SUMMARY_NAMES.find(([, sign]) => spelled.some((one) => sign.test(one)))?.[0] ?? summary;
}

function formOf(name: string, { form }: ColumnMeaning, isPercent: boolean): Measure['form'] {
  const isCalledChange = (!form || form === 'quotient') && CHANGE.test(name);
  if (!isCalledChange) return form;
  return isPercent ? 'change' : 'difference';
}

function amountKind(
  name: string,
  { unit, names }: ColumnMeaning,
  cells: readonly NumberCell[],
): Pick<Measure, 'kind' | 'currencies'> {
  const currencies = [unit, cells[0]?.symbol, ...names, name]
    .map((one) => (one ? currencyInName(one) : undefined))
    .find((codes) => codes?.length);
  if (currencies) return { kind: 'money', currencies };
  const [kind] = [name.replace(/^total$/, ''), ...names].flatMap((one) => kindOfName(one) ?? []);
  return { kind: kind ?? 'plain' };
}

function termsOfColumn(name: string, { names }: ColumnMeaning, isPercent: boolean): string[] {
  const own = termsOf(name.replace(/\d{4}/, ''));
  if (isPercent) return [...own, ...termsOf(...names), '#rate'];
  // Profit is made from revenue, and is not revenue.
  const isOwnThing = conceptsIn(name).some(kindOf) && new Set(names.flatMap(conceptsIn).filter(kindOf)).size > 1;
  return isOwnThing ? own : [...own, ...termsOf(...names)];
}

export function traitsOf(name: string, meaning: ColumnMeaning, cells: readonly NumberCell[]): Traits {
  const points = percentScale(name, meaning, cells);
  const isPercent = points !== undefined;
  const summary = summaryOf(name, meaning);
  const form = formOf(name, meaning, isPercent);
  const isTotalled = summary ? summary === 'sum' || summary === 'count' : !NOT_ADDED.test(name);
  const traits = {
    ...meaning,
    name,
    summary,
    form,
    terms: new Set(termsOfColumn(name, meaning, isPercent)),
    qualifiers: stemsOf(name).filter((word) => !GENERIC.has(word) && !/\d/.test(word)),
    isAdditive: !isPercent && (!form || form === 'difference') && isTotalled,
  };
  if (isPercent) return { ...traits, kind: 'percent', scale: points };
  if (meaning.summary?.startsWith('count')) return { ...traits, kind: 'count', scale: 1 };
  const { kind, currencies } = amountKind(name, meaning, cells);
  return { ...traits, kind, currencies, scale: amountScale(name, meaning, kind) };
}
