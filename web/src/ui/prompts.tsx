import { Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { queryClient, send } from '../api/http.ts';
import { t } from '../language/language.ts';
import { FormDialog, openDialog } from './dialog.tsx';
import { TextField } from './fields.tsx';
import type { MenuItem } from './menu.tsx';

export function askForName(title: string, name: string, save: (name: string) => Promise<unknown>): void {
  openDialog(
    <FormDialog title={title} action={t('Save', '保存')} onSubmit={(form) => save(String(form.get('name')))}>
      <TextField label={t('Name', '名称')} name="name" defaultValue={name} required maxLength={200} />
    </FormDialog>,
  );
}

export function renameItem(name: string, save: (name: string) => Promise<unknown>): MenuItem {
  const label = t('Rename', '重命名');
  return { label, icon: Pencil, run: () => askForName(label, name, save) };
}

/** Back would show them as they were, with what has just been deleted. */
const forgetOtherPages = (): void => queryClient.removeQueries({ type: 'inactive' });

/** `also` says what goes with it. */
export function deleteItem(name: string, path: string, onDeleted: () => unknown, also: ReactNode = ''): MenuItem {
  const label = t('Delete', '删除');
  const dialog = (
    <FormDialog
      title={t(`Delete “${name}”?`, `删除“${name}”？`)}
      action={label}
      look="danger"
      onSubmit={() => send('DELETE', path).then(onDeleted).then(forgetOtherPages)}
    >
      <div className="space-y-3 text-soft">
        {also} <p>{t('This cannot be undone.', '删除后无法恢复。')}</p>
      </div>
    </FormDialog>
  );
  return { label, icon: Trash2, run: () => openDialog(dialog) };
}
