import type { ReactNode } from 'react';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { t } from '../language/language.ts';
import { serverText } from '../language/server-text.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/feedback.tsx';
import { TextField } from '../ui/fields.tsx';
import { count } from '../ui/format.ts';
import { type Refused, useChanges } from './change-queue.ts';

const CONFLICT = t(
  'This table was changed elsewhere, so your change was not saved. It now shows the latest. Check it, then try again.',
  '这张表已在别处被修改，所以你的更改没有保存。现在显示的是最新内容，请核对后再试一次。',
);

const reason = (error: Error): string =>
  error instanceof AppError && error.code === 'REVISION_CONFLICT' ? CONFLICT : serverText(error);

function placeOf({ block: { rowIds, columns, texts } }: Refused): string {
  const row = rowIds[0] ? t(`Row ${rowIds[0]}`, `第 ${rowIds[0]} 行`) : t('New row', '新的一行');
  return `${row} · ${isOneCell(texts) ? columns[0] : count(texts.length * columns.length, 'cell')}`;
}

const isOneCell = (texts: string[][]): boolean => texts.flat().length === 1;

/** What the server did not take. It never takes the keyboard, which may be busy with the next cell. */
export function Unsaved({ table }: { table: Table }): ReactNode {
  const [{ refused, error }, queue] = useChanges(table);
  if (refused.length === 0) return error && <Notice tone="bad">{reason(error)}</Notice>;
  const backToGrid = (): void => document.querySelector<HTMLElement>('[role=grid]')?.focus({ preventScroll: true });
  function retry(form: FormData): void {
    for (const one of refused) {
      const text = form.get(String(one.id));
      queue.drop(one);
      queue.add(table, {
        kind: 'write',
        block: typeof text === 'string' ? { ...one.block, texts: [[text]] } : one.block,
      });
    }
    backToGrid();
  }
  return (
    <Notice tone="bad">
      {[...new Set(refused.map((one) => reason(one.error)))].slice(0, 3).map((text) => (
        <p key={text}>{text}</p>
      ))}
      <form
        className="flex max-h-40 flex-wrap items-end gap-2 overflow-y-auto p-0.5 text-ink"
        onSubmit={(event) => {
          event.preventDefault();
          retry(new FormData(event.currentTarget));
        }}
      >
        {refused.map((one) => (
          <div key={one.id} className="w-44">
            {isOneCell(one.block.texts) && !one.block.texts[0]?.[0]?.includes('\n') ? (
              <TextField label={placeOf(one)} name={String(one.id)} defaultValue={one.block.texts[0]?.[0]} />
            ) : (
              <p className="py-1.5 font-medium">{placeOf(one)}</p>
            )}
          </div>
        ))}
        <Button type="submit">{t('Save again', '重新保存')}</Button>
        <Button
          onClick={() => {
            for (const one of refused) queue.drop(one);
            backToGrid();
          }}
        >
          {t('Discard', '放弃')}
        </Button>
      </form>
    </Notice>
  );
}
