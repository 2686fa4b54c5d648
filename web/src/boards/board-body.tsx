import type { ReactNode } from 'react';
import type { Board } from '../../../shared/contracts/boards.ts';
import { isAboutData } from '../../../shared/contracts/caveats.ts';
import type { Shared } from '../../../shared/contracts/shares.ts';
import { t } from '../language/language.ts';
import { Caveats } from '../ui/caveats.tsx';
import { Empty } from '../ui/feedback.tsx';
import { formatTime } from '../ui/format.ts';
import { conditionsText, FilterBar } from './filter-bar.tsx';
import type { TileTools } from './tile-card.tsx';
import { TileCard } from './tile-card.tsx';
import { useConditions, useTiles } from './use-tiles.ts';

const WIDTHS = [
  '',
  'md:col-span-2 lg:col-span-1 paper:col-span-1',
  'md:col-span-4 lg:col-span-2 paper:col-span-2',
  'md:col-span-4 lg:col-span-3 paper:col-span-3',
  'md:col-span-4 paper:col-span-4',
];

type ShownTile = Extract<Shared, { kind: 'board' }>['tiles'][number];

interface BodyProps<Shown extends ShownTile> {
  board: Pick<Board, 'filters' | 'frozenAt' | 'frozenWhere'> & { tiles: Shown[] };
  /** Its own, or its link's. */
  path: string;
  empty: string;
  /** What only its owner has. */
  toolsOf?(tile: Shown): TileTools;
}

export function boardDetail({ frozenAt }: Pick<Board, 'frozenAt'>, otherwise = ''): string {
  return frozenAt ? t(`A snapshot from ${formatTime(frozenAt)}`, `${formatTime(frozenAt)} 的快照`) : otherwise;
}

export function BoardBody<Shown extends ShownTile>({
  board: { tiles, filters, frozenWhere },
  path,
  empty,
  toolsOf,
}: BodyProps<Shown>): ReactNode {
  const ids = tiles.flatMap(({ id, text }) => (text === undefined ? id : []));
  const queries = useTiles(path, ids, useConditions()[0]);
  return (
    <>
      <FilterBar {...{ path, filters }} />
      {!!frozenWhere?.length && <p className="font-medium">{conditionsText(frozenWhere)}</p>}
      {/* What is wrong with the tables is said once, however many tiles read them. */}
      <Caveats caveats={queries.flatMap(({ data, error }) => (!error && data?.caveats.filter(isAboutData)) || [])} />
      {tiles.length === 0 && <Empty>{empty}</Empty>}
      <div className="grid gap-4 md:grid-cols-4 paper:grid-cols-4">
        {tiles.map((tile) => {
          const tools = toolsOf?.(tile);
          return (
            <div
              key={tile.id}
              {...tools?.place}
              className={`relative grid min-w-0 break-inside-avoid rounded-lg data-[target=true]:outline-2 ${WIDTHS[tile.width]}`}
            >
              <TileCard tile={tile} query={queries[ids.indexOf(tile.id)]} tools={tools} />
              {tools?.corner}
            </div>
          );
        })}
      </div>
    </>
  );
}
