import { useMutation } from '@tanstack/react-query';
import { ArrowLeft, ArrowRight, Camera, Code, Download, ListFilter, MoveHorizontal, Pencil, Type } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Board, BoardFilter, Tile, TileChange } from '../../../shared/contracts/boards.ts';
import type { Plan } from '../../../shared/contracts/plans.ts';
import type { Created, Source } from '../../../shared/contracts/sources.ts';
import type { ExportResult } from '../../../shared/contracts/tables.ts';
import { get, post, queryClient, runJob, send } from '../api/http.ts';
import { canEdit, refresh, useApi, useLeave } from '../api/queries.ts';
import { openDrill } from '../explore/drill-dialog.tsx';
import { explorePath } from '../explore/plan-edits.ts';
import { t } from '../language/language.ts';
import { ShareButton } from '../sharing/share-button.tsx';
import { Dialog, openDialog } from '../ui/dialog.tsx';
import { Failure, Loaded } from '../ui/feedback.tsx';
import { Menu } from '../ui/menu.tsx';
import { Body, Page } from '../ui/page.tsx';
import { askForName, deleteItem, renameItem } from '../ui/prompts.tsx';
import { SqlText } from '../ui/sql-text.tsx';
import { moveItem } from '../workspaces/move-dialog.tsx';
import { BoardBody, boardDetail } from './board-body.tsx';
import { FiltersDialog, SizeDialog, TextDialog } from './board-dialogs.tsx';
import { PRINT_ITEM } from './print-board.ts';
import type { TileTools } from './tile-card.tsx';
import { useArranging } from './use-arranging.tsx';
import { useConditions } from './use-tiles.ts';

export default function BoardPage({ id }: { id: string }): ReactNode {
  return <Loaded query={useApi<Board>(`/boards/${id}`)}>{(board) => <BoardView board={board} />}</Loaded>;
}

const sourceOf = (id: string): Promise<Source> => get(`/sources/${id}`);

