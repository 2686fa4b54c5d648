// Checks a parsed formula's types, and turns it into closures. None of the user's text is ever run as code.
import Big from 'big.js';
import { say } from '../../../shared/contracts/words/say.ts';
import { readTypedValue } from '../../../shared/values/typed-value.ts';
import type { WorkRow } from '../work.ts';
import { FUNCTIONS, type Setting, type Signature } from './functions.ts';
import type { Expression, Refuse } from './parse.ts';
import { asText, bounded, compare, isTooLong, RowFailure, type Type, type Value } from './values.ts';

export interface Compiled {
  type: Type;
  at: number;
  /** Of a text in quotes, which may stand for a date. */
  literal?: string;
  run(row: WorkRow): Value;
}

export interface Surroundings {
  locale: Setting;
  refuse: Refuse;
  column(name: string, at: number): Compiled;
}

type Make = (args: Compiled[], around: Surroundings) => Omit<Compiled, 'at'>;

const BLANK: Compiled = { type: 'blank', at: 0, run: () => null };
const ZERO = new Big(0);

/** Undefined where a value cannot stand for one of `type`. */
function converted(value: Compiled, type: Type, { locale }: Surroundings): Compiled | undefined {
  if (value.type === type || value.type === 'blank') return value;
  const { run, literal } = value;
  if (type === 'text') return { ...value, type, run: (row) => asText(run(row)) || null };
  if (type === 'boolean' && value.type === 'number')
    return { ...value, type, run: (row) => !((run(row) as Big | null) ?? ZERO).eq(0) };
  const date = type === 'date' && literal && readTypedValue(literal, 'timestamp', locale.timeZone);
  return date ? { ...value, type, run: () => date.replace(' 00:00:00', '') } : undefined;
}

function as(value: Compiled, wanted: Type, around: Surroundings): Compiled {
  return (
    converted(value, wanted, around) ?? around.refuse(value.at, say('formula.type', { found: value.type, wanted }))
  );
}

/** Values that may each be the result. If they differ in type, they are all text. */
function alike(values: Compiled[], around: Surroundings): { type: Type; all: Compiled[] } {
  const [first = 'blank', other] = new Set(values.flatMap(({ type }) => (type === 'blank' ? [] : type)));
  const type = other ? 'text' : first;
  return { type, all: values.map((value) => as(value, type, around)) };
}

function attempt({ run }: Compiled, row: WorkRow): Value | RowFailure {
  try {
    return run(row);
  } catch (failure) {
    if (failure instanceof RowFailure) return failure;
    throw failure;
  }
}

/** An empty value equals only another, and is neither over nor under anything. */
const comparison =
  (holds: (sign: number) => boolean, whenEmpty: (areBoth: boolean) => boolean = () => false): Make =>
  (args, around) => {
    const type = args.find((one) => one.type !== 'blank' && one.type !== 'text')?.type ?? 'text';
    const [left = BLANK, right = BLANK] = args.map((one) => as(one, type, around));
    return {
      type: 'boolean',
      run(row) {
        const [a, b] = [left.run(row), right.run(row)];
        return a === null || b === null ? whenEmpty(a === b) : holds(compare(a, b, type));
      },
    };
  };

const choosing: Make = (args, around) => {
  const isTest = (place: number): boolean => place % 2 === 0 && place < args.length - 1;
  const tests = args.filter((_, place) => isTest(place)).map((test) => as(test, 'boolean', around));
  const { type, all } = alike(
    args.filter((_, place) => !isTest(place)),
    around,
  );
  return { type, run: (row) => (all[tests.findIndex((test) => test.run(row))] ?? all[tests.length] ?? BLANK).run(row) };
};

const firstThat =
  (isTaken: (value: Value | RowFailure) => boolean, read: typeof attempt): Make =>
  (args, around) => {
    const { type, all } = alike(args, around);
    return {
      type,
      run(row) {
        for (const one of all.slice(0, -1)) {
          const value = read(one, row);
          if (isTaken(value)) return value as Value;
        }
        return (all.at(-1) as Compiled).run(row);
      },
    };
  };

