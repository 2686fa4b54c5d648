import { lazy, type ReactNode, Suspense } from 'react';
import type { ChatEvent, Figure } from '../../../shared/contracts/chat.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import { Notice, Working } from '../ui/feedback.tsx';
import { AnswerText } from './answer-text.tsx';
import { ToolCard } from './tool-card.tsx';
import { TurnEnding } from './turn-ending.tsx';

const ChartView = lazy(() => import('./chart-view.tsx').then((module) => ({ default: module.ChartView })));

interface TurnProps {
  conversationId: string;
  source: Source | undefined;
  question: string;
  events: ChatEvent[];
  isRunning: boolean;
  pointedAt: Figure['cell'];
  onPoint(cell: Figure['cell']): void;
}

export function TurnView({
  conversationId,
  source,
  question,
  events,
  isRunning,
  pointedAt,
  onPoint,
}: TurnProps): ReactNode {
  const last = events.at(-1);
  const figures = last?.event === 'done' ? last.data.figures : [];

  function show({ event, data }: ChatEvent, index: number): ReactNode {
    switch (event) {
      case 'text':
        return <AnswerText key={index} text={data.delta} figures={figures} onPoint={onPoint} />;
      case 'tool_call': {
        const next = events[index + 1];
        const output = next?.event === 'tool_result' ? next.data.output : undefined;
        return <ToolCard key={index} {...data} output={output} conversationId={conversationId} pointedAt={pointedAt} />;
      }
      case 'tool_result':
        return null;
      case 'chart':
        return (
          <Suspense key={index} fallback={<div className="h-80" />}>
            <ChartView chart={data} />
          </Suspense>
        );
      case 'done':
        return <TurnEnding key={index} done={data} question={question} events={events} source={source} />;
      case 'error':
        return (
          <Notice key={index} tone={data.code === 'STOPPED' ? 'info' : 'bad'}>
            {data.message}
          </Notice>
        );
    }
  }

  return (
    <article aria-label={question} aria-busy={isRunning} className="space-y-3">
      <p className="ml-auto w-fit max-w-[85%] rounded-2xl bg-accent-wash px-4 py-2 text-[15px] break-words whitespace-pre-wrap">
        {question}
      </p>
      {events.map(show)}
      {isRunning && last?.event !== 'done' && last?.event !== 'error' && <Working>Working…</Working>}
    </article>
  );
}
