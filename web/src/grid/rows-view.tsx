import { ListFilter, Plus, Trash2, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { get } from '../api/http.ts';
import { useProfile } from '../api/queries.ts';
import { t } from '../language/language.ts';
import type { TableProps } from '../tables/table-props.ts';
import { Button } from '../ui/button.tsx';
import { FormDialog, openDialog } from '../ui/dialog.tsx';
import { Loaded } from '../ui/feedback.tsx';
import { count } from '../ui/format.ts';
import { useChanges } from './change-queue.ts';
import { columnWidths } from './column-widths.ts';
import { ConditionFields, conditionText, readConditions } from './conditions.tsx';
import { Grid } from './grid.tsx';
import { NewRow } from './new-row.tsx';
import { asSearch, useRowQuery } from './use-row-query.ts';
import { useRowCount, useRows, WINDOW_ROWS } from './use-rows.ts';

/** Rows that were read for other columns must not linger under new ones. */
export function RowsView(props: TableProps): ReactNode {
  return <Rows key={props.table.columns.map(({ name }) => name).join()} {...props} />;
}

function Rows({ table, mayEdit }: TableProps): ReactNode {
  const isEditable = mayEdit && !table.derived;
  const [arrangement, arrange] = useRowQuery(table.revision);
  const { filter } = arrangement;
  const { rowCount, isCounted } = useRowCount(table, arrangement);
  const sample = useRows(table, { sort: undefined, filter: [] }, 0);
  const [, queue] = useChanges(table);
  const filterKey = JSON.stringify(filter);
  // Rows that another filter may have hidden must not go with the ones on screen.
  const [ticks, setTicks] = useState({ filterKey, ticked: new Set<string>() });
  if (ticks.filterKey !== filterKey) setTicks({ filterKey, ticked: new Set() });
  const { ticked } = ticks;
  const tick = (ids: string[]): void => setTicks({ filterKey, ticked: new Set(ids) });
  const toggle = (id: string): void => tick(ticked.has(id) ? [...ticked].filter((one) => one !== id) : [...ticked, id]);
  function deleteTicked(): void {
    queue.add(table, { kind: 'delete', rowIds: [...ticked] });
    tick([]);
  }

  async function addFilter(form: FormData): Promise<void> {
    const added = readConditions(form);
    // A value that does not fit its column is refused here, where it can be corrected.
    await get(`/tables/${table.id}/rows?limit=1&${asSearch({ sort: undefined, filter: added })}`);
    arrange({ filter: [...filter, ...added] });
  }
  const filtering = (
    <FormDialog title={t('Show only some rows', '只显示部分行')} action={t('Filter', '筛选')} onSubmit={addFilter}>
      <ConditionFields columns={table.columns.map(({ name }) => name)} />
    </FormDialog>
  );
  const problems = useProfile(table).data?.problems.filter(({ severity }) => severity !== 'low').length ?? 0;

  return (
    <>
      <div className="space-y-2 border-b px-2 py-1.5 sm:px-4">
        <div className="flex flex-wrap items-center gap-1">
          <Button look="quiet" onClick={() => openDialog(filtering)}>
            <ListFilter /> {t('Filter', '筛选')}
          </Button>
          {filter.map((condition, index) => (
            <Button
              key={index}
              title={t('Remove this filter', '移除这个筛选')}
              onClick={() => arrange({ filter: filter.toSpliced(index, 1) })}
            >
              <span className="max-w-56 truncate">{conditionText(condition)}</span> <X />
            </Button>
          ))}
          <span role="status" className="px-1 text-soft empty:hidden">
            {isCounted && t(`${count(rowCount, 'row')} found`, `找到 ${count(rowCount, 'row')}`)}
          </span>
          {isEditable && (
            <Button look="quiet" onClick={() => openDialog(<NewRow table={table} />)}>
              <Plus /> {t('Add a row', '添加一行')}
            </Button>
          )}
          {ticked.size > 0 && (
            <Button look="danger" onClick={deleteTicked}>
              <Trash2 /> {t('Delete', '删除')} {count(ticked.size, 'row')}
            </Button>
          )}
          {problems > 0 && (
            <Link
              href={`/tables/${table.id}/profile`}
              className="ml-auto rounded-md bg-warn-wash px-2 py-1.5 text-warn"
            >
              {t(
                `${count(problems, 'problem')} could change an answer. `,
                `有 ${count(problems, 'problem')}可能影响回答。`,
              )}
              <span className="link">{t('See what is wrong', '看看哪里有问题')}</span>
            </Link>
          )}
        </div>
      </div>
      <Loaded query={sample}>
        {({ rows, next }) => (
          <Grid
            key={filterKey}
            {...{ table, arrangement, rowCount }}
            widths={columnWidths(table.columns, rows)}
            rowsInWindow={next ? rows.length : WINDOW_ROWS}
            onSort={(sort) => arrange({ sort })}
            ticks={isEditable ? { ticked, toggle } : undefined}
          />
        )}
      </Loaded>
    </>
  );
}
