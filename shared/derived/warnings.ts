import type { Said } from '../contracts/words/say.ts';
import { say, sentencesOf } from '../contracts/words/say.ts';
import type { TableRecord } from '../tables/table-record.ts';

export function whyOutOfDate({ name: table, derived }: TableRecord): Said[] {
  if (!derived || derived.status === 'fresh') return [];
  return [
    derived.status === 'failed' && derived.error
      ? say('derived.failed', { table, reason: derived.error })
      : say('derived.stale', { table }),
  ];
}

/** For the result of an export, whose file has no place for them. `found` are those of its rows and its query. */
export function exportWarnings(
  tables: readonly TableRecord[],
  found: readonly Said[],
): { warnings?: string[]; keyedWarnings?: Said[] } {
  const all = tables.flatMap((table) => [
    ...whyOutOfDate(table),
    ...(table.derived?.flaws ?? []),
    ...(table.derived?.notes ?? []),
  ]);
  all.push(...new Map(found.map(({ message, key, params }) => [message, { message, key, params }])).values());
  return all.length > 0 ? { warnings: sentencesOf(all), keyedWarnings: all } : {};
}