function BoardView({ board }: { board: Board }): ReactNode {
  const { id, name, frozenAt } = board;
  const [path, mayEdit] = [`/boards/${id}`, canEdit(board)];
  const [leave, [, navigate], [where, setWhere]] = [useLeave(), useLocation(), useConditions()];
  const reload = (): Promise<void> => refresh(path, '/boards');
  const act = useMutation({ mutationFn: (action: () => Promise<unknown>) => action() });
  const changeTile = (tileId: string, change: TileChange): Promise<unknown> =>
    send('PATCH', `${path}/tiles/${tileId}`, change).finally(reload);
  /** Shown at once, or a tile would jump back until the server had answered. */
  const arrange = (tiles: Tile[], save: () => Promise<unknown>): void => {
    queryClient.setQueryData([path], { ...board, tiles });
    act.mutate(save);
  };
  function move(tileId: string, place: number): void {
    const tiles = board.tiles
      .filter((tile) => tile.id !== tileId)
      .toSpliced(place, 0, ...board.tiles.filter((tile) => tile.id === tileId));
    arrange(tiles, () => send('PATCH', path, { order: tiles.map((tile) => tile.id) }).finally(reload));
  }
  const { tiles, handlesOf } = useArranging(board.tiles, move, (tileId, size) =>
    arrange(
      board.tiles.map((tile) => (tile.id === tileId ? { ...tile, ...size } : tile)),
      () => changeTile(tileId, size),
    ),
  );

  function toolsOf(tile: Tile): TileTools {
    const [own, index] = [`${path}/tiles/${tile.id}`, tiles.indexOf(tile)];
    const { title, text, sql, chart, sourceId } = tile;
    const save = (change: TileChange): Promise<unknown> => changeTile(tile.id, change);
    const query = (
      <Dialog title={title}>
        <SqlText sql={sql} />
      </Dialog>
    );
    const items = [
      text === undefined
        ? renameItem(title, (title) => save({ title }))
        : { label: t('Edit', '编辑'), icon: Pencil, run: () => openDialog(<TextDialog tile={tile} onSave={save} />) },
      index > 0 && { label: t('Move earlier', '前移'), icon: ArrowLeft, run: () => move(tile.id, index - 1) },
      index < tiles.length - 1 && {
        label: t('Move later', '后移'),
        icon: ArrowRight,
        run: () => move(tile.id, index + 1),
      },
      {
        label: t('Size', '大小'),
        icon: MoveHorizontal,
        run: () => openDialog(<SizeDialog tile={tile} onSave={save} />),
      },
      sql !== '' && { label: t('Show the SQL', '查看 SQL'), icon: Code, run: () => openDialog(query) },
      deleteItem(title, own, reload),
    ];
    const { grip, ...handles } = handlesOf(tile);
    const menu = (
      <>
        {grip}
        <Menu label={t('Arrange this tile', '调整这张卡片')} items={items} />
      </>
    );
    const tools = mayEdit ? { ...handles, menu } : { menu: null, place: {}, corner: null };
    if (frozenAt) return tools;
    const onChange = async (plan: Plan): Promise<void> => navigate(explorePath(sourceId, plan));
    return {
      ...tools,
      sourceId,
      onType: (type) =>
        mayEdit && chart && act.mutate(() => save({ chart: { ...chart, type } }).then(() => refresh(own))),
      onDrill: ({ plan, headings = [] }, row, column) =>
        plan &&
        act.mutate(async () => openDrill({ source: await sourceOf(sourceId), plan, headings, row, column, onChange })),
    };
  }

  async function chooseFilters(): Promise<void> {
    const sources = await Promise.all([...new Set(tiles.flatMap(({ sourceId }) => sourceId || []))].map(sourceOf));
    const save = (filters: BoardFilter[]): Promise<unknown> =>
      send('PATCH', path, { filters })
        .then(() => setWhere([]))
        .then(reload);
    openDialog(<FiltersDialog {...{ board, sources }} onSave={save} />);
  }
  async function freeze(name: string): Promise<void> {
    const made = await post<Created>(`${path}/snapshots`, { name, where });
    await reload();
    navigate(`/boards/${made.id}`);
  }
  const download = async (): Promise<void> =>
    location.assign((await runJob<ExportResult>(`${path}/exports`, { where })).url);
  const addText = (fields: object): Promise<unknown> => post(`${path}/tiles`, { ...fields, width: 4 }).then(reload);
  const freezing = t('Take a snapshot', '保存快照');
  const period = where.find(({ test }) => test === 'during')?.value ?? new Date().toLocaleDateString('sv');
  const actions = (
    <>
      {mayEdit && <ShareButton target={{ boardId: id }} />}
      <Menu
        label={t('More', '更多')}
        items={[
          mayEdit && {
            label: t('Add a text', '添加文字'),
            icon: Type,
            run: () => openDialog(<TextDialog onSave={addText} />),
          },
          mayEdit &&
            !frozenAt && {
              label: t('Choose filters', '选择筛选项'),
              icon: ListFilter,
              run: () => act.mutate(chooseFilters),
            },
          !frozenAt && { label: freezing, icon: Camera, run: () => askForName(freezing, `${name} ${period}`, freeze) },
          PRINT_ITEM,
          { label: t('Export as Excel', '导出为 Excel'), icon: Download, run: () => act.mutate(download) },
          board.role === 'owner' && moveItem(path, board),
          mayEdit && renameItem(name, (next) => send('PATCH', path, { name: next }).then(reload)),
          mayEdit && deleteItem(name, path, leave),
        ]}
      />
    </>
  );
  const empty = t(
    'Pin a chart or a table from any answer, and it will show here.',
    '把任意回答中的图表或表格固定到看板，它就会出现在这里。',
  );
  return (
    <Page title={name} detail={boardDetail(board)} actions={actions}>
      <Body isWide>
        <Failure error={act.error} />
        <BoardBody board={{ ...board, tiles }} {...{ path, empty, toolsOf }} />
      </Body>
    </Page>
  );
}
