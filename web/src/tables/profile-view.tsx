import { useMutation } from '@tanstack/react-query';
import { CircleCheck, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { StartedJob } from '../../../shared/contracts/jobs.ts';
import type { Problem } from '../../../shared/contracts/profile.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { awaitJob, post } from '../api/http.ts';
import { refreshTable, useProfile } from '../api/queries.ts';
import { Button, buttonClass } from '../ui/button.tsx';
import { CellText } from '../ui/cells.tsx';
import { Failure, Loaded, Notice } from '../ui/feedback.tsx';
import { Body, Section } from '../ui/page.tsx';
import { ColumnCard } from './column-card.tsx';

const SEVERITY: Record<Problem['severity'], string> = {
  high: 'bg-bad-wash text-bad',
  medium: 'bg-warn-wash text-warn',
  low: 'bg-panel text-soft',
};

export function ProfileView({ table, isOwn }: { table: Table; isOwn: boolean }): ReactNode {
  const update = useMutation({
    mutationFn: async () => awaitJob((await post<StartedJob>(`/tables/${table.id}/profile`)).jobId),
    onSettled: () => refreshTable(table),
  });
  return (
    <Loaded query={useProfile(table)}>
      {({ stale, problems, columns, rowCount }) => (
        <Body isWide>
          {stale && (
            <Notice tone="warn">
              <p>The table has been edited since this profile was made.</p>
              <Button disabled={update.isPending} onClick={() => update.mutate()}>
                Profile it again
              </Button>
            </Notice>
          )}
          <Failure error={update.error} />
          <Section title="Problems">
            {problems.length === 0 ? (
              <p className="flex items-center gap-2 text-accent">
                <CircleCheck className="size-4" /> No problems found.
              </p>
            ) : (
              <ul className="divide-y rounded-lg border">
                {problems.map((problem) => (
                  <ProblemItem key={problem.message} problem={problem} />
                ))}
              </ul>
            )}
            {isOwn && problems.length > 0 && (
              <Link href={`/tables/${table.id}/clean`} className={buttonClass('primary')}>
                <Sparkles /> Clean this table
              </Link>
            )}
          </Section>
          <Section title="Columns">
            <div className="grid gap-3 sm:grid-cols-2 xl:grid-cols-3">
              {columns.map((column) => (
                <ColumnCard key={column.name} column={column} rowCount={rowCount} />
              ))}
            </div>
          </Section>
          {(table.description || table.importNotes.length > 0) && (
            <Section title="About this table">
              {table.description && <p className="whitespace-pre-line">{table.description}</p>}
              <ul className="list-disc pl-5 text-soft">
                {table.importNotes.map((note) => (
                  <li key={note}>{note}</li>
                ))}
              </ul>
            </Section>
          )}
        </Body>
      )}
    </Loaded>
  );
}

function ProblemItem({ problem: { severity, message, examples } }: { problem: Problem }): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2">
      <span className={`w-16 rounded py-0.5 text-center text-xs font-medium capitalize ${SEVERITY[severity]}`}>
        {severity}
      </span>
      <span className="min-w-48 flex-1">{message}</span>
      {examples.slice(0, 3).map((example) => (
        <code key={example} className="max-w-48 truncate rounded bg-panel px-1.5 py-0.5 text-xs">
          <CellText cell={example} showsSpaces />
        </code>
      ))}
    </li>
  );
}
