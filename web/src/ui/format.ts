import { LOCALE, t } from '../language/language.ts';

export const formatNumber = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 6 }).format;
const timeFormat = new Intl.DateTimeFormat(LOCALE, { dateStyle: 'medium', timeStyle: 'short' });

export const formatTime = (time: string): string => timeFormat.format(new Date(time));

const MEASURE_WORDS = {
  row: '行',
  column: '列',
  table: '张表',
  cell: '个单元格',
  value: '个值',
  figure: '个数字',
  problem: '个问题',
  step: '个步骤',
};

export function count(amount: number, noun: keyof typeof MEASURE_WORDS): string {
  return `${formatNumber(amount)} ${t(amount === 1 ? noun : `${noun}s`, MEASURE_WORDS[noun])}`;
}

export function tableSize({ rowCount, columns }: { rowCount: number; columns: unknown[] }): string {
  return `${count(rowCount, 'row')}${t(', ', '，')}${count(columns.length, 'column')}`;
}

/** In the units that the limits are stated in. */
export function formatBytes(bytes: number): string {
  const megabytes = bytes / 2 ** 20;
  return megabytes >= 1024 ? `${(megabytes / 1024).toFixed(1)} GB` : `${megabytes.toFixed(megabytes < 10 ? 1 : 0)} MB`;
}

/** In decimal units, as a model's publisher states its size. */
export function formatDownload(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${(bytes / 1e6).toFixed(0)} MB`;
}
