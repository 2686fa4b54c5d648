import type { ReactNode } from 'react';
import type { Table } from '../../../shared/contracts/tables.ts';
import { get, post } from '../api/http.ts';
import { refreshTable } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { FormDialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/fields.tsx';

export function NewRow({ table }: { table: Table }): ReactNode {
  async function add(form: FormData): Promise<void> {
    const values = Object.fromEntries([...form].map(([name, value]) => [name, value || null]));
    // A new row overwrites nothing, so it goes on whatever the table is by now.
    const { revision } = await get<Table>(`/tables/${table.id}`);
    await post(`/tables/${table.id}/rows`, { revision, values }).finally(() => refreshTable(table));
  }
  return (
    <FormDialog title={t('Add a row at the end', '在末尾添加一行')} action={t('Add', '添加')} onSubmit={add}>
      <div className="grid grid-cols-2 gap-3">
        {table.columns.map(({ name, header }) => (
          <TextField key={name} label={header ?? name} name={name} />
        ))}
      </div>
    </FormDialog>
  );
}
