import { useMutation } from '@tanstack/react-query';
import { ArrowUp, BadgeCheck, Square } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import type { ChatRequest } from '../../../shared/contracts/chat.ts';
import { useProviders } from '../api/queries.ts';
import { Button } from '../ui/button.tsx';
import { Failure } from '../ui/feedback.tsx';
import { ModelStatus, NoModel } from './model-status.tsx';

/** A question that one click sends. */
export type Suggestion = Pick<ChatRequest, 'message' | 'verifiedQuestionId'>;

interface ComposerProps {
  placeholder: string;
  suggestions?: Suggestion[];
  /** The provider that answered last, if any. */
  lastProvider?: string;
  onAsk(question: Omit<ChatRequest, 'conversationId'>): Promise<void>;
  /** Given while a turn is running. */
  onStop?: () => void;
}

export function Composer({ placeholder, suggestions = [], lastProvider, onAsk, onStop }: ComposerProps): ReactNode {
  const [draft, setDraft] = useState('');
  const [chosen, setChosen] = useState(lastProvider);
  const providers = useProviders(onStop !== undefined).data?.providers;
  const provider = providers?.find(({ id }) => id === chosen) ?? providers?.[0];
  // The draft is kept until the turn has begun, so that a refusal loses nothing.
  const send = useMutation({
    mutationFn: (question: Suggestion) => onAsk({ ...question, provider: provider?.id }),
    onSuccess: () => setDraft(''),
  });
  const isBusy = send.isPending || onStop !== undefined;
  const canSend = !isBusy && draft.trim() !== '';

  function sendOnEnter(event: KeyboardEvent): void {
    // With a Chinese input method, Enter picks a word. Safari tells so only by the key code.
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    if (canSend) send.mutate({ message: draft });
  }

  return (
    <div className="space-y-3">
      <div className="rounded-xl border bg-page shadow-xs focus-within:border-accent">
        <textarea
          aria-label="Your question"
          rows={2}
          maxLength={4000}
          placeholder={placeholder}
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
          onKeyDown={sendOnEnter}
          className="block w-full resize-none px-3.5 pt-3 text-[15px] outline-none placeholder:text-soft"
        />
        <div className="flex items-center justify-between gap-2 p-2 pl-2.5">
          <select
            aria-label="Model"
            value={provider?.id}
            onChange={({ target }) => setChosen(target.value)}
            className="min-w-0 bg-page text-xs text-soft"
          >
            {providers?.map(({ id, label, model }) => (
              <option key={id} value={id}>
                {label}: {model}
              </option>
            ))}
          </select>
          {onStop ? (
            <Button onClick={onStop}>
              <Square /> Stop
            </Button>
          ) : (
            <Button look="primary" disabled={!canSend} onClick={() => send.mutate({ message: draft })}>
              <ArrowUp /> Ask
            </Button>
          )}
        </div>
      </div>
      {suggestions.length > 0 && (
        <div className="flex flex-wrap gap-2">
          {suggestions.map((suggestion) => (
            <button
              key={suggestion.message}
              type="button"
              disabled={isBusy}
              onClick={() => send.mutate(suggestion)}
              className="rounded-full border px-3 py-1.5 text-left hover:bg-panel"
            >
              {suggestion.verifiedQuestionId && (
                <BadgeCheck aria-label="Verified" className="mr-1 inline size-4 text-accent" />
              )}
              {suggestion.message}
            </button>
          ))}
        </div>
      )}
      <Failure error={send.error} />
      {providers?.length === 0 && <NoModel reason="No model is set up." />}
      {provider?.status && <ModelStatus model={provider.model} status={provider.status} />}
    </div>
  );
}
