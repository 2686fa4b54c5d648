import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Figure } from '../../../shared/contracts/chat.ts';
import { errorBodySchema } from '../../../shared/contracts/errors.ts';
import {
  queryRequestSchema,
  type ResultPreview,
  resultPreviewSchema,
  type StoredResult,
} from '../../../shared/contracts/queries.ts';
import { counted } from '../../../shared/contracts/text.ts';
import { get } from '../api/http.ts';
import { ResultTable } from '../ui/result-table.tsx';

interface ResultProps {
  conversationId: string;
  pointedAt: Figure['cell'];
}

const QUIET_STEPS = new Map([
  ['getSchema', 'Looked at the tables'],
  ['findValues', 'Looked up how a value is spelled'],
]);

export function ToolCard({
  name,
  input,
  output,
  ...rest
}: ResultProps & { name: string; input: unknown; output: unknown }): ReactNode {
  const error = errorBodySchema.safeParse(output).data?.error;
  if (name !== 'runSql') {
    const line = error ? `A step failed: ${error.message}` : QUIET_STEPS.get(name);
    return line && <p className="text-xs text-soft">{line}</p>;
  }
  const preview = resultPreviewSchema.safeParse(output).data;
  return (
    <div className="overflow-hidden rounded-lg border">
      <pre className="bg-panel px-3 py-2.5 font-mono text-xs leading-5 break-words whitespace-pre-wrap">
        {queryRequestSchema.safeParse(input).data?.sql}
      </pre>
      {error && <p className="border-t bg-bad-wash px-3 py-2 text-bad">{error.message}</p>}
      {preview && <Result preview={preview} {...rest} />}
    </div>
  );
}

function Result({ preview, conversationId, pointedAt }: ResultProps & { preview: ResultPreview }): ReactNode {
  const { resultId, rowCount, truncated } = preview;
  const [wantsAll, setWantsAll] = useState(false);
  const cell = pointedAt?.resultId === resultId ? pointedAt : undefined;
  const path = `/conversations/${conversationId}/results/${resultId}`;
  const whole = useQuery({
    queryKey: [path],
    queryFn: () => get<StoredResult>(path),
    enabled: wantsAll || (cell?.row ?? -1) >= preview.rows.length,
  });
  const result = whole.data ?? preview;
  return (
    <>
      <ResultTable result={result} pointedAt={cell} className="max-h-72 border-t" />
      <p className="-mt-px flex gap-3 border-t px-3 py-1.5 text-xs text-soft">
        {counted(rowCount, 'row')}
        {truncated && ', cut short: there are more'}
        {result.rows.length < rowCount && (
          <button type="button" className="underline" onClick={() => setWantsAll(true)}>
            Show all
          </button>
        )}
      </p>
    </>
  );
}
