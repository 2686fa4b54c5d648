import { CircleCheck, Info } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Caveat } from '../../../shared/contracts/caveats.ts';
import type { Figure } from '../../../shared/contracts/figures.ts';
import { COLON, t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { Caveats } from '../ui/caveats.tsx';
import { Notice } from '../ui/feedback.tsx';
import { FirstFew } from '../ui/first-few.tsx';
import { count } from '../ui/format.ts';
import { reasonOf, stateOf } from './answer-text.tsx';

interface ChecksProps {
  figures: Figure[];
  caveats: Caveat[];
  /** A verified question was run. */
  verified?: boolean;
  /** What the data lacks, if it cannot say. */
  missing?: string;
}

/** What the server found when it checked the answer. */
export function Checks({ figures, caveats, verified, missing }: ChecksProps): ReactNode {
  const inState = (state: ReturnType<typeof stateOf>): Figure[] =>
    figures.filter((figure) => stateOf(figure) === state);
  const [checked, contradicted, unchecked] = [inState('checked'), inState('contradicted'), inState('unchecked')];
  const isAll = checked.length === figures.length;
  const howMany = isAll
    ? count(figures.length, 'figure')
    : t(`${checked.length} of ${figures.length} figures`, `${figures.length} 个数字中有 ${checked.length} 个`);
  const notes = new Set(checked.flatMap(({ note }) => (note ? serverText(note) : [])));
  return (
    <>
      <Doubted
        tone="bad"
        figures={contradicted}
        title={t('The results contradict this answer.', '这个回答与查询结果不符。')}
      />
      <Doubted
        tone="warn"
        figures={unchecked.filter(({ reason }) => !caveats.some(({ message }) => message === reason))}
        title={t('Could not be checked. Look before you rely on it.', '以下内容无法核对，采用之前请先核实。')}
      />
      <Caveats caveats={caveats} />
      {missing && (
        <Notice tone="info">
          <p>
            {t(
              'No figure is given, since it would be a guess. If the data has this under another name, ask by that name, or add the word to the glossary under Knowledge.',
              '这里不给出数字，因为那只会是猜测。如果数据里有这项内容、只是叫法不同，请用那个名称提问，或在“业务知识”的术语表中加上这个词。',
            )}
          </p>
        </Notice>
      )}
      {verified && (
        <Line isGood>
          {t(
            'Verified question: its saved query ran, with no model.',
            '已核实的问题：直接运行了保存的查询，没有使用模型。',
          )}
        </Line>
      )}
      {inState('found').length > 0 && (
        <Line>
          {t(
            'An earlier version found these numbers in the results, but did not check what is said of them.',
            '旧版本只确认了这些数字出现在查询结果中，没有核对句子的说法。',
          )}
        </Line>
      )}
      {checked.length > 0 && (
        <Line isGood={isAll}>
          <p>
            {t(
              `${howMany} checked against the results. Select one to see its cell.`,
              `${howMany}已与查询结果核对，点击可查看对应的单元格。`,
            )}{' '}
            {[...notes].join(' ')}
          </p>
          {checked.map(
            ({ at, text, working }) =>
              working && (
                <p key={at} className="tabular-nums">
                  <b className="font-medium">{text}</b>
                  {COLON}
                  {working}
                </p>
              ),
          )}
        </Line>
      )}
    </>
  );
}

function Line({ isGood, children }: { isGood?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className="flex gap-1.5 text-xs text-soft">
      {isGood ? <CircleCheck className="size-4 shrink-0 text-accent" /> : <Info className="size-4 shrink-0" />}
      <div className="min-w-0 space-y-0.5 break-words">{children}</div>
    </div>
  );
}

/** Figures that have one reason share a line. */
function Doubted({ tone, title, figures }: { tone: 'bad' | 'warn'; title: string; figures: Figure[] }): ReactNode {
  if (figures.length === 0) return null;
  const lines = [...new Set(figures.map(reasonOf))].map((reason) => (
    <p key={reason}>
      <b className="font-medium">
        {figures.flatMap((figure) => (reasonOf(figure) === reason ? figure.text : [])).join(t('; ', '；'))}
      </b>
      {COLON}
      {reason}
    </p>
  ));
  return (
    <Notice tone={tone}>
      <p>{title}</p>
      <FirstFew>{lines}</FirstFew>
    </Notice>
  );
}
