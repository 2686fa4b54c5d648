import type { Node, SelectStmt } from 'libpg-query';
import type { Picker } from '../../../../shared/contracts/plan-text.ts';
import type { Reference } from '../../../../shared/sql/query-shape.ts';

/** Something in FROM: a table, or an earlier step. */
export interface Origin {
  alias: string;
  label: string;
  /** The words for each column, by its name. */
  columns: Map<string, string>;
  dates: ReadonlySet<string>;
}

export interface Scope {
  origins: Origin[];
  outer: Scope | null;
  steps: ReadonlyMap<string, Omit<Origin, 'alias'>>;
}

/** What the parts of one reading share. The two functions call each other, as SQL's grammar does. */
export interface Reader {
  t: Picker;
  expression(node: Node | undefined, scope: Scope): string;
  subquery(select: SelectStmt, scope: Scope, isExistence?: boolean): string;
  /** Marks a part as not put into words, and quotes it. */
  unworded(part: unknown): string;
}

/** The origin that has a column, and whether it belongs to an enclosing query. */
export function originOfColumn(
  scope: Scope,
  { qualifier, column }: Reference,
): { origin: Origin; scope: Scope } | undefined {
  const origin = scope.origins.find(({ alias, columns }) => columns.has(column) && alias === (qualifier ?? alias));
  return origin
    ? { origin, scope }
    : scope.outer
      ? originOfColumn(scope.outer, { qualifier, column, offset: 0 })
      : undefined;
}
