import { useMutation } from '@tanstack/react-query';
import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MarkReason } from '../../../shared/contracts/masks.ts';
import { isFound } from '../../../shared/contracts/masks.ts';
import type { Column, Table } from '../../../shared/contracts/tables.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import type { Role } from '../../../shared/contracts/workspaces.ts';
import { queryClient, send } from '../api/http.ts';
import { listed, t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { FormDialog, openDialog } from '../ui/dialog.tsx';
import { Failure, Notice } from '../ui/feedback.tsx';
import { CheckField } from '../ui/fields.tsx';
import type { MenuItem } from '../ui/menu.tsx';

const REASONS: Record<MarkReason, string> = {
  email: t('e-mail addresses', '邮箱地址'),
  phone: t('phone numbers', '电话号码'),
  nationalId: t('identity numbers', '证件号码'),
  card: t('card numbers', '银行卡号'),
  bank: t('bank accounts', '银行账号'),
  made: t('made from a masked column', '由已脱敏的列生成'),
  linked: t('joins a masked column', '与已脱敏的列关联'),
  chosen: '',
};

const titleOf = ({ header, name }: Column): string => header ?? name;
const labelOf = (column: Column): string => {
  const reason = REASONS[column.sensitiveReason ?? 'chosen'];
  return reason ? t(`${titleOf(column)} (${reason})`, `${titleOf(column)}（${reason}）`) : titleOf(column);
};
const listOf = (labels: string[]): string => shorten(listed(labels), 300);

const WHAT_MASKS_DO = t(
  'Models, MCP clients, links and viewers get pseudonyms in place of their values. Counts and joins still work.',
  '模型、MCP 客户端、分享链接和查看者只会看到代号，看不到真实内容；计数和关联不受影响。',
);

/** A mask may spread to other tables, and changes what their profiles and boards show. */
async function saveMarks(table: Table, sensitive: Record<string, boolean>): Promise<void> {
  await send('PATCH', `/tables/${table.id}`, { sensitive });
  await queryClient.invalidateQueries({
    predicate: ({ queryKey: [path] }) => /^\/(?:tables|sources)\/[^/]+$/.test(String(path)),
  });
}

export function marksItem(table: Table): MenuItem {
  return {
    label: t('Mask personal data', '个人信息脱敏'),
    icon: EyeOff,
    run: () => openDialog(<MarksDialog table={table} />),
  };
}

function MarksDialog({ table }: { table: Table }): ReactNode {
  // A column that was never marked is left undecided, so that what arrives in it later is still looked at.
  const save = (form: FormData): Promise<void> =>
    saveMarks(
      table,
      Object.fromEntries(
        table.columns.flatMap(({ name, sensitive = false, sensitiveReason }) => {
          const isTicked = form.getAll('masked').includes(name);
          return isTicked !== sensitive || isFound(sensitiveReason) ? [[name, isTicked]] : [];
        }),
      ),
    );
  return (
    <FormDialog
      title={t('Which columns are personal?', '哪些列属于个人信息？')}
      action={t('Save', '保存')}
      onSubmit={save}
    >
      <p className="text-soft">
        {WHAT_MASKS_DO}
        {t(
          ' Names and street addresses are not found by themselves, so tick those too.',
          '姓名和住址无法自动识别，请一并勾选。',
        )}
      </p>
      <div className="max-h-[45dvh] space-y-1.5 overflow-y-auto p-0.5">
        {table.columns.map((column) => (
          <CheckField
            key={column.name}
            label={labelOf(column)}
            name="masked"
            value={column.name}
            defaultChecked={column.sensitive}
          />
        ))}
      </div>
    </FormDialog>
  );
}

/** Asks an owner to confirm what was found, and tells a viewer why they see pseudonyms. */
export function MarksNotice({ table, role }: { table: Table; role: Role }): ReactNode {
  const masked = table.columns.filter(({ isMasked }) => isMasked);
  const found = table.columns.filter(({ sensitiveReason }) => isFound(sensitiveReason));
  const confirm = useMutation({
    mutationFn: () => saveMarks(table, Object.fromEntries(found.map(({ name }) => [name, true]))),
  });
  if (masked.length > 0) {
    const names = listOf(masked.map(titleOf));
    return (
      <Notice>
        {t(
          `Masked for viewers: ${names}. Equal values have equal pseudonyms.`,
          `以下列已对查看者脱敏：${names}。相同的内容对应相同的代号。`,
        )}
      </Notice>
    );
  }
  if (role !== 'owner' || found.length === 0) return null;
  return (
    <Notice>
      <p>
        <span className="text-ink">
          {t(
            `These look personal, and are masked: ${listOf(found.map(labelOf))}. `,
            `以下列像是个人信息，已经脱敏：${listOf(found.map(labelOf))}。`,
          )}
        </span>
        {WHAT_MASKS_DO}
      </p>
      <div className="flex gap-2 text-ink">
        <Button disabled={confirm.isPending} onClick={() => confirm.mutate()}>
          {t('That is right', '确认')}
        </Button>
        <Button onClick={marksItem(table).run}>{t('Choose the columns', '选择要脱敏的列')}</Button>
      </div>
      <Failure error={confirm.error} />
    </Notice>
  );
}
