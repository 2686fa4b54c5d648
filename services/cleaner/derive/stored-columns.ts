import type { Compiled } from '../../../shared/derived/sides.ts';
import type { WholeResult } from '../../../shared/sql/whole-result.ts';
import type { Lineage } from '../../../shared/tables/lineage.ts';
import { claimName, nameColumns } from '../../../shared/tables/names.ts';
import type { TableRecord } from '../../../shared/tables/table-record.ts';
import type { StoredColumn } from '../../../shared/tables/version.ts';

/** A column keeps its id by what it copies, by its name or, where a rename has changed only that, by its place. */
export function storedColumns(
  { columns }: WholeResult,
  compiled: Compiled,
  table: TableRecord | undefined,
  earlier: Lineage | undefined,
): StoredColumn[] {
  const names = nameColumns(columns.map(({ name }) => name));
  const before = earlier?.columns ?? [];
  const copied = new Set(compiled.columns?.map(({ copies }) => copies));
  const free = before.filter(({ copies }) => !copies || !copied.has(copies));
  const sames = names.map((name, index) => {
    const { copies } = compiled.columns?.[index] ?? {};
    const inPlace =
      before.length === columns.length && !copies ? free.find((column) => column === before[index]) : undefined;
    const renamed = inPlace && !names.includes(inPlace.name) ? inPlace : undefined;
    return (
      (copies && before.find((column) => column.copies === copies)) ||
      free.find((column) => column.name === name) ||
      renamed
    );
  });
  // The table's recipe goes by the old names, so those stay, and a newcomer gives way.
  const kept = sames.map((same) => (earlier?.steps.length ? same : undefined));
  const taken = new Set(kept.flatMap((same) => same?.name ?? []));
  let lastId = table?.lastColumnId ?? 0;
  return columns.map(({ name: given, type }, index) => {
    const [own, same] = [{ header: given, ...compiled.columns?.[index] }, kept[index]];
    const name = same?.name ?? claimName(names[index] as string, 'column', taken);
    return {
      id: sames[index]?.id ?? ++lastId,
      type,
      ...own,
      name,
      header: same ? same.header : name === names[index] ? own.header : name,
    };
  });
}
