import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Derived } from '../../../shared/contracts/derived.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { canEdit, useAction, useSource } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { openDialog } from '../ui/dialog.tsx';
import { Failure } from '../ui/feedback.tsx';
import { formatTime } from '../ui/format.ts';
import { Section } from '../ui/page.tsx';
import { SqlText } from '../ui/sql-text.tsx';
import { ChangeDialog } from './make-dialogs.tsx';
import { useDefinition } from './use-definition.ts';

function RefreshButton({ table }: { table: Table }): ReactNode {
  const action = useAction(`/tables/${table.id}`, `/sources/${table.sourceId}`);
  return (
    <>
      <Button disabled={action.isPending} onClick={() => action.mutate(['POST', `/tables/${table.id}/refresh`, {}])}>
        <RefreshCw /> {t('Refresh now', '立即刷新')}
      </Button>
      <Failure error={action.error} />
    </>
  );
}

export function DefinitionSection({
  table,
  derived: { sql, madeAt, inputIds },
}: {
  table: Table;
  derived: Derived;
}): ReactNode {
  const [source, definition] = [useSource(table.sourceId).data, useDefinition(table).data];
  const change = (): unknown =>
    source && definition && openDialog(<ChangeDialog {...{ source, table }} initial={definition} />);
  const actions = (
    <>
      <RefreshButton table={table} />
      <Button disabled={!definition} onClick={change}>
        {t('Change it', '修改')}
      </Button>
    </>
  );
  return (
    <Section
      title={t('How it is made', '生成方式')}
      hint={t(`Last made ${formatTime(madeAt)}.`, `最近一次生成于 ${formatTime(madeAt)}。`)}
      actions={source && canEdit(source) && actions}
    >
      <p className="flex flex-wrap gap-x-3">
        {t('It follows:', '来源表：')}
        {source?.tables
          .filter(({ id }) => inputIds.includes(id))
          .map(({ id, name }) => (
            <Link key={id} href={`/tables/${id}`} className="link">
              {name}
            </Link>
          ))}
      </p>
      <details
        hidden={sql === ''}
        open={!!(definition?.sql ?? definition?.plan)}
        className="rounded-lg border bg-panel px-3 py-1.5"
      >
        <summary className="text-xs font-medium text-soft">SQL</summary>
        <SqlText sql={sql} />
      </details>
    </Section>
  );
}
