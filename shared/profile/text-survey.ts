import type { ColumnProfile, Finding, Reading } from '../contracts/profile.ts';
import type { DecimalMark } from '../contracts/recipes.ts';
import type { ColumnType } from '../contracts/tables.ts';
import { ConventionSurvey, unambiguous } from '../values/convention-survey.ts';
import { DATE_ORDERS, hasTime } from '../values/dates.ts';
import { type Locale, likelyMark, type TextHints } from '../values/locale.ts';
import { MARKER_BY_OPPOSITE, markerKey, markerKind } from '../values/null-markers.ts';
import { DECIMAL_MARKS, fitsInteger } from '../values/numbers.ts';
import type { ExaminedText } from './examine-text.ts';
import { combine, emptyFinding, note } from './finding.ts';

/** The share of its real values that must read as a type for a column to count as that type. */
const APPARENT_SHARE = 0.8;

export type TextFindings = Pick<
  ColumnProfile,
  'apparentType' | 'nullMarkers' | 'realMarkers' | 'strayWhitespace' | 'fullWidth' | 'reading'
>;

interface Candidate {
  invalid: Finding;
  ambiguous: Finding;
}

const newCandidate = (): Candidate => ({ invalid: emptyFinding(), ambiguous: emptyFinding() });

/** Finds what is untidy in a text column, and whether it really holds numbers, dates or booleans. */
export class TextSurvey {
  private readonly strayWhitespace = emptyFinding();
  private readonly fullWidth = emptyFinding();
  private readonly markers = new Map<string, Finding>();
  private readonly realMarkers = new Set<string>();
  private realValues = 0;

  private readonly numbers = newCandidate();
  private readonly marks = new ConventionSurvey(DECIMAL_MARKS);
  private readonly hasFraction = [false, false];
  private readonly units = new Set<string>();
  private hasCodes = false;
  private hasQuantities = false;

  private readonly dates = newCandidate();
  private readonly orders = new ConventionSurvey(DATE_ORDERS);
  private hasTimes = false;

  private readonly booleans = newCandidate();
  private readonly truthValues = new Set<string>();

  add(text: string, examined: ExaminedText, times: number): void {
    const { marker, tidy, amount, dates, boolean } = examined;
    if (examined.hasStrayWhitespace) note(this.strayWhitespace, text, times);
    if (examined.hasFullWidth) note(this.fullWidth, text, times);
    if (marker) {
      if (marker !== 'blank') this.addMarker(tidy, times);
      return;
    }
    const opposite = tidy.length === 1 ? MARKER_BY_OPPOSITE.get(tidy) : undefined;
    if (opposite) this.realMarkers.add(opposite);
    this.realValues += times;
    this.hasCodes ||= examined.isCode;

    if (amount) {
      this.marks.add(amount.values);
      if (amount.unit) this.units.add(amount.unit);
      if (unambiguous(amount.values) === null) note(this.numbers.ambiguous, text, times);
      amount.values.forEach((value, mark) => {
        if (value !== null && !fitsInteger(value)) this.hasFraction[mark] = true;
      });
      this.hasQuantities ||= amount.unit !== null || /[.,%]/.test(text);
    } else note(this.numbers.invalid, text, times);

    if (dates) {
      this.orders.add(dates);
      if (unambiguous(dates) === null) note(this.dates.ambiguous, text, times);
      this.hasTimes ||= dates.some((value) => value !== null && hasTime(value));
    } else note(this.dates.invalid, text, times);

    if (boolean) this.truthValues.add(boolean);
    else note(this.booleans.invalid, text, times);
  }

  private addMarker(text: string, times: number): void {
    const finding = this.markers.get(markerKey(text)) ?? emptyFinding();
    this.markers.set(markerKey(text), finding);
    note(finding, text, times);
  }

  finish(locale: Locale, hints: TextHints): TextFindings {
    const [apparentType, reading] = hints.staysText
      ? (['text', null] as const)
      : this.apparent(likelyMark(locale, hints));
    const missing = [...this.markers].filter(
      ([marker]) => !this.realMarkers.has(marker) && (reading !== null || markerKind(marker) === 'certain'),
    );
    return {
      apparentType,
      reading,
      nullMarkers: missing.map(([, finding]) => finding).reduce(combine, emptyFinding()),
      realMarkers: [...this.realMarkers],
      strayWhitespace: this.strayWhitespace,
      fullWidth: this.fullWidth,
    };
  }

  private apparent(likely: DecimalMark | undefined): [ColumnType, Reading | null] {
    const fits = ({ invalid }: Candidate): boolean =>
      this.realValues > 0 && this.realValues - invalid.count >= APPARENT_SHARE * this.realValues;
    const reading = ({ invalid, ambiguous }: Candidate, isSettled: boolean): Reading => ({
      units: [],
      invalid,
      ambiguous: isSettled ? emptyFinding() : ambiguous,
    });

    // Both answers must occur, or a column of mostly F, for female, would count.
    const { numbers, dates, booleans } = this;
    if (fits(booleans) && this.truthValues.size === 2 && booleans.invalid.count < numbers.invalid.count) {
      return ['boolean', reading(booleans, true)];
    }
    // One postcode with a leading zero shows that the bare digits around it are codes too.
    if (fits(numbers) && (!this.hasCodes || this.hasQuantities)) {
      const decimalMark = this.marks.settled(likely);
      const isDecimal = decimalMark
        ? this.hasFraction[DECIMAL_MARKS.indexOf(decimalMark)]
        : this.hasFraction.includes(true);
      const units = [...this.units].sort();
      return [isDecimal ? 'decimal' : 'integer', { ...reading(numbers, !!decimalMark), decimalMark, units }];
    }
    if (fits(dates)) {
      const dateOrder = this.orders.settled();
      return [this.hasTimes ? 'timestamp' : 'date', { ...reading(dates, !!dateOrder), dateOrder }];
    }
    return ['text', null];
  }
}
