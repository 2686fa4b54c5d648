import { skipToken, useQuery } from '@tanstack/react-query';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { appendEvent, type ChatEvent, type ChatRequest } from '../../../shared/contracts/chat.ts';
import { readReply } from '../../../shared/contracts/errors.ts';
import { queryClient, request } from '../api/http.ts';
import { refresh } from '../api/queries.ts';

/** A turn that this page is streaming. It lives in the cache, so that it outlasts the view that began it. */
export interface LiveTurn {
  question: string;
  /** How many turns the conversation had before it. */
  after: number;
  events: ChatEvent[];
}

export function useLiveTurn(conversationId: string): LiveTurn | null {
  return useQuery<LiveTurn | null>({ queryKey: ['live', conversationId], queryFn: skipToken }).data ?? null;
}

/** Resolves once the turn has begun, and rejects if it is refused. The rest arrives in the cache. */
export async function ask(chat: ChatRequest, after: number): Promise<void> {
  const response = await request('POST', '/chat', chat);
  if (!response.ok || !response.body) return readReply(response);
  void refresh('/conversations');
  void follow(chat.conversationId, { question: chat.message, after, events: [] }, response.body);
}

async function follow(conversationId: string, start: LiveTurn, body: NonNullable<Response['body']>): Promise<void> {
  const show = (turn: LiveTurn | null): unknown => queryClient.setQueryData(['live', conversationId], turn);
  const reader = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  let { events } = start;
  show(start);
  // If the stream breaks, the server still finishes the turn, and the stored conversation shows it.
  const next = (): Promise<{ event?: string; data: string } | undefined> =>
    reader.read().then(
      ({ value }) => value,
      () => undefined,
    );
  for (let message = await next(); message; message = await next()) {
    events = appendEvent(events, { event: message.event, data: JSON.parse(message.data) } as ChatEvent);
    show({ ...start, events });
  }
  await refresh(`/conversations/${conversationId}`, '/chat/providers', '/account');
  show(null);
}
