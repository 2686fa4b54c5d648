import Big from 'big.js';
import type { Keyed } from '../../../../../shared/contracts/words/say.ts';
import { say } from '../../../../../shared/contracts/words/say.ts';
import { currenciesOf } from '../../../../../shared/language/currencies.ts';
import { isHan } from '../../../../../shared/language/stems.ts';
import type { Measure } from '../facts/facts.ts';
import { nounOf } from '../reading/claim.ts';
import type { Role } from '../reading/roles.ts';
import type { Selection } from '../reading/selection.ts';
import { dimensionsWithSeveral, isEmpty, TIME, textOfSelection, without } from '../reading/selection.ts';
import type { WrittenFigure } from '../words/find-figures.ts';
import { fits, negated } from '../words/find-figures.ts';
import { hasCue } from '../words/tokens.ts';
import { namedBy } from '../working/choose-measures.ts';
import type { Inquiry } from '../working/inquiry.ts';
import { factsFor } from '../working/inquiry.ts';
import type { Quantity } from '../working/quantities.ts';
import { textOfQuantity } from '../working/quantities.ts';
import { total } from '../working/totals.ts';
import { ifSure } from '../working/unsure.ts';
import { doubtAbout } from './unsaid.ts';
import type { Verdict } from './verdict.ts';
import { doubted, unchecked, WEIGHT } from './verdict.ts';
import { faultBeside } from './word-faults.ts';

/** One way to read a figure, and the value that the result gives for it. */
interface Reading {
  figure: WrittenFigure;
  subject: Selection;
  role: Role;
  quantity: Quantity;
  /** No other rows and no other column are as likely to be meant. */
  isSure: boolean;
}

/** In characters, how near to a figure a word has to be to say what it measures. */
const NEAR = 40;

/** With the sign that the sentence gives a figure that was written with none. */
function signed({ claim: { direction, words }, measure }: Inquiry, { figure, role, quantity }: Reading): WrittenFigure {
  const isNegative = quantity.value.lt(0);
  const isFall = role === 'delta' && (direction < 0 || (direction === 0 && hasCue(words, 'gap') && isNegative));
  const isLoss =
    role === 'level' && hasCue(words, 'loss') && (isNegative || measure.facts.some(({ value }) => value.lt(0)));
  return (isFall || isLoss) && figure.sign === 0 ? negated(figure) : figure;
}

/** The form in which the right value would be written. */
function formWanted({ facts }: Inquiry, { figure, quantity: { kind } }: Reading): WrittenFigure['form'] {
  if (kind === 'percent' || kind === 'times' || kind === 'points') return kind;
  const isOfScore =
    figure.form === 'points' && kind === 'plain' && !facts.measures.some((other) => other.kind === 'percent');
  return isOfScore ? 'points' : 'number';
}

function isRight(inquiry: Inquiry, reading: Reading): boolean {
  const { figure, quantity } = reading;
  if (formWanted(inquiry, reading) === figure.form) return fits(figure, quantity.value);
  // A rate of 12% may be copied from its cell as 0.12.
  const isBare = figure.form === 'number' && !figure.currencies && nounOf(inquiry.claim).length === 0;
  if (!isBare || quantity.formula) return false;
  const { rows, columns } = inquiry.facts.result;
  const [cell] = quantity.cells;
  const stored = rows[cell?.row ?? -1]?.[columns.findIndex(({ name }) => name === cell?.column)] ?? '';
  return /^-?[\d.]+$/.test(stored) && fits(figure, Big(stored));
}

function mayBeOfOtherRows(inquiry: Inquiry, { figure, subject, role, quantity }: Reading): boolean {
  const { words } = inquiry.claim;
  // Two names and no word for their sum are likelier a comparison that was not understood.
  const namesSeveral = dimensionsWithSeveral(subject).some((one) => one !== TIME);
  if (role !== 'delta' && namesSeveral && !hasCue(words, 'together', 'total', 'and')) return true;
  const isUnaskedSum =
    role === 'level' && quantity.formula !== undefined && !hasCue(words, 'total', 'together', 'all', 'average');
  return isUnaskedSum && (isEmpty(subject) || factsFor(inquiry, subject).some(({ value }) => fits(figure, value)));
}

/** With no word of its own for what it measures, it may be another column's. */
function mayBeOfOtherColumn(inquiry: Inquiry, { figure, subject, role }: Reading): boolean {
  const { claim, facts, measure } = inquiry;
  const hints = claim.hints.slice(0, 2).flat(2);
  const near = hints.filter(({ at }) => Math.abs(at - figure.at) < NEAR);
  if (role !== 'level' || figure.currencies || namedBy([measure], near, 0.5).length > 0) return false;
  return facts.measures.some((other) =>
    ifSure(() => fits(figure, total({ ...inquiry, measure: { ...other, apart: [] } }, subject).value)),
  );
}

