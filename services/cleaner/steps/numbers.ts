import type { DecimalMark } from '../../../shared/contracts/recipes.ts';
import { amountReadings, readAmount } from '../../../shared/values/amounts.ts';
import { ConventionSurvey, isReadable, unambiguous } from '../../../shared/values/convention-survey.ts';
import { ExactSum } from '../../../shared/values/exact-sum.ts';
import { likelyMark } from '../../../shared/values/locale.ts';
import { DECIMAL_MARKS } from '../../../shared/values/numbers.ts';
import type { StepContext, StepHandler, WorkColumn } from '../work.ts';
import { convert, type Reader, UNCLEAR, UNTOUCHED } from './conversion.ts';

export const numbers: StepHandler<'numbers'> = (step, context) =>
  convert(step, context, 'number', (column) => {
    const isPlain = column.family === 'number' && column.type !== 'text';
    const named = isPlain ? '.' : step.decimalMark;
    const accept = acceptOneUnit(column, context);
    if (!named) return readBySurvey(column, context, accept);
    column.hasPlainNumbers = true;
    return (text) => {
      const amount = readAmount(text, named);
      if (amount) return accept(amount.value, amount.unit);
      return isReadable(amountReadings(text).values) ? UNCLEAR : null;
    };
  });

type Accept = (value: string, unit: string | null) => ReturnType<Reader>;

/** Dollars and euros cannot be added, so amounts only lose their unit if the whole column shares it. */
function acceptOneUnit(column: WorkColumn, context: StepContext): Accept {
  const seen = new Set(column.unit ? [column.unit] : []);
  const units = context.assume(`units of ${column.id}`, [...seen], () => [...seen].sort());
  if (units.length === 1) column.unit = units[0];
  const sum = new ExactSum();
  column.sumAsRead ??= sum;
  return (value, unit) => {
    if (unit !== null) seen.add(unit);
    if (unit !== null && units.length > 1) return UNCLEAR;
    sum.add(value, 1);
    return value;
  };
}

function readBySurvey(column: WorkColumn, context: StepContext, accept: Accept): Reader {
  const survey = new ConventionSurvey(DECIMAL_MARKS);
  const likely = likelyMark(context.locale, column);
  let hasAmbiguous = false;
  const mark = context.assume<DecimalMark | 'either' | 'unknown'>(`mark of ${column.id}`, 'either', () =>
    hasAmbiguous ? (survey.settled(likely) ?? 'unknown') : 'either',
  );
  if (mark !== 'unknown') column.hasPlainNumbers = true;
  return (text) => {
    const { values, unit } = amountReadings(text);
    if (!isReadable(values)) return null;
    survey.add(values);
    const agreed = unambiguous(values);
    hasAmbiguous ||= agreed === null;
    // Rewriting some values with a point would leave false evidence about those that are still unclear.
    if (mark === 'unknown') return agreed === null ? UNCLEAR : UNTOUCHED;
    const value = agreed ?? (mark === 'either' ? null : values[DECIMAL_MARKS.indexOf(mark)]);
    return value ? accept(value, unit) : UNCLEAR;
  };
}
