// What the holder of a link may see: results, and nothing else of the source that they came from.

import type { TileData } from '../../../shared/contracts/boards.ts';
import { NO_DATA } from '../../../shared/contracts/boards.ts';
import type { Caveat } from '../../../shared/contracts/caveats.ts';
import type { ChatEvent } from '../../../shared/contracts/chat.ts';
import { previewsOf, toolStepsOf } from '../../../shared/contracts/chat.ts';
import type { Figure } from '../../../shared/contracts/figures.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { withoutPersonal } from '../../../shared/masks/personal-values.ts';

const withoutTable = ({ kind, message, key, params }: Caveat): Caveat => ({ kind, message, key, params });

/** PostgreSQL's own message may quote a cell, or name columns that the tile never showed. */
export function publicTile({ caveats, error, plan, ...shown }: TileData): TileData {
  const chart = shown.chart && { ...shown.chart, title: withoutPersonal(shown.chart.title) };
  if (!error) return { ...shown, chart, error, caveats: caveats.map(withoutTable) };
  // Masks are slow, so a tile may run out of time for a link alone, and its owner would find nothing wrong.
  const quotesNothing = error.key?.startsWith('mask.') || error.key === 'query.timedOut';
  return { ...NO_DATA, error: quotesNothing ? error : { code: error.code, ...say('sharing.brokenTile') } };
}

export function resultIdsOf(events: readonly ChatEvent[]): string[] {
  return previewsOf(events).map(({ resultId }) => resultId);
}

/** Leaves out failed queries and what the model looked up, and links no figure to a result of another turn. */
export function publicAnswer(events: readonly ChatEvent[]): ChatEvent[] {
  const own = resultIdsOf(events);
  const steps = toolStepsOf(events);
  // Another turn's cells may be quoted in the arithmetic or the reason.
  const shown = (figure: Figure): Figure => {
    const { text, verified, state, at, cell, cells = [] } = figure;
    const isOwn = own.length > 0 && [cell, ...cells].every((one) => !one || own.includes(one.resultId));
    return isOwn ? figure : { text, verified, state, at };
  };
  return events.flatMap((one): ChatEvent[] => {
    if (one.event === 'text' || one.event === 'chart') return [one];
    if (one.event === 'correction') return [{ event: 'correction', data: { figures: one.data.figures.map(shown) } }];
    if (one.event === 'done')
      return [
        {
          event: 'done',
          data: { ...one.data, figures: one.data.figures.map(shown), caveats: one.data.caveats.map(withoutTable) },
        },
      ];
    if (one.event === 'tool_call') return steps.get(one.data.id)?.result?.kind === 'rows' ? [one] : [];
    if (one.event !== 'tool_result' || one.data.kind !== 'rows') return [];
    // Field by field, since the doubts may quote values that the answer never showed.
    const { resultId, columns, rows, rowCount, truncated, reading, readings, isReadingComplete, sql, headings } =
      one.data.output;
    const { explanation } = one.data.output;
    const told = {
      explanation: explanation && { ...explanation, caveats: [], breakdowns: explanation.breakdowns.slice(0, 1) },
      reading,
      readings,
      isReadingComplete,
      sql,
      headings,
    };
    return [
      { ...one, data: { ...one.data, output: { resultId, columns, rows, rowCount, truncated, caveats: [], ...told } } },
    ];
  });
}
