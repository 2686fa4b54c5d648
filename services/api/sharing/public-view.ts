// What the holder of a link may see: results, and nothing else of the source that they came from.
import type { TileData } from '../../../shared/contracts/boards.ts';
import type { ChatEvent } from '../../../shared/contracts/chat.ts';
import { type Caveat, resultPreviewSchema } from '../../../shared/contracts/queries.ts';

const withoutTable = ({ kind, message }: Caveat): Caveat => ({ kind, message });

/** PostgreSQL's own message may quote a cell, or name columns that the tile never showed. */
export function publicTile({ result, chart, caveats, error }: TileData): TileData {
  if (!error) return { result, chart, error, caveats: caveats.map(withoutTable) };
  const message = 'This tile no longer fits its data. The owner of the board can see why.';
  return { result: null, chart: null, caveats: [], error: { code: error.code, message } };
}

export function resultIdsOf(events: readonly ChatEvent[]): string[] {
  return events.flatMap(
    ({ event, data }) => (event === 'tool_result' && resultPreviewSchema.safeParse(data.output).data?.resultId) || [],
  );
}

/** Leaves out failed queries and what the model looked up, and links no figure to a result of another turn. */
export function publicAnswer(events: readonly ChatEvent[]): ChatEvent[] {
  const own = resultIdsOf(events);
  return events.flatMap((one, index): ChatEvent[] => {
    if (one.event === 'text' || one.event === 'chart') return [one];
    if (one.event === 'done') {
      const figures = one.data.figures.map(({ cell, ...figure }) =>
        cell && own.includes(cell.resultId) ? { ...figure, cell } : figure,
      );
      return [{ event: 'done', data: { ...one.data, figures, caveats: one.data.caveats.map(withoutTable) } }];
    }
    if (one.event !== 'tool_result') return [];
    const preview = resultPreviewSchema.safeParse(one.data.output).data;
    const call = events[index - 1];
    if (!preview || !call) return [];
    // Field by field, since the doubts may quote values that the answer never showed.
    const { resultId, columns, rows, rowCount, truncated } = preview;
    return [
      call,
      { ...one, data: { ...one.data, output: { resultId, columns, rows, rowCount, truncated, caveats: [] } } },
    ];
  });
}
