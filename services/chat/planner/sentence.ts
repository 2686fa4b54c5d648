import type { Figure } from '../../../shared/contracts/figures.ts';
import { formatCell } from '../../../shared/contracts/format.ts';
import type { Picker } from '../../../shared/contracts/plan-text.ts';
import {
  capitalised,
  homeOf,
  listText,
  PlanText,
  picking,
  tableText,
  tidied,
} from '../../../shared/contracts/plan-text.ts';
import type { Inquiry, Measure, PlanCondition } from '../../../shared/contracts/plans.ts';
import { partsOf } from '../../../shared/contracts/plans.ts';
import type { ColumnHeading } from '../../../shared/contracts/queries.ts';
import type { ResultPreview } from '../../../shared/contracts/result-previews.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import type { Language } from '../../../shared/contracts/words/say.ts';
import { isAlike } from './alike.ts';
import { best, isSamePlace, type SourceMap } from './source-map.ts';

// The server words a small model's answer, since the model would miscopy its figures.

const LISTED_ROWS = 6;

/** The page reads an answer as Markdown, in which a name or a cell must stay text. An underscore inside a word is safe. */
export const asText = (words: string): string =>
  words.replace(/\s+/g, ' ').replace(/[\\`*~[\]<>|]|&(?=#?\w+;)|^#|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, '\\$&');

/** A text, with each figure that was put into it from a cell. */
class Sentence {
  text = '';
  readonly figures: Figure[] = [];
  private readonly result: ResultPreview;
  private readonly t: Picker;
  private readonly language: Language;

  constructor(result: ResultPreview, language: Language) {
    this.result = result;
    this.language = language;
    this.t = picking(language);
  }

  add(words: string): this {
    this.text += asText(this.t(words, tidied(words)));
    return this;
  }

  figure(row: number, place: number, heading: Partial<ColumnHeading> = {}): this {
    const { rows, columns, resultId } = this.result;
    const [cell = null, column] = [rows[row]?.[place], columns[place]];
    if (cell === null || !column) return this.add(this.t('no value', '没有值'));
    if (!isNumeric(column.type) || !/^-?[\d.]+(?:e[+-]?\d+)?$/.test(cell)) return this.add(cell);
    const text = formatCell(cell, { style: 'number', unit: column.unit, ...heading }, this.language);
    this.figures.push({
      text,
      at: this.text.length,
      verified: true,
      state: 'checked',
      cell: { resultId, row, column: column.name },
    });
    this.text += text;
    return this;
  }
}

/** Names a difference or a share once, and not by all of its parts. */
function labelOf(measure: Measure, text: PlanText, t: Picker): string {
  const { divide, subtract, show } = measure;
  const [first, second] = partsOf(measure);
  const { where: own = [], ...base } = first ?? {};
  const { where: other = [], ...otherBase } = second ?? {};
  if (!first || !isAlike(base, otherBase)) return text.measure(measure);
  const only = (some: readonly PlanCondition[], rest: readonly PlanCondition[]): string =>
    text.conditions(some.filter((one) => !rest.some((same) => isAlike(same, one))));
  const [whole, part, against] = [
    text.measure({ ...base, where: own.filter((one) => other.some((same) => isAlike(same, one))) }),
    only(own, other),
    only(other, own),
  ];
  if (divide && !against) return t(`share of the ${whole} where ${part}`, `${whole} 中，${part} 的部分所占的比例`);
  if (!subtract) return text.measure(measure);
  if (!own.some(({ test }) => test === 'during'))
    return t(
      `${whole} where ${part}, less that where ${against}${show ? ', as a percentage of the latter' : ''}`,
      `${whole}，${part} 比 ${against} 多出的${show ? '百分比' : '部分'}`,
    );
  const kind = show ? t('percentage change', '变化百分比') : t('change', '变化量');
  return t(
    `${kind} in the ${whole}, from where ${against} to where ${part}`,
    `${whole} 从 ${against} 到 ${part} 的${kind}`,
  );
}

export function sentenceFor(
  { plan, shape }: Inquiry,
  result: ResultPreview,
  map: SourceMap,
  language: Language,
): Sentence {
  const t = picking(language);
  const { measures, by = [], where = [], order, limit } = plan;
  const { rows, rowCount, headings = [] } = result;
  const text = new PlanText(map.briefing.tables, t, homeOf(measures, map.metrics));
  const sentence = new Sentence(result, language);
  const opening = (words: string): string => t(capitalised(words), words);
  const groups = listText(
    by.map((group) => text.group(group)),
    t,
  );
  const conditions = [
    ...where
      .filter((one) => one.test !== 'notEmpty' || !by.some((group) => isSamePlace(group, one)))
      .map((one) => text.condition(one)),
    ...(plan.having ?? []).map((test) => text.test(text.measure(measures[test.measure] ?? {}), test)),
  ].join(t(' and ', '，且 '));
  const scope = conditions && t(`, where ${conditions}`, `（条件是 ${conditions}）`);
  const [colon, between, stop] = [t(': ', '：'), t('; ', '；'), t('.', '。')];
  if (rowCount === 0 || (by.length === 0 && rows[0]?.every((cell) => cell === null)))
    return sentence.add(
      conditions
        ? t(`No row has a value where ${conditions}.`, `没有符合条件的数据：${conditions}。`)
        : t('No row has a value.', '没有可用的数据。'),
    );

  const key =
    order?.[0]?.measure ??
    Math.max(
      0,
      measures.findIndex(({ show, divide }) => show || divide),
    );
  const measure = measures[key] as Measure;
  if (shape === 'count' || shape === 'sum' || shape === 'average') {
    const what = {
      count: t(`number of different ${groups} values`, `不同的 ${groups} 的个数`),
      sum: t(
        `${text.measure(measure)}, for the first ${limit} by ${groups} together`,
        `按 ${groups} 排在前 ${limit} 位的 ${text.measure(measure)} 之和`,
      ),
      average: t(
        `${text.measure(measure)}, on average for each ${groups} that has rows`,
        `有数据的每个 ${groups} 平均的 ${text.measure(measure)}`,
      ),
    }[shape];
    return sentence
      .add(opening(what) + scope + colon)
      .figure(0, 0, measure.show ? { style: 'points' } : {})
      .add(stop);
  }
  if (by.length === 0) {
    const cell = (place: number): Sentence => sentence.figure(0, place, headings[place]);
    const placeOf = (wanted: Measure): number => measures.findIndex((one) => isAlike(one, wanted));
    const worked = measures.find((one) => partsOf(one).length > 0 && partsOf(one).every((part) => placeOf(part) >= 0));
    if (worked) {
      const [first, second] = partsOf(worked).map(placeOf) as [number, number];
      sentence.add(opening(labelOf(worked, text, t)) + scope + colon);
      cell(placeOf(worked));
      const percent = worked.subtract ? placeOf({ ...worked, show: 'percent' }) : -1;
      if (percent >= 0 && percent !== placeOf(worked))
        sentence.add(t(', or ', '，即 ')).figure(0, percent, headings[percent]);
      const isChange = worked.subtract?.[0]?.where?.some(({ test }) => test === 'during');
      sentence.add(isChange ? t(' (from ', '（从 ') : t(' (', '（'));
      cell(isChange ? second : first).add(isChange ? t(' to ', ' 到 ') : worked.subtract ? ' − ' : ' ÷ ');
      return cell(isChange ? first : second).add(t(').', '）。'));
    }
    if (measures.length > 1 && conditions) sentence.add(t(`Where ${conditions}. `, `条件是 ${conditions}。`));
    for (const [place, one] of measures.entries()) {
      const label = labelOf(one, text, t) + (measures.length === 1 ? scope : '');
      sentence.add((place === 0 ? opening(label) : between + label) + colon);
      cell(place);
    }
    return sentence.add(stop);
  }

  const isRows = shape === 'rows';
  const told =
    rowCount <= LISTED_ROWS && !order && measures.every((one) => !one.show && partsOf(one).length === 0)
      ? measures
      : [measure];
  const measured = listText(
    told.map((one) => labelOf(one, text, t)),
    t,
  );
  const figures = isRows
    ? by.flatMap((group, place) => (map.isAmount(group) ? place : []))
    : told.map((one) => by.length + measures.indexOf(one));
  function tell(row: number): void {
    const labels = by.flatMap(({ grain }, place) => {
      const cell = rows[row]?.[place] ?? null;
      return figures.includes(place)
        ? []
        : cell === null
          ? t('(empty)', '（空）')
          : formatCell(cell, { grain }, language);
    });
    sentence.add(labels.join(' · '));
    for (const [index, place] of figures.entries())
      sentence
        .add(index > 0 ? t(' and ', ' 和 ') : labels.length > 0 ? t(' (', '（') : '')
        .figure(row, place, headings[place]);
    if (figures.length > 0 && labels.length > 0) sentence.add(t(')', '）'));
  }
  const subject = isRows
    ? t(`${groups} in ${tableText(measure.table ?? '')}`, `${tableText(measure.table ?? '')} 的 ${groups}`)
    : t(`${measured}, by ${groups}`, `按 ${groups} 看，${measured}`);
  const isDown = order?.[0]?.direction === 'desc';
  const isByDate = map.isDate(by[order?.[0]?.by ?? -1] ?? {});
  const [top, bottom] = isByDate
    ? [t('latest', '最晚'), t('earliest', '最早')]
    : [t('highest', '最高'), t('lowest', '最低')];
  const extreme = isDown ? top : bottom;
  const chosen =
    limit === undefined
      ? ''
      : t(`. The ${extreme}${limit > 1 ? ` ${limit}` : ''}`, `。${extreme}的${limit > 1 ? ` ${limit} 个` : ''}`) +
        (shape === 'bestOfEach' ? t(' of each', '（每组之内）') : '');
  sentence.add(opening(subject) + scope + chosen + (rowCount <= LISTED_ROWS || chosen ? colon : t('. ', '。')));

  const sizes = rows.flatMap((row, place) =>
    isRows || row[by.length + key] == null || !Number.isFinite(Number(row[by.length + key]))
      ? []
      : { place, size: Number(row[by.length + key]) },
  );
  if (
    rowCount > LISTED_ROWS &&
    !chosen &&
    rows.length === rowCount &&
    !result.truncated &&
    sizes.length > 1 &&
    measure.show !== 'runningTotal'
  ) {
    for (const [word, sign] of [
      [t('Highest: ', '最高：'), 1],
      [t('; lowest: ', '；最低：'), -1],
    ] as const) {
      const found = best(sizes, ({ size }) => sign * size) as (typeof sizes)[number];
      sentence.add(word);
      tell(found.place);
      if (sizes.some(({ size, place }) => size === found.size && place !== found.place))
        sentence.add(t(', tied with others', '，另有并列'));
    }
    return sentence.add(stop);
  }
  const shown = rowCount <= LISTED_ROWS ? rows.length : Math.min(3, rows.length);
  if (rowCount > LISTED_ROWS && !chosen) sentence.add(t('The table begins with ', '表中最前面的是：'));
  for (let row = 0; row < shown; row++) {
    sentence.add(row > 0 ? between : '');
    tell(row);
  }
  return sentence.add(shown < rowCount ? t('; the rest are in the table.', '；其余见上表。') : stop);
}

/** For SQL that a model wrote, of which only the cells are known. */
export function sentenceOfCells(result: ResultPreview, language: Language): Sentence {
  const t = picking(language);
  const sentence = new Sentence(result, language);
  const { rowCount, columns } = result;
  if (rowCount === 0) return sentence.add(t('The query found no rows.', '查询没有找到任何行。'));
  if (rowCount > 1 || columns.length > LISTED_ROWS)
    return sentence.add(t('The rows above are what the query found.', '上表是查询的结果。'));
  sentence.add(t('The result is ', '结果是：'));
  for (const place of columns.keys()) sentence.add(place > 0 ? t(', ', '，') : '').figure(0, place);
  return sentence.add(t('.', '。'));
}
