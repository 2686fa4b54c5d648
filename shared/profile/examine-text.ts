import type { Cell } from '../contracts/tables.ts';
import { type AmountReadings, amountReadings } from '../values/amounts.ts';
import { readBoolean } from '../values/booleans.ts';
import { isReadable, unambiguous } from '../values/convention-survey.ts';
import { dateReadings } from '../values/dates.ts';
import { type MarkerKind, markerKind } from '../values/null-markers.ts';
import { withoutTrailingZeros } from '../values/numbers.ts';
import { isGuarded, tidyWhitespace, toHalfWidth } from '../values/text.ts';

/** Every way in which one value of a text column could be read. */
export interface ExaminedText {
  hasStrayWhitespace: boolean;
  hasFullWidth: boolean;
  marker: MarkerKind | 'blank' | undefined;
  tidy: string;
  isCode: boolean;
  amount: AmountReadings | null;
  dates: (string | null)[] | null;
  boolean: string | null;
  /** The same for values that cleaning would make equal. */
  clean: Cell;
}

const CODE = /^(?:0\d+|\d{16,}|\+\d{7,})$/;
/** A cheap test that spares most names, addresses and remarks the parsers. */
const COULD_BE_NUMBER_OR_DATE = /^(?:\D{0,5}\d[^@]{0,62}|[A-Za-z,. ]{6,22}\d[^@]{5,32})$/;

export function examineText(text: string, timeZone: string): ExaminedText {
  const narrow = toHalfWidth(text);
  const tidy = tidyWhitespace(narrow);
  const marker = tidy === '' ? 'blank' : markerKind(tidy);
  const isParsed = COULD_BE_NUMBER_OR_DATE.test(tidy);
  const readings = isParsed ? amountReadings(tidy) : null;
  const amount = readings && isReadable(readings.values) ? readings : null;
  const asDates = isParsed && !amount ? dateReadings(tidy, timeZone) : null;
  const dates = asDates && isReadable(asDates) ? asDates : null;
  const boolean = readBoolean(tidy);
  const number = amount && (amount.values[0] ?? amount.values[1]);
  const read = number ? withoutTrailingZeros(number) : dates ? unambiguous(dates) : boolean;
  return {
    hasStrayWhitespace: tidy !== narrow,
    hasFullWidth: narrow !== text,
    marker,
    tidy,
    isCode: (tidy !== narrow && isGuarded(narrow)) || (isParsed && !amount && CODE.test(tidy)),
    amount,
    dates,
    boolean,
    clean: marker === 'blank' || marker === 'certain' ? null : (read ?? tidy),
  };
}
