import type { ReactNode } from 'react';
import { Fragment } from 'react';
import type { ChatEvent } from '../../../shared/contracts/chat.ts';
import { answerText, previewsOf, toolStepsOf } from '../../../shared/contracts/chat.ts';
import type { ErrorCode } from '../../../shared/contracts/errors.ts';
import { PinButton } from '../boards/pin-button.tsx';
import { RememberingChartCard } from '../charts/chart-card.tsx';
import { WhyButton } from '../explore/why.tsx';
import { t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { RevealedValues } from '../masks/revealed.ts';
import { useRevealed } from '../masks/use-revealed.ts';
import { Notice, Working } from '../ui/feedback.tsx';
import { AnswerText } from './answer-text.tsx';
import { Checks } from './checks.tsx';
import { placedIn } from './figure-marks.ts';
import { CheckModelButton } from './model-check.tsx';
import { drillInto } from './plan-turns.ts';
import { chartSpecOf, toKeep } from './steps.ts';
import { ToolCard } from './tool-card.tsx';
import { TurnActions } from './turn-actions.tsx';
import type { TurnProps } from './turn-props.ts';

const MODEL_CODES: ErrorCode[] = ['MODEL_ERROR', 'MODEL_UNAVAILABLE'];

export function TurnView(props: TurnProps): ReactNode {
  const { turn, owner, onPoint } = props;
  const { question, events, isRunning } = turn;
  const last = events.at(-1);
  const hasEnded = last?.event === 'done' || last?.event === 'error';
  const figures = placedIn(answerText(events), (hasEnded && last.data.figures) || []);
  const correction = events.findLastIndex(({ event }) => event === 'correction');

  const steps = toolStepsOf(events);
  const revealing = useRevealed(owner?.source, events);

  function show({ event, data }: ChatEvent, index: number): ReactNode {
    switch (event) {
      case 'text': {
        const start = answerText(events.slice(0, index + 1)).length - data.delta.length;
        return index > correction && <AnswerText key={index} text={data.delta} {...{ start, figures, onPoint }} />;
      }
      case 'correction': {
        const withdrawn = answerText(events.slice(0, index));
        return (
          <details key={index} className="space-y-2 text-soft">
            <summary className="text-xs underline">
              {t(
                'The results contradicted a first answer, and the model corrected it',
                '最初的回答与查询结果不符，模型已作更正',
              )}
            </summary>
            <AnswerText text={withdrawn} start={0} figures={placedIn(withdrawn, data.figures)} onPoint={onPoint} />
          </details>
        );
      }
      case 'tool_call':
        return <ToolCard key={index} {...props} call={data} result={steps.get(data.id)?.result} />;
      case 'tool_result':
        return null;
      case 'chart': {
        const [query, spec] = [owner?.queries.get(data.resultId), chartSpecOf(steps.get(data.callId))];
        const tile = owner && query && { sourceId: owner.source.id, ...toKeep(query), title: data.title || question };
        const drawn = previewsOf(events).find(({ resultId }) => resultId === data.resultId);
        return (
          <RememberingChartCard
            key={index}
            storageKey={`${props.path} ${data.resultId} ${data.callId}`}
            chart={data}
            result={drawn}
            headings={drawn?.headings}
            onPick={drawn && drawn.rows.length === drawn.rowCount ? drillInto(owner, drawn) : undefined}
            actions={(type) => (
              <>
                {owner && <WhyButton sourceId={owner.source.id} plan={drawn?.plan} chart={data} />}
                {tile && spec && <PinButton tile={{ ...tile, chart: { ...spec, type } }} />}
              </>
            )}
          />
        );
      }
      case 'done':
        return <Checks key={index} {...data} />;
      case 'error':
        return (
          <Fragment key={index}>
            <Checks figures={data.figures ?? []} caveats={data.caveats ?? []} />
            <Notice tone={data.code === 'STOPPED' ? 'info' : 'bad'}>
              <p>{serverText(data)}</p>
              {owner && MODEL_CODES.includes(data.code) && <CheckModelButton provider={turn.provider} />}
            </Notice>
          </Fragment>
        );
    }
  }

  return (
    <article aria-label={question} aria-busy={isRunning} className="space-y-3">
      <p className="ml-auto w-fit max-w-[85%] rounded-2xl bg-accent-wash px-4 py-2 text-[15px] break-words whitespace-pre-wrap">
        {question}
      </p>
      <RevealedValues value={revealing.values}>{events.map(show)}</RevealedValues>
      {isRunning && !hasEnded && <Working>{t('Working…', '正在思考…')}</Working>}
      {owner && !isRunning && <TurnActions {...props} {...{ owner, revealing }} />}
    </article>
  );
}
