import type { ReactNode } from 'react';
import type { ChatEvent, ChatRequest, Figure } from '../../../shared/contracts/chat.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import { PinButton } from '../boards/pin-button.tsx';
import { ChartCard } from '../charts/chart-card.tsx';
import { t } from '../language/language.ts';
import { errorText } from '../language/server-text.ts';
import { Notice, Working } from '../ui/feedback.tsx';
import { AnswerText } from './answer-text.tsx';
import { chartSpecAt, type Query } from './steps.ts';
import { ToolCard } from './tool-card.tsx';
import { Checks, TurnActions } from './turn-ending.tsx';

export interface ShownTurn {
  /** Known once the turn is stored. */
  id?: string;
  provider?: string;
  question: string;
  events: ChatEvent[];
  isRunning: boolean;
}

/** What the conversation's owner has, and a link's holder has not. */
export interface Owner {
  source: Source;
  /** Of the whole conversation, since a turn may draw an earlier one's result. */
  queries: Map<string, Query>;
  /** Missing while another turn runs. */
  onAsk?(question: Omit<ChatRequest, 'conversationId'>): Promise<void>;
}

export interface TurnProps {
  turn: ShownTurn;
  /** Of the conversation, or of its link. */
  path: string;
  owner?: Owner;
  isLast?: boolean;
  pointedAt: Figure['cell'];
  onPoint(cell: Figure['cell']): void;
}

export function TurnView(props: TurnProps): ReactNode {
  const { turn, owner, onPoint } = props;
  const { question, events, isRunning } = turn;
  const last = events.at(-1);
  const figures = last?.event === 'done' ? last.data.figures : [];

  function show({ event, data }: ChatEvent, index: number): ReactNode {
    switch (event) {
      case 'text':
        return <AnswerText key={index} text={data.delta} figures={figures} onPoint={onPoint} />;
      case 'tool_call': {
        const next = events[index + 1];
        return (
          <ToolCard
            key={index}
            {...props}
            call={data}
            output={next?.event === 'tool_result' ? next.data.output : undefined}
          />
        );
      }
      case 'tool_result':
        return null;
      case 'chart': {
        const [sql, spec] = [owner?.queries.get(data.resultId)?.sql, chartSpecAt(events, index)];
        const tile = owner && sql && { sourceId: owner.source.id, sql, title: data.title || question };
        return (
          <ChartCard
            key={index}
            chart={data}
            actions={(type) => tile && spec && <PinButton tile={{ ...tile, chart: { ...spec, type } }} />}
          />
        );
      }
      case 'done':
        return <Checks key={index} done={data} />;
      case 'error':
        return (
          <Notice key={index} tone={data.code === 'STOPPED' ? 'info' : 'bad'}>
            {errorText(data)}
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
      {isRunning && last?.event !== 'done' && last?.event !== 'error' && (
        <Working>{t('Working…', '正在思考…')}</Working>
      )}
      {owner && !isRunning && <TurnActions turn={turn} owner={owner} isLast={props.isLast} />}
    </article>
  );
}
