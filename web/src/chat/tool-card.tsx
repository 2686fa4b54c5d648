import { ChevronRight, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ToolStep } from '../../../shared/contracts/chat.ts';
import { previewsOf } from '../../../shared/contracts/chat.ts';
import { sqlOf } from '../../../shared/contracts/tools.ts';
import { ExplanationView } from '../explore/explanation-view.tsx';
import { PlanControls } from '../explore/plan-controls.tsx';
import { t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { IconButton } from '../ui/button.tsx';
import { Failure } from '../ui/feedback.tsx';
import { ReadingText } from '../ui/reading.tsx';
import { SqlText } from '../ui/sql-text.tsx';
import { askPlan } from './plan-turns.ts';
import { QueryEditor } from './query-editor.tsx';
import { QueryRows } from './query-rows.tsx';
import type { TurnProps } from './turn-props.ts';

const QUIET_STEPS = new Map([
  ['getSchema', t('Looked at the tables', '查看了表结构')],
  ['findValues', t('Looked up how a value is spelled', '查找了某个值的写法')],
]);

export function ToolCard(props: TurnProps & ToolStep): ReactNode {
  const { call, result, owner, turn } = props;
  const [isEditing, setIsEditing] = useState(false);
  const [refusal, setRefusal] = useState<Error | null>(null);
  const error = result?.kind === 'failure' ? result.output.error : undefined;
  if (result?.kind === 'rows' && result.output.explanation)
    return (
      <div className="rounded-lg border p-3">
        <ExplanationView explanation={{ ...result.output.explanation, caveats: [] }} />
      </div>
    );
  if (call.name !== 'runSql' && (call.name !== 'explore' || error)) {
    const line = error ? t('A step failed: ', '有一步没有成功：') + serverText(error) : QUIET_STEPS.get(call.name);
    return line && <p className="text-xs text-soft">{line}</p>;
  }
  const sql = sqlOf(call, result) ?? '';
  const preview = result?.kind === 'rows' ? result.output : undefined;
  const later = turn.events.slice(
    turn.events.findIndex(({ event, data }) => event === 'tool_call' && data.id === call.id),
  );
  if (isEditing && owner) {
    const chart = owner.queries.get(preview?.resultId ?? '')?.chart ?? null;
    return (
      <QueryEditor query={{ sql, chart }} question={turn.question} owner={owner} onDone={() => setIsEditing(false)} />
    );
  }
  const status = !error
    ? t('Query', '查询')
    : previewsOf(later).length > 0
      ? t('A query failed, and was repaired below', '查询失败，已在下方修正')
      : t('A query failed', '查询失败');
  return (
    <div className="overflow-hidden rounded-lg border">
      {preview?.readings && (
        <div className="space-y-2 border-b px-3 py-2">
          <ReadingText of={preview} />
          {owner && preview.plan && (
            <PlanControls
              source={owner.source}
              plan={preview.plan}
              isDisabled={!owner.onAsk}
              onChange={(plan) => askPlan(owner, plan)}
              onFailure={setRefusal}
            />
          )}
          <Failure error={refusal} />
        </div>
      )}
      <details open={call.name === 'runSql'} className="group bg-panel">
        <summary
          className={`flex items-center gap-1 px-2 py-1.5 text-xs font-medium ${error ? 'text-bad' : 'text-soft'}`}
        >
          <ChevronRight className="size-3.5 group-open:rotate-90" /> {status}
        </summary>
        <div className="flex items-start pr-1 pb-2 pl-3">
          <SqlText sql={sql} />
          {owner?.onAsk && (
            <IconButton label={t('Edit the SQL', '编辑 SQL')} icon={Pencil} onClick={() => setIsEditing(true)} />
          )}
        </div>
      </details>
      {error && <p className="border-t bg-bad-wash px-3 py-2 break-words text-bad">{serverText(error)}</p>}
      {preview && <QueryRows {...props} sql={sql} preview={preview} />}
    </div>
  );
}
