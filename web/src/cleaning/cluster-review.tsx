import { type ReactNode, useState } from 'react';
import type { SpellingCluster } from '../../../shared/contracts/profile.ts';
import type { Step } from '../../../shared/contracts/recipes.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { useProfile } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { CellText } from '../ui/cells.tsx';
import { formatNumber } from '../ui/format.ts';
import { List, ListItem, Section } from '../ui/page.tsx';
import { isMerged, withMerge, withoutMerge } from './spelling-merges.ts';

interface ReviewProps {
  table: Table;
  steps: Step[];
  onChange(steps: Step[]): void;
}

export function ClusterReview({ table, steps, onChange }: ReviewProps): ReactNode {
  const clusters = useProfile(table).data?.columns.flatMap(({ name, nearDuplicates }) =>
    nearDuplicates.map((cluster) => ({ column: name, cluster })),
  );
  if (!clusters?.length) return null;
  return (
    <Section
      title={t('Spellings that may mean the same', '可能是同一个意思的不同写法')}
      hint={t('Pick the one to keep. Nothing is merged unless you say so.', '选出要保留的写法。未经你确认，不会合并。')}
    >
      <List>
        {clusters.map(({ column, cluster }) => (
          <Cluster key={`${column} ${cluster.suggested}`} {...{ column, cluster, steps, onChange }} />
        ))}
      </List>
    </Section>
  );
}

function Cluster({
  column,
  cluster,
  steps,
  onChange,
}: Omit<ReviewProps, 'table'> & { column: string; cluster: SpellingCluster }): ReactNode {
  const [kept, setKept] = useState(cluster.suggested);
  const values = cluster.spellings.map(({ value }) => value);
  const merged = isMerged(steps, column, values);
  const toggle = (): void =>
    onChange(merged ? withoutMerge(steps, column, values) : withMerge(steps, column, values, kept));
  const choices = (
    <div className="mt-1 flex flex-wrap gap-1.5">
      {cluster.spellings.map(({ value, count }) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === kept}
          disabled={merged}
          onClick={() => setKept(value)}
          className="max-w-full truncate rounded-md border px-2 py-1 text-ink aria-pressed:border-accent aria-pressed:bg-accent-wash"
        >
          <CellText cell={value} showsSpaces /> <span className="text-soft">×{formatNumber(count)}</span>
        </button>
      ))}
    </div>
  );
  return (
    <ListItem title={column} detail={choices}>
      <Button onClick={toggle}>{merged ? t('Keep apart', '不合并') : t('Merge', '合并')}</Button>
    </ListItem>
  );
}
