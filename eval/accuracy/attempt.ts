import type { Client } from '../../lib/client/client.ts';
import { patiently } from '../../lib/client/patiently.ts';
import type { Caveat } from '../../shared/contracts/caveats.ts';
import type { Usage } from '../../shared/contracts/chat.ts';
import { toolStepsOf } from '../../shared/contracts/chat.ts';
import type { Conversation, Turn } from '../../shared/contracts/conversations.ts';
import type { Figure } from '../../shared/contracts/figures.ts';
import type { Created } from '../../shared/contracts/sources.ts';
import { sqlOf } from '../../shared/contracts/tools.ts';
import type { Case } from './case.ts';

/** What the product did with one case. It is all that scoring needs, so a run can be scored again with no model. */
export interface Attempt {
  messages: string[];
  /** The query that the answer rests on; if none ran, the last that was tried. */
  sql: string | null;
  queries: { sql: string; error: string | null }[];
  answer: string;
  figures: Figure[];
  /** The kinds of its caveats. Missing from a run of release 0.1.0's harness. */
  caveats?: Caveat['kind'][];
  /** What the data lacks, if that was the outcome. */
  missing?: string;
  askedUser: boolean;
  toolsSucceeded: boolean;
  error: string | null;
  seconds: number;
  steps: number;
  /** Calls made again after that tool failed. A second query after a good one is not a retry. */
  retries: number;
  usage: Usage;
}

export interface Asking {
  sourceId: string;
  provider: string;
  promptVariant: string;
  hiddenQuestionIds: string[];
}

export async function attemptCase(client: Client, { messages }: Case, { sourceId, ...how }: Asking): Promise<Attempt> {
  const { id } = await patiently(() => client.post<Created>('/api/conversations', { sourceId }));
  try {
    let seconds = 0;
    for (const message of messages) {
      await patiently(async () => {
        const start = performance.now();
        const last = (await client.ask(id, message, how)).at(-1);
        seconds = (performance.now() - start) / 1000;
        // A missing key or an outage says nothing of accuracy, so the run stops and can be resumed.
        if (last?.event === 'error' && last.data.code === 'MODEL_UNAVAILABLE') throw new Error(last.data.message);
      });
    }
    const { turns } = await client.get<Conversation>(`/api/conversations/${id}`);
    return { messages, seconds, ...readTurns(turns) };
  } finally {
    await client.send('DELETE', `/api/conversations/${id}`);
  }
}

function callsOf({ events }: Turn): { name: string; sql: string; resultId?: string; error: string | null }[] {
  return [...toolStepsOf(events).values()].flatMap(({ call, result }) =>
    result
      ? {
          name: call.name,
          sql: sqlOf(call, result) ?? '',
          resultId: result.kind === 'rows' ? result.output.resultId : undefined,
          error: result.kind === 'failure' ? result.output.error.code : null,
        }
      : [],
  );
}

function readTurns(turns: readonly Turn[]): Omit<Attempt, 'messages' | 'seconds'> {
  const turn = turns.at(-1) as Turn;
  const calls = callsOf(turn);
  const queries = calls.filter(({ name }) => name === 'runSql' || name === 'explore');
  const [beforeLast, last] = [turn.events.at(-2), turn.events.at(-1)];
  const figures = last?.event === 'done' ? last.data.figures : [];

  // Chosen with no look at the reference: the result that most figures cite, else the one drawn, else the last.
  const cited = figures.flatMap(({ cell }) => cell?.resultId ?? []);
  const drawn = turn.events.flatMap(({ event, data }) => (event === 'chart' ? data.resultId : []));
  const weight = (id = ''): number => 2 * cited.filter((other) => other === id).length + Number(drawn.includes(id));
  const earlier = turns.slice(0, -1).flatMap(callsOf);
  const results = [...earlier.filter(({ resultId }) => weight(resultId) > 0), ...queries.filter(({ error }) => !error)];
  const restsOn = results.toSorted((a, b) => weight(a.resultId) - weight(b.resultId)).at(-1) ?? queries.at(-1);

  const hasFailedLast = (name: string, before?: number): boolean =>
    Boolean(calls.slice(0, before).findLast((call) => call.name === name)?.error);
  return {
    sql: restsOn?.sql ?? null,
    queries: queries.map(({ sql, error }) => ({ sql, error })),
    answer: beforeLast?.event === 'text' ? beforeLast.data.delta : '',
    figures,
    caveats: last?.event === 'done' ? last.data.caveats.map(({ kind }) => kind) : [],
    missing: last?.event === 'done' ? last.data.missing : undefined,
    askedUser: calls.some(({ name, error }) => name === 'askUser' && !error),
    toolsSucceeded: results.length > 0 && !queries.at(-1)?.error && !hasFailedLast('renderChart'),
    error: last?.event === 'error' ? last.data.code : null,
    steps: turn.steps,
    retries: calls.filter(({ name }, index) => hasFailedLast(name, index)).length,
    usage: turn.usage,
  };
}
