import type { Column, Sum } from '../../../shared/contracts/tables.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import { t } from '../language/language.ts';
import { count, formatNumber } from '../ui/format.ts';
import { shownCell } from '../ui/shown.ts';

const MAX_NAMED = 3;

/** A total of several columns names them, since it is only as good as they are alike. */
export function sumText({ filled, numbers, sum }: Sum, columns: readonly Column[]): string {
  if (sum === null)
    return t(`${count(filled, 'value')}, none stored as a number`, `${count(filled, 'value')}，都不是数字类型`);
  const added = columns.filter(({ type }) => isNumeric(type));
  const units = [...new Set(added.map(({ unit }) => unit))];
  const stated = units.filter(Boolean);
  if (stated.length > 1)
    return t(
      `No sum: these are in different units (${stated.join(', ')}).`,
      `单位不同（${stated.join('、')}），不能求和。`,
    );
  const total = shownCell(sum, { style: 'number', unit: units.length === 1 ? units[0] : undefined, isExact: true });
  const names = added.map(({ header, name }) => header ?? name);
  const terms = (names.length > MAX_NAMED ? [names[0], '…', names.at(-1)] : names).join(' + ');
  const lead = names.length > 1 ? `${terms} = ` : t('Sum: ', '求和：');
  const others = formatNumber(filled - numbers);
  const rest = filled > numbers ? t(`, and ${others} not stored as a number`, `，另有 ${others} 个不是数字类型`) : '';
  return lead + t(`${total} (${count(numbers, 'value')}${rest})`, `${total}（${count(numbers, 'value')}${rest}）`);
}
