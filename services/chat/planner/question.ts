import { daysBetween, periodNamed } from '../../../shared/contracts/periods.ts';
import type { Grain } from '../../../shared/contracts/plans.ts';
import type { Language } from '../../../shared/contracts/words/say.ts';
import type { Clue, Place } from '../clues/clue.ts';
import { after, before, findCue, isCue, ofKind, touch } from '../clues/clue.ts';
import type { Cue } from '../clues/cues.ts';
import { GRAIN_BY_ADVERB, GRAINS } from '../clues/cues.ts';
import { best, isSamePlace, type SourceMap } from './source-map.ts';
/** A question's clues, read against one source. */
export class Question {
  readonly text: string;
  readonly clues: readonly Clue[];
  readonly map: SourceMap;
  readonly language: Language;
  readonly names: Clue<'name'>[];

  constructor(text: string, language: Language, clues: readonly Clue[], map: SourceMap) {
    this.text = text;
    // In "the region name", it is the region that is meant.
    this.clues = clues.filter(
      (clue, place) =>
        !(
          /^(?:names?|名称|名字)$/i.test(clue.text) &&
          clues[place - 1]?.kind === 'name' &&
          touch(clues[place - 1], clue)
        ),
    );
    this.map = map;
    this.language = language;
    this.names = ofKind(this.clues, 'name');
  }

  cue(...cues: Cue[]): Clue<'cue'> | undefined {
    return findCue(this.clues, ...cues);
  }

  after(clue: Clue): Clue | undefined {
    return after(this.clues, clue);
  }

  before(clue: Clue): Clue | undefined {
    return before(this.clues, clue);
  }

  mentionsOf(place: Partial<Place>): Clue<'name'>[] {
    return this.names.filter((name) => this.meant(name).some((one) => isSamePlace(one, place)));
  }

  /** A word that names a table, or the key of one, says nothing of the other columns that have it in their names. */
  meant({ places }: Clue<'name'>): Place[] {
    const { map } = this;
    const tables = places.filter(({ column }) => !column);
    if (tables.length > 0) return [...tables, ...places.filter((place) => place.column && map.isAmount(place))];
    const keyed = places.filter((place) => map.isId(place) && map.isIdentity(place) && !map.parentOf(place));
    return keyed.length > 0 && keyed.length < 3 ? keyed.flatMap((key) => [{ table: key.table }, key]) : places;
  }

  says(place: Partial<Place>): boolean {
    return this.mentionsOf(place).length > 0;
  }

  /** The table or column that a name stands for, seen from `table`. */
  thingOf(name: Clue<'name'>, table: string): Place {
    const { map } = this;
    const saysWhose = (place: Place): boolean =>
      this.mentionsOf({ table: place.table }).some((own) => touch(own, name) && own !== name);
    const score = (place: Place): number =>
      (place.column ? 0 : 200) +
      3 * Number(saysWhose(place)) +
      Number(this.wordsFor(place)) -
      Math.min(5, map.distance(table, place.table)) -
      Number(map.isDate(place));
    return best(this.meant(name), score) as Place;
  }

  /** How many of the question's words are for this column. A whole name counts twice. */
  wordsFor(place: Partial<Place>): number {
    return this.mentionsOf(place).reduce((sum, { isWhole }) => sum + (isWhole ? 2 : 1), 0);
  }

  /** Both ends of the range that a number is an end of, as in "over 5 and under 9"; or else that number alone. */
  rangeOf(clue: Clue<'number'>): [Clue<'number'>, ...Clue<'number'>[]] {
    const isRange = (low: Clue | undefined, high: Clue | undefined): boolean =>
      low?.kind === 'number' &&
      high?.kind === 'number' &&
      /atLeast|greater/.test(low.test ?? '') &&
      /atMost|less/.test(high.test ?? '') &&
      Number(low.value) <= Number(high.value);
    const [lead, next] = [this.before(clue), this.after(clue)];
    const [low, high] = [isCue(lead, 'and') ? this.before(lead) : lead, isCue(next, 'and') ? this.after(next) : next];
    if (isRange(low, clue)) return [low as Clue<'number'>, clue];
    return isRange(clue, high) ? [clue, high as Clue<'number'>] : [clue];
  }

