import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Source } from '../../../shared/contracts/sources.ts';
import { post } from '../api/http.ts';
import { Composer } from './composer.tsx';
import { ask } from './live-turn.ts';

export function NewQuestion({ source }: { source: Source }): ReactNode {
  const [, navigate] = useLocation();
  async function start(message: string, provider: string | undefined): Promise<void> {
    const { id } = await post<{ id: string }>('/conversations', { sourceId: source.id });
    await ask({ conversationId: id, message, provider }, 0);
    navigate(`/conversations/${id}`);
  }
  return (
    <Composer
      placeholder={`Ask about ${source.name}, in English or 中文`}
      suggestions={source.exampleQuestions}
      onAsk={start}
    />
  );
}
