import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { Figure } from '../../../shared/contracts/chat.ts';
import type { Conversation } from '../../../shared/contracts/conversations.ts';
import { clarificationSchema } from '../../../shared/contracts/lookups.ts';
import { post } from '../api/http.ts';
import { useConversation, useLeave, useSource } from '../api/queries.ts';
import { DeleteButton } from '../ui/delete-button.tsx';
import { Loaded, Notice } from '../ui/feedback.tsx';
import { Page } from '../ui/page.tsx';
import { Composer } from './composer.tsx';
import { ask, useLiveTurn } from './live-turn.ts';
import { TurnView } from './turn-view.tsx';

export function ConversationPage({ id }: { id: string }): ReactNode {
  return <Loaded query={useConversation(id)}>{(conversation) => <Thread conversation={conversation} />}</Loaded>;
}

function Thread({ conversation }: { conversation: Conversation }): ReactNode {
  const { id, sourceId, title, earlier } = conversation;
  const source = useSource(sourceId).data;
  const live = useLiveTurn(id);
  const [pointedAt, pointAt] = useState<Figure['cell']>();
  const stored = conversation.turns.filter(({ position }) => !live || position <= live.after);
  const turns = [
    ...stored.map(({ position, question, events, status }) => ({
      position,
      question,
      events,
      isRunning: status === 'running',
    })),
    ...(live ? [{ position: live.after + 1, question: live.question, events: live.events, isRunning: true }] : []),
  ];
  const last = turns.at(-1);
  const lastResult = last?.events.findLast((event) => event.event === 'tool_result');
  const options = clarificationSchema.safeParse(lastResult?.data.output).data?.options ?? [];
  const leave = useLeave();

  return (
    <Page
      title={title ?? 'New conversation'}
      actions={<DeleteButton what="this conversation" path={`/conversations/${id}`} onDeleted={leave} />}
      detail={
        source && (
          <Link href={`/sources/${sourceId}`} className="hover:underline">
            {source.name}
          </Link>
        )
      }
    >
      {/* Reversed, so that the browser keeps the end in view as an answer grows. */}
      <div className="relative flex min-h-0 flex-1 flex-col-reverse overflow-y-auto">
        <div className="mx-auto mb-auto w-full max-w-3xl space-y-10 p-4 sm:p-6">
          {earlier && <Notice>Only the latest turns are shown.</Notice>}
          {turns.map(({ position, ...turn }) => (
            <TurnView
              key={position}
              {...turn}
              source={source}
              conversationId={id}
              pointedAt={pointedAt}
              onPoint={pointAt}
            />
          ))}
        </div>
      </div>
      <div className="mx-auto w-full max-w-3xl px-4 pb-4 sm:px-6">
        <Composer
          placeholder="Ask a follow-up"
          suggestions={options.map((message) => ({ message }))}
          lastProvider={conversation.turns.at(-1)?.provider}
          onAsk={(question) => ask({ conversationId: id, ...question }, last?.position ?? 0)}
          onStop={last?.isRunning ? () => void post(`/conversations/${id}/stop`) : undefined}
        />
      </div>
    </Page>
  );
}
