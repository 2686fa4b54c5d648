import type { NewMetric } from '../../../shared/contracts/metrics.ts';
import { findMetric } from '../../../shared/contracts/metrics.ts';
import { tablesOf } from '../../../shared/contracts/plan-text.ts';
import type { Measure } from '../../../shared/contracts/plans.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import type { BriefedColumn, Briefing } from '../../../shared/contracts/turns.ts';
import type { Language } from '../../../shared/contracts/words/say.ts';
import { isHan, stem } from '../../../shared/language/stems.ts';
import { joinPath } from '../../../shared/relationships/join-path.ts';
import { FAMILY_BY_TYPE } from '../../../shared/values/families.ts';
import type { Place } from '../clues/clue.ts';
export type ColumnPlace = Required<Place>;

const ID_LIKE =
  /(?:^|_)(?:\w?id|no|nr|code|key|ref|sku|zip|postcode|phone)$|^(?:order|invoice|ticket|house|account|phone)_number$|[号码]$/;
const LABEL_LIKE = /(?:^|_)(?:name|title|company|label)(?:_|$)|名称|姓名|名字|标题|名$/;
const NOT_ADDITIVE =
  /price|(?:^|_)rat(?:e|ing|io)|score|percent|pct|density|altitude|elevation|height|unit_cost|(?:^|_)(?:age|avg|average|discount|stars)(?:_|$)|[价率]|评分|分数|得分|年龄|平均|折扣$/;

export const isSamePlace = (a: Partial<Place>, b: Partial<Place>): boolean =>
  a.table === b.table && a.column === b.column;

/** What a source's columns are for, and how its tables lie to each other. */
export class SourceMap {
  readonly briefing: Briefing;
  private readonly columns: ColumnPlace[];
  readonly metrics: NewMetric[];
  private readonly byPlace: Map<string, BriefedColumn>;
  private readonly labels = new Map<string, ColumnPlace[]>();
  private readonly paths = new Map<string, ReturnType<typeof joinPath>>();

  constructor(briefing: Briefing) {
    this.briefing = briefing;
    this.metrics = (briefing.metrics ?? []).filter(({ sql }) => sql);
    this.columns = briefing.tables.flatMap(({ name: table, columns }) =>
      columns.map(({ name: column }) => ({ table, column })),
    );
    this.byPlace = new Map(
      briefing.tables.flatMap(({ name, columns }) => columns.map((column) => [`${name}.${column.name}`, column])),
    );
  }

  at(place: Partial<Place>): BriefedColumn | undefined {
    return this.byPlace.get(`${place.table}.${place.column}`);
  }

  where(test: (place: ColumnPlace) => boolean): ColumnPlace[] {
    return this.columns.filter(test);
  }

  rowsOf(table: string): number {
    return this.briefing.tables.find(({ name }) => name === table)?.rowCount ?? 0;
  }

  parentOf(place: Partial<Place>): ColumnPlace | undefined {
    return this.briefing.relationships.find(({ from, to }) => isSamePlace(from, place) && to.table !== from.table)?.to;
  }

  isDate = (place: Partial<Place>): boolean => FAMILY_BY_TYPE[this.at(place)?.type ?? 'text'] === 'date';

  isYear = (place: Partial<Place>): boolean =>
    this.at(place)?.type === 'integer' && /(?:^|_)(?:year|yr|fy)$|年[份度]?$/.test(place.column ?? '');

  hasEmpties = (place: Partial<Place>): boolean => (this.at(place)?.facts?.nulls ?? 1) > 0;

  isId = (place: Partial<Place>): boolean =>
    ID_LIKE.test(place.column ?? '') ||
    (this.at(place)?.type !== 'text' &&
      this.briefing.relationships.some(({ from, to }) => isSamePlace(from, place) || isSamePlace(to, place)));

  isAmount = (place: Partial<Place>): boolean =>
    isNumeric(this.at(place)?.type ?? 'text') &&
    !this.isId(place) &&
    !this.isYear(place) &&
    !this.answersIn(place) &&
    !/^(?:month|quarter|week|月份|季度)$/.test(place.column ?? '');

  isAdditive = (place: Partial<Place>): boolean => this.isAmount(place) && !NOT_ADDITIVE.test(place.column ?? '');

  isFraction = (place: Partial<Place>): boolean => Number(this.at(place)?.facts?.range?.max) <= 1;

