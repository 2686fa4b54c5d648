import { AppError } from '../../../shared/contracts/errors.ts';
import type { Fitting } from '../../../shared/contracts/imports.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { FIRST_STAGED_ID, headerKey, isSameHeaders, type Layout, labelOf } from '../../../shared/tables/layouts.ts';
import type { FileColumn, Lineage } from '../../../shared/tables/lineage.ts';
import { type ColumnMatch, explainMismatch, matchColumns } from '../../../shared/tables/match-columns.ts';
import { claimName } from '../../../shared/tables/names.ts';
import type { StoredColumn } from '../../../shared/tables/version.ts';

/** The table that a file is to join. */
export interface Destination {
  lineage: Lineage;
  /** Its columns as they are now. */
  shown: StoredColumn[];
  /** A file that replaces it may be its own export. */
  takesExport: boolean;
  mapping: Fitting['mapping'];
  /** The columns that the mapping adds, as they are met. */
  added: FileColumn[];
}

/** `pairs` lacks the columns that are left out. It fits if nothing is missing or extra. */
export interface ColumnFit extends ColumnMatch<FileColumn> {
  isMapped: boolean;
}

export function isNamedBy(key: string, column: StoredColumn, all: readonly StoredColumn[]): boolean {
  const isExact = (one: StoredColumn): boolean => labelOf(one, all) === key.trim();
  return all.some(isExact)
    ? isExact(column)
    : column.name === key || headerKey(labelOf(column, all)) === headerKey(key);
}

/** By the name that it has now, or else the one that it came with. */
function targetNamed(label: string, { lineage, shown, added }: Destination): FileColumn {
  const name = claimName(label, 'column', new Set());
  const now = shown.find((column) => column.name === name);
  const known = [...lineage.columns, ...added].find((column) => (now ? column.id === now.id : column.name === name));
  if (known) return known;
  if (now) throw new AppError('INVALID_VALUE', say('mapping.made', { column: name }));
  added.push({ id: FIRST_STAGED_ID + added.length, name, header: label, type: 'text' });
  return added.at(-1) as FileColumn;
}

/** Headers that `targetOf` leaves undefined match as usual. */
function withTargets(
  found: StoredColumn[],
  wanted: FileColumn[],
  targetOf: (column: StoredColumn) => FileColumn | null | undefined,
): ColumnFit {
  const chosen = new Map(found.map((column) => [column, targetOf(column)]));
  const targets = [...chosen.values()];
  const twice = targets.find((target, place) => target && targets.indexOf(target) < place);
  if (twice) throw new AppError('INVALID_VALUE', say('mapping.twice', { column: twice.name }));
  const match = matchColumns(
    found.filter((column) => chosen.get(column) === undefined),
    wanted.filter((column) => !targets.includes(column)),
  );
  for (const [{ name }, target] of chosen) if (target) match.pairs.set(name, target);
  return { ...match, isMapped: true };
}

export function fitColumns(found: StoredColumn[], destination: Destination): ColumnFit {
  const { lineage, shown, takesExport, mapping } = destination;
  const { columns, layouts = [] } = lineage;
  const labels = found.map((column) => labelOf(column, found));
  const remembered =
    (among: Layout[]) =>
    (column: StoredColumn): FileColumn | null | undefined => {
      const key = headerKey(labelOf(column, found));
      const id = among
        .flatMap((layout) => Object.entries(layout))
        .findLast(([header]) => headerKey(header) === key)?.[1];
      return id === null ? null : columns.find((other) => other.id === id);
    };
  if (mapping) {
    const given = (column: StoredColumn): FileColumn | null | undefined => {
      const label = Object.entries(mapping).find(([key]) => isNamedBy(key, column, found))?.[1];
      return typeof label === 'string' ? targetNamed(label, destination) : label;
    };
    const fit = withTargets(found, columns, given);
    const earlier = withTargets(fit.extra as StoredColumn[], fit.missing, (column) => {
      const target = remembered(layouts)(column);
      return target && !fit.missing.includes(target) ? undefined : target;
    });
    return { ...earlier, pairs: new Map([...fit.pairs, ...earlier.pairs]), missing: [] };
  }
  const same = layouts.findLast((layout) => isSameHeaders(Object.keys(layout), labels));
  if (same) return { ...withTargets(found, columns, remembered([same])), missing: [] };

  const [usual, ...others] = [columns, ...(takesExport ? [shown] : [])].map((wanted) => ({
    ...matchColumns(found, wanted),
    isMapped: false,
  }));
  const [plain] = [usual as ColumnFit, ...others]
    .filter((fit) => !explainMismatch(fit))
    .sort((a, b) => a.doubtful.length - b.doubtful.length);
  if (plain || layouts.length === 0) return plain ?? (usual as ColumnFit);
  // Headers that have each been met before, though not together.
  const free = new Set(usual?.missing);
  return withTargets(found, columns, (column) => {
    const target = usual?.extra.includes(column) ? remembered(layouts)(column) : undefined;
    return target && !free.delete(target) ? undefined : target;
  });
}

export function layoutOf(found: StoredColumn[], { pairs }: ColumnFit): Layout {
  return Object.fromEntries(found.map((column) => [labelOf(column, found), pairs.get(column.name)?.id ?? null]));
}
