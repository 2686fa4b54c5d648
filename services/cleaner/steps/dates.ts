import type { DateOrder, StepOf } from '../../../shared/contracts/recipes.ts';
import { ConventionSurvey, isReadable, unambiguous } from '../../../shared/values/convention-survey.ts';
import { DATE_ORDERS, dateReadings, readDate } from '../../../shared/values/dates.ts';
import { readSerial } from '../../../shared/values/excel-serials.ts';
import type { StepContext, StepHandler, WorkColumn } from '../work.ts';
import { convert, type Reader, UNCLEAR } from './conversion.ts';

/** These look like any other number, so they are only read when the recipe names them. */
const FORMS: Record<NonNullable<StepOf<'dates'>['form']>, (text: string) => string> = {
  yyyymmdd: (text) => text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3'),
  excelSerial: (text) => (/^\d+(?:\.\d+)?$/.test(text) ? (readSerial(Number(text)) ?? text) : text),
};

export const dates: StepHandler<'dates'> = (step, context) =>
  convert(step, context, 'date', (column) => {
    const read = step.order ? readInOrder(step.order, context) : readBySurvey(column, context);
    const respell = step.form && FORMS[step.form];
    return respell ? (text) => read(respell(text)) : read;
  });

function readInOrder(order: DateOrder, { locale: { timeZone } }: StepContext): Reader {
  return (text) => readDate(text, order, timeZone) ?? (isReadable(dateReadings(text, timeZone)) ? UNCLEAR : null);
}

function readBySurvey(column: WorkColumn, context: StepContext): Reader {
  const survey = new ConventionSurvey(DATE_ORDERS);
  const order = context.assume(`order of ${column.id}`, undefined, () => survey.settled());
  return (text) => {
    const readings = dateReadings(text, context.locale.timeZone);
    if (!isReadable(readings)) return null;
    survey.add(readings);
    return (order ? readings[DATE_ORDERS.indexOf(order)] : unambiguous(readings)) ?? UNCLEAR;
  };
}
