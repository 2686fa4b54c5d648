// Digits that would read as numbers and are something else, as their header and their neighbours show.
import { readDate } from '../../shared/values/dates.ts';
import { markerKind } from '../../shared/values/null-markers.ts';

export type Lookalike = 'versions' | 'lists' | 'compactDates' | 'dayCounts';

const VERSION_HEADER =
  /(?<![a-z])(?:versions?|ver|release|firmware|revision|section|clause|chapter|wbs)(?: ?(?:no|number))?\W*$|版本号?$|章节$|条款$/;
const AMOUNT_HEADER = /price|amount|cost|total|rate|weight|score|value|fee|hour|[价额率重分]/;
const LIST_HEADER =
  /\b(?:all (?:of .* )?that apply|(?:tick|select|choose|check) all|multi(?:ple)?.?(?:choice|select)|choices|options|ids)\b|多选/;
const DATE_HEADER = /date|day|dob|time|datum|fecha|(?:\b|_)(?:dt|at|on|due)$|ed$|日|时间|時間/;
const COMPACT_DATE = /^\s*((?:19|20|99)\d\d)(\d\d)(\d\d)(?:[ T]?(\d\d):?(\d\d):?(\d\d))?\s*$/;

/** Spells 20250128 as 2025-01-28, and leaves anything else as it is. */
export function spellOutDate(text: string): string {
  const [whole, year, month, day, ...time] = COMPACT_DATE.exec(text) ?? [];
  return (whole && readDate(`${year}-${month}-${day}${time[0] ? ` ${time.join(':')}` : ''}`, 'ymd', 'UTC')) || text;
}

function isVersions(header: string, values: string[]): boolean {
  const dotted = values.filter((value) => /^\d{1,4}(?:\.\d{1,2})(?:\.\d{1,4})?$/.test(value));
  if (dotted.length === 0) return false;
  if (VERSION_HEADER.test(header)) return true;
  // Prices have their 1.05 and 1.50, and an outline counts on from 1.9 to 1.10.
  const isCounted =
    dotted.length === values.filter((value) => value.includes('.')).length &&
    !dotted.some((value) => /\.(?:0\d|[3-9]\d)$/.test(value));
  const hasTwins = dotted.some((value) => /\.[12]$/.test(value) && dotted.includes(`${value}0`));
  return (
    isCounted && !AMOUNT_HEADER.test(header) && (hasTwins || dotted.some((value) => /^\d\.\d\d?\.\d$/.test(value)))
  );
}

function isLists(header: string, values: string[]): boolean {
  const lists = [...new Set(values.filter((value) => value.includes(',')))].map((value) => value.split(/, ?/));
  const isChoices = (items: string[]): boolean =>
    items.every((item) => /^[1-9]\d?$/.test(item)) && new Set(items).size === items.length;
  if (lists.length === 0 || !lists.every(isChoices) || values.some((value) => /\d\.\d/.test(value))) return false;
  if (LIST_HEADER.test(header) || lists.some(({ length }) => length > 2)) return true;
  // Options are listed in their order. Four decimals in a row rarely all rise like that.
  const isRising = lists.every(([first, second]) => Number(first) < Number(second) && Number(second) <= 12);
  return (
    isRising &&
    lists.length >= 4 &&
    new Set(lists.map(([first]) => first)).size > 1 &&
    !AMOUNT_HEADER.test(header) &&
    lists.some(([, second]) => second !== '5')
  );
}

function isCompactDates(header: string, values: string[]): boolean {
  const real = values.filter((value) => !/^0+$/.test(value));
  const dates = real.filter((value) => spellOutDate(value) !== value);
  return (
    DATE_HEADER.test(header) &&
    !/(?:\b|_)(?:id|no|key)$|号$/.test(header) &&
    dates.length > 0 &&
    dates.length >= 0.8 * real.length
  );
}

/** Excel's days from 1990 to 2050. They could be amounts, and are four years apart on some Macs, so they are only pointed out. */
function isDayCounts(header: string, values: string[]): boolean {
  return (
    DATE_HEADER.test(header) &&
    !AMOUNT_HEADER.test(header) &&
    values.every((value) => Number(value) >= 32_874 && Number(value) < 54_789)
  );
}

/** `cells` are a column's first. */
export function lookalikeOf(written: string | null, cells: readonly (string | undefined)[]): Lookalike | undefined {
  const header = (written ?? '')
    .trim()
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase();
  const values = cells.flatMap((cell = '') => (cell.trim() === '' || markerKind(cell.trim()) ? [] : cell.trim()));
  if (2 * values.filter((value) => /^\d[\d.,: T]*$/.test(value)).length <= values.length) return undefined;
  if (isCompactDates(header, values)) return 'compactDates';
  if (isDayCounts(header, values)) return 'dayCounts';
  return isVersions(header, values) ? 'versions' : isLists(header, values) ? 'lists' : undefined;
}
