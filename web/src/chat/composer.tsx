import { useMutation } from '@tanstack/react-query';
import { ArrowUp, BadgeCheck, Square } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import type { ChatRequest } from '../../../shared/contracts/chat.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { COLON, t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { Button } from '../ui/button.tsx';
import { Failure } from '../ui/feedback.tsx';
import { isComposing } from '../ui/keys.ts';
import { withConsent } from './download-consent.tsx';
import { draftOf, setDraft, useDraft } from './drafts.ts';
import { CheckModelIcon } from './model-check.tsx';
import { ModelStatus, NoModel } from './model-status.tsx';
import type { Restriction } from './use-provider.ts';
import { chooseProvider, useProvider } from './use-provider.ts';

/** A question that one click sends. */
type Suggestion = Pick<ChatRequest, 'message' | 'verifiedQuestionId'>;

interface ComposerProps {
  /** Names the draft. */
  place: string;
  source: Restriction | undefined;
  placeholder: string;
  suggestions?: Suggestion[];
  onAsk(question: Omit<ChatRequest, 'conversationId'>): Promise<void>;
  /** Given while a turn is running. */
  onStop?: () => Promise<unknown>;
  /** Why the conversation may be out of date. */
  error?: Error | null;
}

export function Composer({
  place,
  source,
  placeholder,
  suggestions = [],
  onAsk,
  onStop,
  error,
}: ComposerProps): ReactNode {
  const draft = useDraft(place);
  const { providers, provider } = useProvider(onStop !== undefined, source);
  const stop = useMutation({ mutationFn: async () => onStop?.() });
  // The draft is kept until the turn has begun, so that a refusal loses nothing.
  async function start(question: Suggestion): Promise<void> {
    await onAsk({ ...question, provider: provider?.id });
    if (draftOf(place) === question.message) setDraft(place, '');
  }
  const send = useMutation({
    mutationFn: (question: Suggestion) =>
      question.verifiedQuestionId ? start(question) : withConsent(() => start(question), source),
  });
  const isBusy = send.isPending || onStop !== undefined;
  const canSend = !isBusy && draft.trim() !== '';

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    if (canSend) send.mutate({ message: draft });
  }

  return (
    <div className="space-y-3">
      <div className="rounded-xl border bg-page shadow-xs focus-within:border-accent">
        <textarea
          aria-label={t('Your question', '你的问题')}
          rows={2}
          maxLength={4000}
          placeholder={placeholder}
          value={draft}
          onChange={({ target }) => setDraft(place, target.value)}
          onKeyDown={sendOnEnter}
          className="block w-full resize-none px-3.5 pt-3 text-[15px] outline-none placeholder:text-soft"
        />
        <div className="flex items-center justify-between gap-2 p-2 pl-2.5">
          <div className="flex min-w-0 items-center gap-1">
            <select
              aria-label={t('Model', '模型')}
              value={provider?.id}
              onChange={({ target }) => chooseProvider(target.value)}
              className={`h-7 min-w-0 truncate bg-page text-xs text-soft ${provider ? '' : 'invisible'}`}
            >
              {providers?.map(({ id, keyedLabel, model }) => (
                <option key={id} value={id}>
                  {serverText(keyedLabel).trim() + COLON + model}
                </option>
              ))}
            </select>
            {provider && <CheckModelIcon provider={provider.id} />}
          </div>
          {onStop ? (
            <Button onClick={() => stop.mutate()}>
              <Square /> {t('Stop', '停止')}
            </Button>
          ) : (
            <Button look="primary" disabled={!canSend} onClick={() => send.mutate({ message: draft })}>
              <ArrowUp /> {t('Ask', '提问')}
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
                <BadgeCheck aria-label={t('Verified', '已核实')} className="mr-1 inline size-4 text-accent" />
              )}
              {suggestion.message}
            </button>
          ))}
        </div>
      )}
      <Failure error={send.error ?? stop.error ?? error} />
      {source?.localOnly && <p className="text-xs text-soft">{serverText(say('source.localOnly'))}</p>}
      {providers?.length === 0 && !source?.localOnly && (
        <NoModel reason={t('No model is set up.', '还没有配置模型。')} />
      )}
      {provider?.status && <ModelStatus model={provider.model} status={provider.status} />}
    </div>
  );
}
