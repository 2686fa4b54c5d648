import { useMutation } from '@tanstack/react-query';
import { BadgeCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ChatEvent } from '../../../shared/contracts/chat.ts';
import { queryRequestSchema, resultPreviewSchema } from '../../../shared/contracts/queries.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import { counted } from '../../../shared/contracts/text.ts';
import { post } from '../api/http.ts';
import { refresh } from '../api/queries.ts';
import { Failure, Notice } from '../ui/feedback.tsx';

interface EndingProps {
  done: Extract<ChatEvent, { event: 'done' }>['data'];
  question: string;
  events: ChatEvent[];
  source: Source | undefined;
}

/** The last query that worked, and the chart that was drawn from it. */
function lastAnswer(events: ChatEvent[]): { sql: string; chart: object | undefined } | null {
  const outputs = events.map(({ event, data }) =>
    event === 'tool_result' ? resultPreviewSchema.safeParse(data.output).data : undefined,
  );
  const index = outputs.findLastIndex(Boolean);
  const call = events[index - 1];
  if (call?.event !== 'tool_call') return null;
  const charts = events.flatMap(({ event, data }, at) =>
    event === 'chart' && data.resultId === outputs[index]?.resultId ? [events[at - 2]] : [],
  );
  const drawn = charts.at(-1);
  return {
    ...queryRequestSchema.parse(call.data.input),
    chart: drawn?.event === 'tool_call' ? (drawn.data.input as object) : undefined,
  };
}

export function TurnEnding({ done: { figures, caveats, verified }, question, events, source }: EndingProps): ReactNode {
  const unchecked = figures.filter((figure) => !figure.verified);
  const answer = source?.kind === 'upload' && !verified ? lastAnswer(events) : null;
  const save = useMutation({
    mutationFn: () => post(`/sources/${source?.id}/questions`, { question, ...answer }),
    onSuccess: () => refresh(`/sources/${source?.id}`),
  });
  return (
    <>
      {unchecked.length + caveats.length > 0 && (
        <Notice tone="warn">
          {unchecked.length > 0 && (
            <p>No query result shows {unchecked.map(({ text }) => text).join(', ')}. Check before you rely on that.</p>
          )}
          {caveats.map(({ kind, message, tableId }) => (
            <p key={message}>
              {message}{' '}
              {tableId && (
                <Link
                  href={`/tables/${tableId}/${kind === 'dirty' ? 'clean' : 'profile'}`}
                  className="font-medium underline"
                >
                  {kind === 'dirty' ? 'Clean it' : 'Check it'}
                </Link>
              )}
            </p>
          ))}
        </Notice>
      )}
      <p className="flex flex-wrap items-center gap-x-3 text-xs text-soft">
        {verified && (
          <span className="flex items-center gap-1 text-accent">
            <BadgeCheck className="size-4" /> Verified question: its saved SQL ran, with no model.
          </span>
        )}
        {figures.length > 0 && unchecked.length === 0 && (
          <span>{counted(figures.length, 'figure')} checked against the results. Select one to see its cell.</span>
        )}
        {answer && (
          <button
            type="button"
            className="enabled:underline"
            disabled={save.isPending || save.isSuccess}
            onClick={() => save.mutate()}
          >
            {save.isSuccess ? 'Saved as verified' : 'Save as verified'}
          </button>
        )}
      </p>
      <Failure error={save.error} />
    </>
  );
}
