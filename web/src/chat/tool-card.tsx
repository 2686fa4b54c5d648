import { useQuery } from '@tanstack/react-query';
import { ChevronRight, Download, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { errorBodySchema } from '../../../shared/contracts/errors.ts';
import {
  queryRequestSchema,
  type ResultPreview,
  resultPreviewSchema,
  type StoredResult,
} from '../../../shared/contracts/queries.ts';
import { get } from '../api/http.ts';
import { PinButton } from '../boards/pin-button.tsx';
import { t } from '../language/language.ts';
import { errorText } from '../language/server-text.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Failure } from '../ui/feedback.tsx';
import { saveCsv } from '../ui/files.ts';
import { ResultTable, rowsText } from '../ui/result-table.tsx';
import { SqlText } from '../ui/sql-text.tsx';
import { QueryEditor } from './query-editor.tsx';
import { queriesOf } from './steps.ts';
import type { TurnProps } from './turn-view.tsx';

type ToolProps = TurnProps & { call: { id: string; name: string; input: unknown }; output: unknown };

const QUIET_STEPS = new Map([
  ['getSchema', t('Looked at the tables', '查看了表结构')],
  ['findValues', t('Looked up how a value is spelled', '查找了某个值的写法')],
]);

export function ToolCard(props: ToolProps): ReactNode {
  const { call, output, owner, turn } = props;
  const [isEditing, setIsEditing] = useState(false);
  const error = errorBodySchema.safeParse(output).data?.error;
  if (call.name !== 'runSql') {
    const line = error ? t('A step failed: ', '有一步没有成功：') + errorText(error) : QUIET_STEPS.get(call.name);
    return line && <p className="text-xs text-soft">{line}</p>;
  }
  const sql = queryRequestSchema.safeParse(call.input).data?.sql ?? '';
  const preview = resultPreviewSchema.safeParse(output).data;
  const later = turn.events.slice(turn.events.findIndex(({ data }) => data === call));
  if (isEditing && owner) {
    const chart = owner.queries.get(preview?.resultId ?? '')?.chart ?? null;
    return (
      <QueryEditor query={{ sql, chart }} question={turn.question} owner={owner} onDone={() => setIsEditing(false)} />
    );
  }
  const status = !error
    ? t('Query', '查询')
    : queriesOf(later).size > 0
      ? t('A query failed, and was repaired below', '查询失败，已在下方修正')
      : t('A query failed', '查询失败');
  return (
    <div className="overflow-hidden rounded-lg border">
      <details open className="group bg-panel">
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
      {error && <p className="border-t bg-bad-wash px-3 py-2 break-words text-bad">{errorText(error)}</p>}
      {preview && <Result {...props} sql={sql} preview={preview} />}
    </div>
  );
}

function Result({
  preview,
  sql,
  path,
  pointedAt,
  owner,
  turn,
}: TurnProps & { preview: ResultPreview; sql: string }): ReactNode {
  const { resultId, rowCount, truncated, columns } = preview;
  const [wantsAll, setWantsAll] = useState(false);
  const cell = pointedAt?.resultId === resultId ? pointedAt : undefined;
  const whole = useQuery({
    queryKey: [`${path}/results/${resultId}`],
    queryFn: () => get<StoredResult>(`${path}/results/${resultId}`),
    enabled: preview.rows.length < rowCount && (wantsAll || (cell?.row ?? -1) >= preview.rows.length),
    staleTime: Number.POSITIVE_INFINITY,
  });
  const result = whole.data ?? preview;
  async function download(): Promise<void> {
    const { data } = await whole.refetch();
    if (data)
      await saveCsv(
        turn.question.slice(0, 60),
        columns.map(({ name }) => name),
        data.rows,
      );
  }
  return (
    <>
      <ResultTable result={result} pointedAt={cell} onSort={() => setWantsAll(true)} className="max-h-72 border-t" />
      <div className="relative -mt-px flex items-center border-t bg-page pr-1 pl-3 text-xs text-soft">
        {rowsText(rowCount, truncated)}
        {result.rows.length < rowCount && (
          <Button look="quiet" onClick={() => setWantsAll(true)}>
            {t('Show all', '显示全部')}
          </Button>
        )}
        <span className="flex-1" />
        <IconButton label={t('Download the rows as CSV', '下载为 CSV')} icon={Download} onClick={download} />
        {owner && <PinButton tile={{ sourceId: owner.source.id, sql, title: turn.question, chart: null }} />}
      </div>
      <Failure error={whole.error} />
    </>
  );
}
