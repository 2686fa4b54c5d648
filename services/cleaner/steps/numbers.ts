import type { DecimalMark } from '../../../shared/contracts/recipes.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { hasTwoReadings } from '../../../shared/derived/stacked-marks.ts';
import { amountReadings, readAmount, sideOf } from '../../../shared/values/amounts.ts';
import { isReadable } from '../../../shared/values/convention-survey.ts';
import { likelyMark } from '../../../shared/values/locale.ts';
import { DECIMAL_MARKS, isCode, negate } from '../../../shared/values/numbers.ts';
import { isResolved } from '../final-types.ts';
import type { StepContext, StepHandler, WorkColumn } from '../work.ts';
import type { FileConvention } from './conventions.ts';
import { conventionsByFile } from './conventions.ts';
import { convert, UNCLEAR, UNTOUCHED } from './conversion.ts';
import { watchTypedMarks } from './typed-marks.ts';
import type { Accept } from './units.ts';
import { acceptOneMeasure } from './units.ts';
export const numbers: StepHandler<'numbers'> = (step, context) =>
  convert(step, context, 'number', (column) => {
    const { slot, hasOpenMarks } = column;
    const hasPlainNumbers = column.hasPlainNumbers || (column.family === 'number' && column.type !== 'text');
    const measured = withCreditsOpposite(acceptOneMeasure(column, context), column, context);
    const named = step.decimalMark;
    const files = conventionsByFile(context, column, DECIMAL_MARKS, {
      named,
      likely: likelyMark(context.locale, column),
      ofFile: ({ decimalMark }) => decimalMark,
    });
    const accept = watchTypedMarks(measured, column, context, files, hasPlainNumbers);
    if (files.every(({ choice }) => choice !== 'unknown')) column.hasPlainNumbers = true;
    const namedAt = named ? DECIMAL_MARKS.indexOf(named) : -1;

    for (const [file, { evidence, choice }] of files.entries()) {
      // Where these are spent, a point before three digits is more often for thousands.
      context.notice(file, () => {
        const value = choice === '.' && !evidence.proven ? evidence.disputed : null;
        const read = value?.includes('.') && /€|EUR|R\$/.test(value) && readAmount(value, '.')?.value;
        return value && read
          ? say('reading.euroPoint', { column: column.name, value, read: String(Number(read)) })
          : null;
      });
    }

    // Once it is text, a workbook's own 1.125 cannot be told from a typed 1.125 that means thousands.
    const doubted = context.files.map((): { value?: string } => ({}));
    for (const [file, own] of doubted.entries())
      context.notice(file, () =>
        own.value ? say('reading.ownNumber', { column: column.name, value: own.value }) : null,
      );
    const mayBeCells = context.files.map(({ sheet }, file) => !!sheet && files[file]?.choice === ',');

    return (text, row) => {
      const file = context.fileOf(row);
      if (hasOpenMarks && hasTwoReadings(text)) return UNCLEAR;
      // What has been read once has a point, whatever its file had.
      if (hasPlainNumbers && isResolved(text, row, 'number', slot))
        return accept(text, { value: text, unit: null }, file);

      if (mayBeCells[file] && /^-?[1-9]\d{0,2}\.\d\d[1-9]$/.test(text))
        Object.assign(doubted[file] ?? {}, { value: text });
      const { evidence, choice } = files[file] as FileConvention<DecimalMark>;
      if (choice === named && evidence.survey.isDownTo(namedAt)) {
        const amount = readAmount(text, choice);
        if (amount) return accept(text, amount, file);
      }
      const { values, unit } = amountReadings(text);
      // 00123 is a code, and no less real for that.
      if (!isReadable(values)) return isCode(text) ? UNCLEAR : null;
      const agreed = evidence.add(text, values);
      // Rewriting some values with a point would leave false evidence about those that are still unclear.
      if (choice === 'unknown') return agreed === null ? UNCLEAR : UNTOUCHED;
      const chosen = choice === 'either' ? null : (readAmount(text, choice)?.value ?? null);
      const value = named ? chosen : (agreed ?? chosen);
      return value ? accept(text, { value, unit }, file) : UNCLEAR;
    };
  });

/** A card statement marks only its credits, which must then not be added to the charges. */
function withCreditsOpposite(accept: Accept, { name }: WorkColumn, context: StepContext): Accept {
  const seen = context.remember(`sides of ${name}`, { credit: false, debit: false, unmarked: false });
  const isOpposite = context.assume(`credits of ${name}`, false, () => seen.credit && seen.unmarked && !seen.debit);
  context.notice(context.files.length - 1, () => (isOpposite ? say('reading.credits', { column: name }) : null));
  return (text, amount, file) => {
    const side = sideOf(text);
    if (side) seen[side] = true;
    else if (!seen.unmarked) seen.unmarked = Number(amount.value) > 0;
    return accept(text, isOpposite && side === 'credit' ? { ...amount, value: negate(amount.value) } : amount, file);
  };
}
