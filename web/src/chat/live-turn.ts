import { skipToken, useQuery } from '@tanstack/react-query';
import { appendEvent, type ChatEvent, type ChatRequest } from '../../../shared/contracts/chat.ts';
import { readEvents } from '../../../shared/contracts/events.ts';
import { queryClient, request } from '../api/http.ts';
import { refresh } from '../api/queries.ts';
import { draftOf, setDraft } from './drafts.ts';

/** A turn that this page is streaming. It lives in the cache, so that it outlasts the view that began it. */
interface LiveTurn {
  question: string;
  provider: string | undefined;
  /** How many turns the conversation had before it. */
  after: number;
  events: ChatEvent[];
}

export function useLiveTurn(conversationId: string): LiveTurn | null {
  return useQuery<LiveTurn | null>({ queryKey: ['live', conversationId], queryFn: skipToken }).data ?? null;
}

/** Resolves once the turn has begun, and rejects if it is refused. The rest arrives in the cache. */
export async function ask(chat: ChatRequest, after: number): Promise<void> {
  const stream = await readEvents<ChatEvent>(await request('POST', '/chat', chat));
  void refresh('/conversations');
  void follow(chat, { question: chat.message, provider: chat.provider, after, events: [] }, stream);
}

async function follow(chat: ChatRequest, start: LiveTurn, stream: AsyncIterable<ChatEvent>): Promise<void> {
  const { conversationId } = chat;
  const path = `/conversations/${conversationId}`;
  const show = (turn: LiveTurn | null): unknown => queryClient.setQueryData(['live', conversationId], turn);

  let { events } = start;
  show(start);
  try {
    for await (const event of stream) {
      events = appendEvent(events, event);
      show({ ...start, events });
    }
  } catch {
    // If the stream breaks, the server still finishes the turn, and the stored conversation shows it.
  }
  await refresh(path, '/chat/providers', '/account');
  // With the server gone, the turn leaves the page unanswered, so its question goes back into the box.
  const isLost = events.at(-1)?.event !== 'done' && queryClient.getQueryState([path, null])?.status === 'error';
  if (isLost && !chat.query && !chat.verifiedQuestionId && !draftOf(conversationId)) {
    setDraft(conversationId, chat.message);
  }
  show(null);
}
