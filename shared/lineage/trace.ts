import type { Grain } from '../contracts/plans.ts';
// Where each value of a query comes from, and which values settle which. All of it is read from the parsed tree.

/** One item of a FROM: a stored table, or something that makes rows. A table that is read twice is two of these. */
export interface Rows {
  /** Stands for one row of it, as a term's id stands for a value. */
  id: number;
  table?: string;
}

export interface Origin {
  rows: Rows;
  table: string;
  column: string;
  id: number;
}

export type Summary = 'sum' | 'count' | 'countDistinct' | 'average' | 'median' | 'min' | 'max';

/** The value of an expression. */
export interface Term {
  /** The same for the same value. */
  id: number;
  /** Those whose rows it is a value of. What a CASE only asks about is not among them. */
  owners: Rows[];
  origins: Origin[];
  /** Every stored column that it looks at. */
  reads: Origin[];
  /** Where one of these is empty, so is it. */
  needs: Origin[];
  /** Set if it is that column, at most cast or tidied. */
  bare?: Origin;
  constant?: string;
  summary?: Summary;
  /** The tables whose rows a count(*) counts. */
  counted?: string[];
  /** What constants have multiplied it by. */
  factor: number;
  /** Something in it is multiplied or divided, as an amount that is converted is. */
  isScaled?: boolean;
  form?: 'quotient' | 'difference' | 'change' | 'running';
  /** For a date that is cut to a period, or a part that is taken from one. */
  grain?: Grain;
  /** What held of the rows that it was made from. */
  conditions: Condition[];
  /** What held for only one side of a quotient or a difference. */
  sideConditions: Condition[];
  takes: Take[];
  /** For each summary in it of rows that a LIMIT had cut. */
  overCuts: (Pick<Take, 'among' | 'fixed'> & { cut: Cut })[];
  isGroup?: boolean;
}

export interface Condition {
  term: Term;
  test: 'in' | 'notIn' | 'like' | '<' | '<=' | '>' | '>=' | 'other';
  values: string[];
}

/** One use of a sum, count or average. */
export interface Take {
  summary: Summary;
  value: Term;
  among: Rows[];
  /** The values that are the same throughout a group. */
  fixed: number[];
}

/** A LIMIT or an OFFSET. */
export interface Cut {
  /** The rows that it chooses from. */
  among: Rows[];
  /** How many, if they are the first. */
  keeps?: number;
  isOrdered: boolean;
}

/** Two tables that a join matches on equal columns. */
export interface Match {
  ends: [Origin, Origin][];
  /** It keeps the rows of the first that have no match in the second. */
  isOuter: boolean;
}

export class Trace {
  /** Where all of `given` are known, so are `gives`. */
  readonly rules: { given: number[]; gives: number[] }[] = [];
  /** The columns of each stored table that is read. */
  readonly stored = new Map<Rows, Origin[]>();
  readonly takes: Take[] = [];
  /** Windows that add up groups. They take no row twice, but may add up currencies. */
  readonly totals: Take[] = [];
  /** The two sides of each plus and minus. */
  readonly additions: [Term, Term][] = [];
  /** The columns of the result. */
  readonly shown: Term[] = [];
  readonly matches: Match[] = [];
  readonly conditions: Condition[] = [];
  /** What the query may still spend, since a CTE is traced anew for each use. */
  private budget = 50_000;
  private readonly ids = new Map<string, number>();

  idOf(key = `#${this.ids.size}`): number {
    if (--this.budget < 0) throw new RangeError('The query is too intricate to trace.');
    if (!this.ids.has(key)) this.ids.set(key, this.ids.size);
    return this.ids.get(key) as number;
  }

  settles(given: number[], gives: number[]): void {
    this.rules.push({ given, gives });
  }

  /** A value that is worked out from others. */
  termFrom(key: string | undefined, parts: readonly Term[], own: Partial<Term> = {}): Term {
    const id = this.idOf(key && `${key}(${parts.map((part) => part.id)})`);
    if (key)
      this.settles(
        parts.map((part) => part.id),
        [id],
      );
    const all = <Item>(of: (part: Term) => Item[]): Item[] => [...new Set(parts.flatMap(of))];
    const varying = parts.filter(({ constant }) => constant === undefined);
    const isShared = (one: Condition): boolean =>
      varying.every(({ conditions }) => conditions.some((other) => isSame(one, other)));
    const conditions = all((part) => part.conditions);
    return {
      id,
      factor: 1,
      isScaled: parts.some((part) => part.isScaled),
      owners: all((part) => part.owners),
      takes: all((part) => part.takes),
      origins: all((part) => part.origins),
      reads: all((part) => part.reads),
      needs: all((part) => part.needs),
      overCuts: all((part) => part.overCuts),
      conditions: conditions.filter(isShared),
      sideConditions: [...all((part) => part.sideConditions), ...conditions.filter((one) => !isShared(one))],
      ...own,
    };
  }
}

const keyOf = ({ term, test, values }: Condition): string =>
  JSON.stringify([term.reads.map(({ table, column }) => [table, column]), test, values]);
const isSame = (a: Condition, b: Condition): boolean => a === b || keyOf(a) === keyOf(b);