  /** The name that a cue governs, past its adjectives: the accounts of "how many Growth accounts". */
  nounAfter(cue: Clue): Clue<'name'> | undefined {
    let noun: Clue<'name'> | undefined;
    for (let next = this.after(cue); next; next = this.after(next)) {
      if (noun && !(next.kind === 'name' && this.text.slice(noun.end, next.at).trim() === '' && !this.isVerb(next)))
        break;
      if (next.kind === 'name') noun = next;
      else if (next.kind === 'metric' || (next.kind === 'cue' && !isCue(next, 'distinct', 'and', 'or'))) break;
    }
    return noun;
  }

  /** In "accounts cancelled", the date is no part of the noun. */
  private isVerb(name: Clue<'name'>): boolean {
    return (
      /(?:ed|ing)$/.test(name.text) ||
      this.meant(name).every((place) => this.map.isDate(place) || (this.language === 'zh' && this.map.isAmount(place)))
    );
  }

  /** The "total" of "total number" adds nothing up. */
  get asksForSum(): boolean {
    return this.clues.some((clue) => isCue(clue, 'sum') && !isCue(this.after(clue), 'count', 'be'));
  }

  /** Whether it can only be answered by a figure, and not by a list of rows. */
  get asksForFigure(): boolean {
    const counts = ofKind(this.clues, 'cue').filter(({ cue }) => cue === 'count');
    const isCounted = counts.some((cue) => {
      const noun = this.nounAfter(cue);
      return noun ? !this.meant(noun).some(this.map.isAmount) : /多少(?=[笔条次个位家])/.test(this.text);
    });
    return Boolean(
      isCounted ||
        this.asksForSum ||
        this.cue('average', 'median') ||
        this.grain ||
        this.fraction ||
        ofKind(this.clues, 'metric')[0],
    );
  }

  /** The period that it asks for each of, if any. */
  get grain(): { grain: Grain; clue: Clue } | undefined {
    for (const clue of ofKind(this.clues, 'cue')) {
      const own = GRAINS.find((grain) => grain === clue.cue);
      const lead = this.before(clue);
      const isLed =
        isCue(lead, 'each', 'per', 'which', 'most', 'least', 'list') ||
        (lead?.kind === 'number' && !lead.test && !!this.cue('most', 'least'));
      const grain = GRAIN_BY_ADVERB[clue.cue] ?? (isLed ? own : undefined);
      const next = this.after(clue);
      // A monthly rent is one whose column says so.
      const isOfColumn =
        !own &&
        next?.kind === 'name' &&
        this.meant(next).some(
          ({ column = '' }) =>
            /pcm|month|annual|weekly|daily|[月年日]/.test(column) && this.meant(next).every(this.map.isAmount),
        );
      if (grain && !isOfColumn) return { grain, clue };
    }
    const clue = this.cue('trend') ?? this.cue('onPrevious', 'running');
    const [period] = ofKind(this.clues, 'period');
    if (
      !clue ||
      (clue.cue === 'onPrevious' && period && periodNamed(period.days).length > 4) ||
      (clue.cue === 'running' && !this.cue('each', 'inTime'))
    )
      return undefined;
    return { grain: period && daysBetween(...period.days) < 62 ? 'day' : 'month', clue };
  }

  /** The words that ask for a part of a whole. "Share price" and "exchange rate" do not. */
  get fraction(): Clue<'cue'> | undefined {
    return ofKind(this.clues, 'cue').find((clue) => {
      const [lead, next] = [this.before(clue), this.after(clue)];
      if (clue.cue === 'share') return !(next && next.kind !== 'cue' && touch(clue, next));
      if (clue.cue === 'rate')
        return (
          touch(lead, clue) &&
          (lead?.kind === 'value' ||
            isCue(lead, 'late') ||
            (lead?.kind === 'name' && !this.meant(lead).some(this.map.isAmount)))
        );
      return clue.cue === 'percent' || clue.cue === 'ratio';
    });
  }
}