/** A slip is near the right value, or a power of ten off, or another cell. Anything else is likelier a sentence misread. */
function isUnrelated({ facts }: Inquiry, figure: WrittenFigure, { value }: Quantity): boolean {
  const powers = Math.log10(Math.abs(figure.value.toNumber() / value.toNumber()));
  const isCell = facts.measures.some((measure) => measure.facts.some((fact) => fits(figure, fact.value)));
  return !isCell && Math.abs(powers) > 0.3 && Math.abs(powers - Math.round(powers)) > 0.01;
}

function mayBeMisread(inquiry: Inquiry, reading: Reading): boolean {
  const { figure, role, quantity, isSure } = reading;
  const isBoundMet = figure.bound && quantity.value.gte(figure.value) === (figure.bound === 'over');
  if (isBoundMet || formWanted(inquiry, reading) !== figure.form) return true;
  const isReversed = role === 'delta' && fits(figure, quantity.value.neg());
  if (isReversed) return false;
  return !isSure || ((inquiry.claim.isTrailing || role === 'delta') && isUnrelated(inquiry, figure, quantity));
}

/** A column that cannot be trusted contradicts nothing. */
const contradicted = ({ flaw }: Measure, quantity: Quantity, reason: Keyed): Verdict =>
  flaw ? unchecked(flaw) : { state: 'contradicted', reason, quantity };

function judgeMismatch(inquiry: Inquiry, reading: Reading): Verdict {
  const { measure } = inquiry;
  const { subject, quantity } = reading;
  if (mayBeOfOtherRows(inquiry, reading)) return unchecked(say('claim.whichRow'), WEIGHT.unclearRow);
  if (mayBeOfOtherColumn(inquiry, reading) || mayBeMisread(inquiry, reading)) return unchecked(say('claim.notFound'));
  const reason = say('claim.wrongValue', {
    column: measure.name,
    rows: textOfSelection(subject),
    value: textOfQuantity(quantity),
    formula: quantity.formula ?? null,
  });
  return contradicted(measure, quantity, reason);
}

/** Those of the column, or else the one that the row has for a label. */
function currenciesFor(inquiry: Inquiry, subject: Selection): string[] {
  const labels = factsFor(inquiry, without(subject, TIME))[0]?.labels.values() ?? [];
  const inRow = [...labels].flatMap(([value = '']) => (/^[A-Z]{3}$/.test(value) ? (currenciesOf(value) ?? []) : []));
  return inquiry.measure.currencies ?? (inRow.length > 0 ? inRow : (inquiry.facts.meaning.currencies ?? []));
}

/** Where the data names no currency, Chinese columns are taken to be in yuan. */
function isCurrencyUnlikely({ facts, measure }: Inquiry, said: readonly string[]): boolean {
  const isChinese = isHan(measure.source + measure.names.join());
  return (isChinese && !said.includes('CNY')) || (measure.kind === 'plain' && facts.hasOtherMoney);
}

/** The number is right. Its currency, and what the sentence says beside it, have to be too. */
function judgeMatch(inquiry: Inquiry, { figure, subject, role, quantity }: Reading): Verdict {
  const { measure } = inquiry;
  const column = measure.name;
  const [said, known] = [figure.currencies, currenciesFor(inquiry, subject)];
  if (said && measure.kind === 'count') return contradicted(measure, quantity, say('claim.notMoney', { column }));
  if (said && known.length > 0 && !known.some((code) => said.includes(code)))
    return contradicted(measure, quantity, say('claim.wrongCurrency', { column, currency: known[0] ?? '' }));
  const note = said && known.length === 0 ? say('claim.noCurrency') : undefined;
  if (said && note && isCurrencyUnlikely(inquiry, said)) return doubted(note);
  const doubt = doubtAbout(inquiry);
  if (doubt) return doubted(doubt);
  const fault = faultBeside(inquiry, subject, role);
  if (fault) return fault.isSure ? contradicted(measure, quantity, fault.reason) : doubted(fault.reason);
  const days = measure.facts.find(({ cell }) => cell === quantity.cells[0])?.days;
  return { state: 'checked', quantity, measure, days, note };
}

export function compareFigure(inquiry: Inquiry, unsigned: Reading): Verdict {
  const reading = { ...unsigned, figure: signed(inquiry, unsigned) };
  return isRight(inquiry, reading) ? judgeMatch(inquiry, reading) : judgeMismatch(inquiry, reading);
}
