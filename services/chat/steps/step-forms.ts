// The steps that a model may propose, from which its instructions and a small model's grammar are both made.
import type { Step, StepOf } from '../../../shared/contracts/recipes.ts';

/** A list stands for a choice among its words. */
type Setting = 'column' | 'columns' | 'text' | 'texts' | 'conditions' | readonly string[];
type Forms = { [Kind in Step['kind']]?: [does: string, settings: { [Name in keyof StepOf<Kind>]?: Setting }] };

const TESTS = ['contains', 'equals', 'notEquals', 'lessThan', 'greaterThan', 'empty', 'notEmpty'];
const FORMS: Forms = {
  dropRows: ['removes the rows that meet all the conditions', { where: 'conditions' }],
  split: ['splits a column into new ones, named by "into"', { column: 'column', separator: 'text', into: 'texts' }],
  formula: [
    'adds a column by a spreadsheet formula, such as ROUND([price] * [qty], 2)',
    { name: 'text', formula: 'text' },
  ],
  extract: [
    'copies a part of a column into a new one',
    { column: 'column', into: 'text', take: ['before', 'after', 'afterLast', 'number', 'digits'], mark: 'text' },
  ],
  rename: ['renames a column', { column: 'column', to: 'text' }],
  dropColumns: ['removes columns', { columns: 'columns' }],
  replace: ['replaces text', { columns: 'columns', find: 'text', with: 'text' }],
  trim: ['removes stray spaces', { columns: 'columns' }],
  letterCase: ['changes letter case', { columns: 'columns', to: ['lower', 'upper', 'title'] }],
  numbers: ['reads text as numbers', { columns: 'columns' }],
  dates: ['reads text as dates', { columns: 'columns' }],
  nullMarkers: ['empties cells that hold one of the markers', { columns: 'columns', markers: 'texts' }],
  fillMissing: [
    'fills empty cells',
    { columns: 'columns', with: ['value', 'previous', 'mean', 'median', 'mode'], value: 'text' },
  ],
  dropMissing: ['removes rows that are empty in any of the columns', { columns: 'columns' }],
  dropDuplicates: ['removes repeated rows', {}],
  dropTotals: ['removes total rows', {}],
  unpivot: ['turns columns into rows', { columns: 'columns', nameColumn: 'text', valueColumn: 'text' }],
  pivot: [
    'turns the values of nameColumn into columns, keeping "columns" as the rows',
    { columns: 'columns', nameColumn: 'column', valueColumn: 'column' },
  ],
};
const ENTRIES = Object.entries(FORMS) as [string, [string, Record<string, Setting>]][];

const SAMPLES = {
  column: '"COLUMN"',
  columns: '["COLUMN"]',
  text: '"TEXT"',
  texts: '["TEXT","TEXT"]',
  conditions: `[{"column":"COLUMN","test":"${TESTS.join('|')}","value":"TEXT"}]`,
};

export const FORMS_TEXT = ENTRIES.map(([kind, [does, settings]]) => {
  const rest = Object.entries(settings).map(
    ([name, one]) => `,"${name}":${typeof one === 'string' ? SAMPLES[one] : `"${one.join('|')}"`}`,
  );
  return `{"kind":"${kind}"${rest.join('')}} ${does}`;
}).join('\n');

const spelled = (text: string): string => JSON.stringify(text);
const oneOf = (words: readonly string[]): string => `(${words.map((word) => spelled(`"${word}"`)).join(' | ')})`;
const listOf = (rule: string, more: number): string =>
  `"[" ${rule} ${`("," ${rule} `.repeat(more)}${')? '.repeat(more)}"]"`;

/** In GBNF. It offers only the table's own columns, so a step cannot name one that an earlier step makes. */
export function stepsGrammar(columns: readonly string[]): string {
  const steps = ENTRIES.map(([kind, [, settings]]) => {
    const rest = Object.entries(settings).map(
      ([name, one]) => ` ${spelled(`,"${name}":`)} ${typeof one === 'string' ? one : oneOf(one)}`,
    );
    return `${spelled(`{"kind":"${kind}"`)}${rest.join('')} "}"`;
  });
  return [
    `root ::= ${spelled('{"steps":')} ("[]" | ${listOf('step', 4)}) "}"`,
    `step ::= ${steps.join(' | ')}`,
    `column ::= ${oneOf(columns)}`,
    `columns ::= ${listOf('column', 15)}`,
    String.raw`text ::= "\"" ([^"\\\n\t] | "\\\""){0,200} "\""`,
    `texts ::= ${listOf('text', 5)}`,
    `condition ::= ${spelled('{"column":')} column ${spelled(',"test":')} ${oneOf(TESTS)} ${spelled(',"value":')} text "}"`,
    `conditions ::= ${listOf('condition', 2)}`,
  ].join('\n');
}
