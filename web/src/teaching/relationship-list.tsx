import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Relationship, Source } from '../../../shared/contracts/sources.ts';
import { useAction } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { FormDialog, openDialog } from '../ui/dialog.tsx';
import { Failure } from '../ui/feedback.tsx';
import { SelectField } from '../ui/fields.tsx';
import { List, ListItem, Section } from '../ui/page.tsx';

const STATUS_NAMES: Record<Relationship['status'], string> = {
  likely: t('Likely, judging by the values', '根据数据推测'),
  confirmed: t('Confirmed', '已确认'),
};

const nameOf = ({ table, column }: Relationship['from']): string => `${table}.${column}`;

export function RelationshipList({ source: { id, kind, tables, relationships } }: { source: Source }): ReactNode {
  const path = `/sources/${id}/relationships`;
  const [add, choose] = [useAction(`/sources/${id}`), useAction(`/sources/${id}`)];
  const isOwn = kind === 'upload';
  const adding = t('Add a relationship', '添加关联');

  function askForColumns(): void {
    const ends = tables.flatMap(({ name, columns }) => columns.map((column) => ({ table: name, column: column.name })));
    const options = ends.map((end, index) => [String(index), nameOf(end)] as const);
    const submit = (form: FormData): Promise<unknown> => {
      const [from, to] = ['from', 'to'].map((name) => ends[Number(form.get(name))]);
      return add.mutateAsync(['PUT', path, { from, to, status: 'confirmed' }]);
    };
    openDialog(
      <FormDialog title={adding} action={t('Save', '保存')} onSubmit={submit}>
        <SelectField label={t('This column', '这一列')} name="from" options={options} />
        <SelectField label={t('Refers to', '对应到')} name="to" options={options} />
      </FormDialog>,
    );
  }
  return (
    <Section
      title={t('Relationships', '表间关联')}
      hint={t('How the tables are joined.', '各张表之间如何连接。')}
      actions={
        isOwn &&
        tables.length > 1 && (
          <Button onClick={askForColumns}>
            <Plus /> {adding}
          </Button>
        )
      }
    >
      <Failure error={choose.error} />
      <List
        empty={t(
          'None found. They show up when two tables share an identifier.',
          '暂未发现。两张表有共同的编号列时会显示在这里。',
        )}
      >
        {relationships.map(({ from, to, status }, index) => (
          <ListItem key={index} title={`${nameOf(from)} → ${nameOf(to)}`} detail={STATUS_NAMES[status]}>
            {isOwn && status === 'likely' && (
              <Button onClick={() => choose.mutate(['PUT', path, { from, to, status: 'confirmed' }])}>
                {t('Confirm', '确认')}
              </Button>
            )}
            {isOwn && (
              <IconButton
                label={t('Remove', '移除')}
                icon={X}
                onClick={() => choose.mutate(['PUT', path, { from, to, status: 'dismissed' }])}
              />
            )}
          </ListItem>
        ))}
      </List>
    </Section>
  );
}
