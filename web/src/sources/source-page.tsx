import { Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Source } from '../../../shared/contracts/sources.ts';
import { counted } from '../../../shared/contracts/text.ts';
import { useLeave, useSource } from '../api/queries.ts';
import { NewQuestion } from '../chat/new-question.tsx';
import { DeleteButton } from '../ui/delete-button.tsx';
import { Loaded } from '../ui/feedback.tsx';
import { Body, Page, Section } from '../ui/page.tsx';
import { DropZone } from './drop-zone.tsx';
import { SqlConsole } from './sql-console.tsx';

export function SourcePage({ id, tab }: { id: string; tab: string | undefined }): ReactNode {
  const leave = useLeave();
  const tabs = [
    { href: `/sources/${id}`, label: 'Ask' },
    { href: `/sources/${id}/sql`, label: 'SQL' },
  ];
  return (
    <Loaded query={useSource(id)}>
      {(source) => (
        <Page
          title={source.name}
          detail={counted(source.tables.length, 'table')}
          tabs={tabs}
          actions={
            source.kind === 'upload' && (
              <DeleteButton
                what={`${source.name}, with its tables and conversations`}
                path={`/sources/${id}`}
                onDeleted={leave}
              />
            )
          }
        >
          {tab === 'sql' ? <SqlConsole source={source} /> : <Overview source={source} />}
        </Page>
      )}
    </Loaded>
  );
}

function Overview({ source }: { source: Source }): ReactNode {
  return (
    <Body>
      {source.description && <p className="text-soft">{source.description}</p>}
      {source.tables.length > 0 && <NewQuestion source={source} />}
      <Section title="Tables">
        <ul className="grid gap-2 sm:grid-cols-2">
          {source.tables.map(({ id, name, rowCount, columns }) => (
            <li key={id} className="min-w-0">
              <Link href={`/tables/${id}`} className="flex items-center gap-3 rounded-lg border p-3 hover:bg-panel">
                <Table2 className="size-5 shrink-0 text-soft" />
                <span className="min-w-0">
                  <span className="block truncate font-medium">{name}</span>
                  <span className="text-soft">
                    {counted(rowCount, 'row')}, {counted(columns.length, 'column')}
                  </span>
                </span>
              </Link>
            </li>
          ))}
        </ul>
        {source.kind === 'upload' && <DropZone sourceId={source.id} />}
      </Section>
    </Body>
  );
}