const testing =
  (holds: (value: Value | RowFailure) => boolean): Make =>
  ([value = BLANK]) => ({ type: 'boolean', run: (row) => holds(attempt(value, row)) });

/** These look at an empty value or a failure, or leave some of their values unworked. */
const CHOOSERS = new Map<string, [least: number, most: number | null, make: Make]>(
  Object.entries({
    '=': [
      2,
      2,
      comparison(
        (sign) => sign === 0,
        (areBoth) => areBoth,
      ),
    ],
    '<>': [
      2,
      2,
      comparison(
        (sign) => sign !== 0,
        (areBoth) => !areBoth,
      ),
    ],
    '<': [2, 2, comparison((sign) => sign < 0)],
    '>': [2, 2, comparison((sign) => sign > 0)],
    '<=': [2, 2, comparison((sign) => sign <= 0)],
    '>=': [2, 2, comparison((sign) => sign >= 0)],
    IF: [2, 3, choosing],
    IFS: [2, null, choosing],
    IFERROR: [2, 2, firstThat((value) => !(value instanceof RowFailure), attempt)],
    COALESCE: [
      2,
      null,
      firstThat(
        (value) => value !== null,
        ({ run }, row) => run(row),
      ),
    ],
    ISBLANK: [1, 1, testing((value) => value === null)],
    ISNUMBER: [1, 1, testing((value) => value instanceof Big)],
    ISERROR: [1, 1, testing((value) => value instanceof RowFailure)],
  }),
);

const NAMES = [...CHOOSERS.keys(), ...FUNCTIONS.keys()]
  .filter((known) => /^[A-Z]/.test(known))
  .sort()
  .join(', ');

const parameterAt = ({ takes }: Signature, place: number): Type => takes[Math.min(place, takes.length - 1)] as Type;

function calling(signatures: Signature[]): Make {
  return (given, around) => {
    const fitting = (one: Signature): number =>
      [...given, BLANK].findIndex((arg, place) => arg === BLANK || !converted(arg, parameterAt(one, place), around));
    const signature = signatures.reduce((best, one) => (fitting(one) > fitting(best) ? one : best));
    const args = given.map((arg, place) => {
      const type = parameterAt(signature, place);
      const { run } = as(arg, type, around);
      const otherwise = type === 'text' ? '' : type === 'boolean' ? false : null;
      return (row: WorkRow): Value => run(row) ?? otherwise;
    });
    const { gives: type, empties } = signature;
    return {
      type,
      run(row) {
        let values = args.map((arg) => arg(row));
        if (values.includes(null)) {
          if (!empties || values.every((value) => value === null)) return null;
          values = empties === 'zero' ? values.map((value) => value ?? ZERO) : values.filter((value) => value !== null);
        }
        return bounded(signature.run.apply(around.locale, values as never[]));
      },
    };
  };
}

export function compile(expression: Expression, around: Surroundings): Compiled {
  const { at } = expression;
  if (expression.kind === 'column') return around.column(expression.value, at);
  if (expression.kind !== 'call') {
    const { kind, value } = expression;
    const constant = kind === 'number' ? new Big(value) : value || null;
    if (constant instanceof Big && isTooLong(constant)) around.refuse(at, say('formula.longNumber'));
    return {
      type: constant === null ? 'blank' : kind,
      at,
      literal: kind === 'text' ? value : undefined,
      run: () => constant,
    };
  }

  const { name, args } = expression;
  const signatures = FUNCTIONS.get(name);
  const [{ takes = [], optional = 0, repeats = false } = {}] = signatures ?? [];
  const [least, most, make] = signatures
    ? [takes.length - optional, repeats ? null : takes.length, calling(signatures)]
    : (CHOOSERS.get(name) ?? around.refuse(at, say('formula.noFunction', { names: NAMES })));
  if (args.length < least || args.length > (most ?? args.length))
    around.refuse(at, say('formula.arguments', { least, most }));
  return {
    ...make(
      args.map((arg) => compile(arg, around)),
      around,
    ),
    at: Math.min(at, args[0]?.at ?? at),
  };
}