  /** How a column of yes and no spells them, in that order. */
  answersIn(place: Partial<Place>): [string, string] | undefined {
    const { type, facts } = this.at(place) ?? {};
    if (type === 'boolean') return ['true', 'false'];
    if (type === 'integer' && facts?.range?.min === '0' && facts.range.max === '1') return ['1', '0'];
    const [yes, no] = [/^(?:y|yes|true|是|有)$/i, /^(?:n|no|false|否|无)$/i].map((sign) =>
      facts?.commonValues.find((value) => sign.test(value)),
    );
    return yes && no && facts?.distinct === 2 ? [yes, no] : undefined;
  }

  /** The share of its rows that have a value of their own. */
  private variety(place: Partial<Place>): number {
    return (this.at(place)?.facts?.distinct ?? 0) / Math.max(1, this.rowsOf(place.table ?? ''));
  }

  /** The profile's count of a long column is an estimate. */
  isUnique = (place: Partial<Place>): boolean =>
    this.variety(place) >= (this.rowsOf(place.table ?? '') > 10_000 ? 0.98 : 1);

  keyOf(table: string): ColumnPlace | undefined {
    const referred = this.briefing.relationships.find(({ to }) => to.table === table)?.to;
    return (
      referred ??
      this.where(
        (place) =>
          place.table === table && this.isUnique(place) && (this.isId(place) || this.at(place)?.type === 'text'),
      )[0]
    );
  }

  private labelsOf(table: string): ColumnPlace[] {
    const labels = this.labels.get(table) ?? this.findLabels(table);
    this.labels.set(table, labels);
    return labels;
  }

  private findLabels(table: string): ColumnPlace[] {
    const texts = this.where(
      (place) =>
        place.table === table &&
        this.at(place)?.type === 'text' &&
        !this.isId(place) &&
        !this.parentOf(place) &&
        this.variety(place) >= 0.4,
    );
    const isOwn = ({ column }: ColumnPlace): boolean =>
      stem(column.split('_')[0] ?? '') === stem(table) || /^(?:name|title)(?:_|$)/.test(column);
    return (
      [texts.filter(isOwn), texts.filter(({ column }) => LABEL_LIKE.test(column)), texts.filter(this.isUnique)].find(
        ({ length }) => length > 0,
      ) ?? []
    );
  }

  /** What a row is called, in the reader's language if the table has it in both. */
  labelOf(table: string, language: Language): ColumnPlace | undefined {
    const labels = this.labelsOf(table);
    const isInLanguage = (place: ColumnPlace): boolean =>
      isHan(this.at(place)?.facts?.commonValues[0] ?? '') === (language === 'zh');
    return labels.find(isInLanguage) ?? labels[0] ?? this.keyOf(table);
  }

  /** It tells one row of its table from the others. */
  isIdentity = (place: Partial<Place>): boolean =>
    [...this.labelsOf(place.table ?? ''), this.keyOf(place.table ?? '') ?? {}].some((own) => isSamePlace(own, place));

  /** The tables that are entered on the way; null if there is no way. */
  way(from: string, to: string): { table: string; isToMany: boolean }[] | null {
    const path = this.paths.get(`${from} ${to}`) ?? joinPath(this.briefing.relationships, [from], [to]);
    this.paths.set(`${from} ${to}`, path);
    if (from !== to && path.length === 0) return null;
    return from === to
      ? []
      : path.map(({ table, on }) => ({ table, isToMany: on.from.table === table && !on.facts?.fromIsUnique }));
  }

  isToMany(from: string, to: string): boolean {
    return this.way(from, to)?.some(({ isToMany }) => isToMany) ?? false;
  }

  /** A step to many rows is the longer one. */
  distance(from: string, to: string): number {
    return this.way(from, to)?.reduce((sum, { isToMany }) => sum + (isToMany ? 1.5 : 1), 0) ?? 100;
  }

  /** Whether a row of `from` may have none in `to`, which refers to it. */
  mayBeUnused(from: string, to: string): boolean {
    const tables = [from, ...(this.way(from, to) ?? []).map(({ table }) => table)];
    return this.briefing.relationships.some(
      (link) => tables.includes(link.to.table) && tables.includes(link.from.table) && link.facts?.toUnusedRows !== 0,
    );
  }

  /** A metric's own measure, or else the measure itself. */
  definitionOf(measure: Measure): Measure {
    return findMetric(this.metrics, measure.metric ?? '')?.measure ?? measure;
  }

  homeOf(measure: Measure | undefined): string | undefined {
    return measure && tablesOf(measure, this.metrics)[0];
  }
}

/** The first of those with the highest score. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}
