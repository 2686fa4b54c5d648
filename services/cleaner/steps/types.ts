import { hasTwoReadings } from '../../../shared/derived/stacked-marks.ts';
import { readBoolean } from '../../../shared/values/booleans.ts';
import { FAMILY_BY_TYPE } from '../../../shared/values/families.ts';
import { withoutTrailingZeros } from '../../../shared/values/numbers.ts';
import { readTypedValue } from '../../../shared/values/typed-value.ts';
import { columnsNamed, passThrough, type StepHandler } from '../work.ts';
import { convert, UNCLEAR } from './conversion.ts';

export const booleans: StepHandler<'booleans'> = (step, context) =>
  convert(step, context, 'boolean', () => readBoolean);

/** Changes no value: 1.5 does not fit an integer, nor 10:30 a date. */
export const setType: StepHandler<'setType'> = (step, context) => {
  const family = FAMILY_BY_TYPE[step.type];
  if (family === null) {
    for (const column of columnsNamed(context, step.columns)) {
      Object.assign(column, { type: 'text', family, staysText: true });
    }
    return passThrough;
  }
  const plain = (text: string): string => {
    if (step.type === 'date') return text.replace(/ 00:00:00$/, '');
    return step.type === 'integer' && /^-?\d+\.0+$/.test(text) ? withoutTrailingZeros(text) : text;
  };
  return convert(step, context, family, (column) => {
    column.type = step.type;
    const { hasOpenMarks } = column;
    return (text) =>
      hasOpenMarks && hasTwoReadings(text) ? UNCLEAR : readTypedValue(plain(text), step.type, context.locale.timeZone);
  });
};
