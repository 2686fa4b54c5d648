import { say } from '../../../shared/contracts/words/say.ts';
import { kindOfName } from '../../../shared/language/concepts.ts';
import { namesRate } from '../../../shared/tables/currency-columns.ts';
import type { StatedUnit } from '../../../shared/tables/stated-units.ts';
import { clashing, isMoney, unitOf, writtenUnit } from '../../../shared/tables/stated-units.ts';
import type { StoredColumn } from '../../../shared/tables/version.ts';
import type { Expression } from '../formula/parse.ts';
import type { StepContext, WorkColumn } from '../work.ts';

/** The places of the arguments whose amounts a function hands on. Multiplying or dividing may be a conversion, unless it is by a quantity. */
const HANDS_ON: Record<string, (place: number) => boolean> = {
  ...Object.fromEntries(
    ['+', '-', 'negate', 'SUM', 'ABS', 'COALESCE', 'IFERROR', 'MIN', 'MAX', 'VALUE'].map((name) => [name, () => true]),
  ),
  ...Object.fromEntries(
    ['ROUND', 'ROUNDUP', 'ROUNDDOWN', 'TRUNC', 'INT', 'FLOOR', 'CEILING'].map((name) => [
      name,
      (place: number) => place === 0,
    ]),
  ),
  IF: (place) => place > 0,
  IFS: (place) => place % 2 === 1,
};

type Read = ReadonlyMap<string, WorkColumn>;
/** By column name, the units that the cells of a text column are written with. */
type Written = ReadonlyMap<string, string[]>;

/** The currencies that a formula's result may be in. */
function currenciesOf(expression: Expression, read: Read, written: Written): StatedUnit[] {
  const columnOf = (one: Expression): WorkColumn | undefined =>
    one.kind === 'column' ? read.get(one.value) : undefined;
  if (expression.kind !== 'call') {
    const column = columnOf(expression);
    if (!column) return [];
    const [unit = column.unit, another] = written.get(column.name) ?? [];
    const stated = another ? [] : [unitOf({ ...column, unit }), column.workedIn ?? {}];
    return column.mixedUnits?.map(writtenUnit).filter(isMoney) ?? stated.filter(isMoney).slice(0, 1);
  }
  const { name, args } = expression;
  const isQuantity = (one: Expression): boolean => kindOfName(columnOf(one)?.name ?? '') === 'count';
  const isByQuantity = (name === '*' && args.some(isQuantity)) || (name === '/' && args.slice(1).some(isQuantity));
  const handed = args.filter((_, place) => isByQuantity || HANDS_ON[name]?.(place));
  return handed.flatMap((arg) => currenciesOf(arg, read, written));
}

/** Leaves on a formula's column of numbers what is known of their currency, and tells if they have several. */
export function followCurrencies(
  context: StepContext,
  expression: Expression,
  read: Read,
  written: Written,
  column: WorkColumn,
): void {
  Object.assign(column, handedOn([...read.values()]));
  const several = [...written.values()].find(({ length }) => length > 1);
  // A formula that does more than read the cell may look at its sign, and convert.
  if (several && expression.kind === 'call' && expression.name === 'VALUE') {
    column.rowUnits = { units: several };
    context.notice(0, () => say('caveat.lostCurrency', { column: column.name, currencies: several }));
  }
  const currencies = currenciesOf(expression, read, written);
  const units = clashing(currencies);
  if (units.length === 0) column.workedIn = currencies[0];
  else {
    column.mixedUnits = units;
    context.notice(0, () => say('caveat.units', { units }));
  }
}

/** What still holds of a number that is worked out from these. A formula that looks at the cause may have mended it. */
function handedOn(read: readonly WorkColumn[]): Pick<StoredColumn, 'rowUnits' | 'repeatedBy'> {
  const amounts = read.filter(({ family }) => family === 'number');
  const { rowUnits } = amounts.find((column) => column.rowUnits) ?? {};
  const repeatedBy = amounts[0]?.repeatedBy;
  const isConverted = read.some(({ name }) => name === rowUnits?.by || namesRate(name));
  const isRepeated = read.every((column) => column.repeatedBy === repeatedBy);
  return { rowUnits: isConverted ? undefined : rowUnits, repeatedBy: isRepeated ? repeatedBy : undefined };
}
