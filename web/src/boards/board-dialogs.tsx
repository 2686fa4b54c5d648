import type { ReactNode } from 'react';
import type { Board, BoardFilter, Tile, TileChange } from '../../../shared/contracts/boards.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import { sourceName } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { FormDialog } from '../ui/dialog.tsx';
import type { Options } from '../ui/fields.tsx';
import { CheckGroup, LongTextField, SelectField, TextField } from '../ui/fields.tsx';

export function TextDialog({
  tile,
  onSave,
}: {
  tile?: Tile;
  onSave(fields: { title: string; text: string }): Promise<unknown>;
}): ReactNode {
  return (
    <FormDialog
      title={t('Text', '文字')}
      action={t('Save', '保存')}
      onSubmit={(form) => onSave({ title: String(form.get('title')), text: String(form.get('text')) })}
    >
      <TextField label={t('Title', '标题')} name="title" defaultValue={tile?.title} required maxLength={200} />
      <LongTextField
        label={t('Text, in Markdown', '正文（Markdown）')}
        name="text"
        defaultValue={tile?.text}
        rows={8}
        maxLength={5000}
      />
    </FormDialog>
  );
}

export function SizeDialog({ tile, onSave }: { tile: Tile; onSave(size: TileChange): Promise<unknown> }): ReactNode {
  const numbered = (names: string[]): Options => names.map((name, place) => [String(place + 1), name]);
  const widths = [t('A quarter', '四分之一'), t('Half', '一半'), t('Three quarters', '四分之三'), t('Full', '全宽')];
  return (
    <FormDialog
      title={tile.title}
      action={t('Save', '保存')}
      onSubmit={(form) => onSave({ width: Number(form.get('width')), height: Number(form.get('height')) })}
    >
      <div className="flex gap-2">
        <SelectField label={t('Width', '宽度')} name="width" defaultValue={tile.width} options={numbered(widths)} />
        <SelectField
          label={t('Height', '高度')}
          name="height"
          defaultValue={tile.height}
          options={numbered([t('Low', '矮'), t('Usual', '中'), t('Tall', '高')])}
        />
      </div>
    </FormDialog>
  );
}

export function FiltersDialog({
  board,
  sources,
  onSave,
}: {
  board: Board;
  sources: Source[];
  onSave(filters: BoardFilter[]): Promise<unknown>;
}): ReactNode {
  const nameOf = ({ table, column }: BoardFilter): string => `${table}.${column}`;
  const filtersOf = ({ id: sourceId, tables }: Source): BoardFilter[] =>
    tables.flatMap(({ name: table, columns }) =>
      columns.flatMap(({ name: column, type }) => (type === 'decimal' ? [] : { sourceId, table, column })),
    );
  const save = (form: FormData): Promise<unknown> =>
    onSave(
      sources.flatMap((source) =>
        filtersOf(source).filter((filter) => form.getAll(source.id).includes(nameOf(filter))),
      ),
    );
  return (
    <FormDialog title={t('Choose filters', '选择筛选项')} action={t('Save', '保存')} onSubmit={save}>
      {sources.map((source) => (
        <CheckGroup
          key={source.id}
          label={sourceName(source)}
          name={source.id}
          options={filtersOf(source).map(nameOf)}
          initial={board.filters.filter(({ sourceId }) => sourceId === source.id).map(nameOf)}
        />
      ))}
      <p className="text-soft">
        {t(
          "Whoever has the board's link can see the values of these columns, and narrow every tile by them.",
          '持有看板链接的人可以看到这些列的取值，并据此筛选每张卡片。',
        )}
      </p>
    </FormDialog>
  );
}
