import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { QueryResult } from '../../../shared/contracts/queries.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import { counted } from '../../../shared/contracts/text.ts';
import { post } from '../api/http.ts';
import { Button } from '../ui/button.tsx';
import { Failure } from '../ui/feedback.tsx';
import { Body } from '../ui/page.tsx';
import { ResultTable } from '../ui/result-table.tsx';

export function SqlConsole({ source }: { source: Source }): ReactNode {
  const [sql, setSql] = useState(source.tables[0] ? `SELECT * FROM ${source.tables[0].name} LIMIT 20` : '');
  const run = useMutation({ mutationFn: () => post<QueryResult>(`/sources/${source.id}/query`, { sql }) });
  return (
    <Body isWide>
      <div className="space-y-2">
        <textarea
          aria-label="SQL"
          rows={6}
          spellCheck={false}
          value={sql}
          onChange={({ target }) => setSql(target.value)}
          onKeyDown={({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && run.mutate()}
          className="w-full rounded-lg border bg-panel p-3 font-mono text-[13px]"
        />
        <div className="flex items-center gap-3">
          <Button look="primary" disabled={run.isPending} onClick={() => run.mutate()}>
            <Play /> Run
          </Button>
          <p role="status" className="text-soft">
            {run.data
              ? `${counted(run.data.rows.length, 'row')}${run.data.truncated ? ', cut short: there are more' : ''}`
              : 'One read-only PostgreSQL query'}
          </p>
        </div>
      </div>
      <Failure error={run.error} />
      {run.data && <ResultTable result={run.data} className="max-h-[60dvh] rounded-lg border" />}
    </Body>
  );
}
