import Big from 'big.js';
import { shorten } from '../../../shared/contracts/text.ts';
import type { Failure } from '../../../shared/contracts/words/formulas.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { snakeCase } from '../../../shared/tables/names.ts';
import { isResolved } from '../final-types.ts';
import { clockChangesIn } from '../formula/clock-changes.ts';
import { type Compiled, compile } from '../formula/compile.ts';
import { parseFormula, type Refuse } from '../formula/parse.ts';
import { asText, fail, RowFailure } from '../formula/values.ts';
import { addNamedColumn, cellOf, type StepContext, type StepHandler, type WorkColumn, type WorkRow } from '../work.ts';
import { followCurrencies } from './formula-currencies.ts';
import { surveyValued, valuedColumns } from './formula-values.ts';

const FAILURES: Failure[] = ['zero', 'unread', 'range', 'absent'];

/** By its name, its header, or either in another letter case. */
function findColumn(
  context: StepContext,
  written: string,
  refuse: (fault: 'formula.noColumn' | 'formula.twoColumns') => never,
): WorkColumn {
  const tests: ((column: WorkColumn) => boolean)[] = [
    ({ header }) => header?.trim() === written.trim(),
    ({ name }) => name === written,
    ({ header, name }) => [header ?? name, name].some((own) => snakeCase(own) === snakeCase(written)),
  ];
  const found = tests.map((test) => context.columns.filter(test));
  const [only] = found.find(({ length }) => length === 1) ?? [];
  return (
    only ??
    (found.flat().length > 0
      ? refuse('formula.twoColumns')
      : (context.absentColumn(written) ?? refuse('formula.noColumn')))
  );
}

function reading(column: WorkColumn, at: number): Compiled {
  const { family, slot } = column;
  return {
    type: family ?? 'text',
    at,
    run(row) {
      const cell = cellOf(row, column);
      if (cell === null || family === null) return cell;
      if (!isResolved(cell, row, family, slot)) fail('unread');
      return family === 'number' ? new Big(cell) : family === 'boolean' ? cell === 'true' : cell;
    },
  };
}

export const formula: StepHandler<'formula'> = (step, context) => {
  const refuse: Refuse = (at, fault) =>
    context.refuse(
      say('formula.at', {
        character: [...step.formula.slice(0, at)].length + 1,
        near: shorten(step.formula.slice(at), 24),
        fault,
      }),
    );
  const read = new Map<string, WorkColumn>();
  const expression = parseFormula(step.formula, refuse);
  const columnAt = (name: string, at: number): WorkColumn =>
    findColumn(context, name, (fault) => refuse(at, say(fault)));
  const texts = valuedColumns(expression).map(({ value, at }) => columnAt(value, at));
  const valued = surveyValued(context, texts);
  const { timeZone, decimalMark } = context.locale;
  const spansChange = clockChangesIn(timeZone);
  let hasSpanned = false;
  const { type, run } = compile(expression, {
    refuse,
    locale: {
      timeZone,
      decimalMark: texts.some(({ hasOpenMarks }) => hasOpenMarks) ? undefined : (valued.decimalMark ?? decimalMark),
      noteSpan(from, to) {
        hasSpanned ||= spansChange(from, to);
      },
    },
    column(name, at) {
      const found = columnAt(name, at);
      read.set(name, found);
      return reading(found, at);
    },
  });
  const column = addNamedColumn(context, step.name, context.columns.length, [...read.values()]);
  if (type === 'number') followCurrencies(context, expression, read, valued.units, column);
  if (type !== 'text' && type !== 'blank')
    Object.assign(column, { family: type, hasPlainNumbers: type === 'number' || undefined });

  const tallies = context.files.map(() => new Map<Failure | 'clockChange', number>());
  const countIn = (row: WorkRow, what: Failure | 'clockChange'): void => {
    const counts = tallies[context.fileOf(row)];
    counts?.set(what, (counts.get(what) ?? 0) + 1);
  };
  for (const [file, counts] of tallies.entries()) {
    context.notice(file, () => {
      const count = counts.get('clockChange');
      return count ? say('formula.clockChange', { column: column.name, count, timeZone }) : null;
    });
    for (const failure of FAILURES)
      context.notice(file, () =>
        counts.has(failure)
          ? say('formula.failed', { column: column.name, count: counts.get(failure) ?? 0, failure })
          : null,
      );
  }
  return (next) => (row) => {
    valued.see(row);
    hasSpanned = false;
    try {
      const value = run(row);
      if (value !== null) context.write(row, column, typeof value === 'boolean' ? String(value) : asText(value));
      if (hasSpanned) countIn(row, 'clockChange');
    } catch (error) {
      if (!(error instanceof RowFailure)) throw error;
      countIn(row, error.failure);
    }
    next(row);
  };
};
