const MONTHS = 'january february march april may june july august september october november december'.split(' ');

export interface Period {
  year: number | undefined;
  /** The month or quarter, from 1. */
  number: number;
}

/** Undefined unless the text names one whole month or quarter. A date does so only if it is the first day. */
export function readPeriod(text: string, unit: 'month' | 'quarter'): Period | undefined {
  const [, dateYear, dateMonth] = /^(\d{4})-(\d\d)-01(?: 00:00:00(?:[+-][\d:]+)?)?$/.exec(text) ?? [];
  if (dateYear) {
    const number = unit === 'month' ? Number(dateMonth) : (Number(dateMonth) + 2) / 3;
    return Number.isInteger(number) ? { year: Number(dateYear), number } : undefined;
  }
  const year = /\d{4}/.exec(text)?.[0];
  const rest = text
    .replace(year ?? '', '')
    .replace(/[\s\-/年]/g, '')
    .toLowerCase();
  const digits = (unit === 'month' ? /^(\d\d?)月?$/ : /^[q第]?(\d)(?:季度)?$/).exec(rest)?.[1];
  const named = unit === 'month' && rest.length >= 3 ? MONTHS.findIndex((name) => name.startsWith(rest)) + 1 : 0;
  const number = Number(digits ?? named);
  return number > 0 ? { year: year ? Number(year) : undefined, number } : undefined;
}
