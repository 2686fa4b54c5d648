import type { ReactNode } from 'react';
import { useSource, useSources } from '../api/queries.ts';
import { NewQuestion } from '../chat/new-question.tsx';
import { DropZone } from '../sources/drop-zone.tsx';
import { Loaded } from '../ui/feedback.tsx';
import { Body, Section } from '../ui/page.tsx';

export function HomePage(): ReactNode {
  return (
    <Body>
      <header className="space-y-2 pt-4 pb-2 sm:pt-10">
        <h1 className="text-2xl font-semibold tracking-tight sm:text-3xl">Ask your spreadsheet</h1>
        <p className="text-base text-soft">
          See what is wrong with it, clean it with an exact preview, then ask in English or Chinese.
        </p>
      </header>
      <Section title="Start with your own file">
        <DropZone />
      </Section>
      <Loaded query={useSources()}>
        {({ sources }) => sources.filter(({ kind }) => kind === 'demo').map(({ id }) => <Demo key={id} id={id} />)}
      </Loaded>
    </Body>
  );
}

function Demo({ id }: { id: string }): ReactNode {
  return (
    <Section title="Or try the retail demo">
      <Loaded query={useSource(id)}>{(source) => <NewQuestion source={source} />}</Loaded>
    </Section>
  );
}
