import { Pencil, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Source } from '../../../shared/contracts/sources.ts';
import { useAction } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { FormDialog, openDialog } from '../ui/dialog.tsx';
import { Failure } from '../ui/feedback.tsx';
import { LongTextField, TextField } from '../ui/fields.tsx';
import { List, ListItem, Section } from '../ui/page.tsx';

export function GlossaryList({ source: { id, kind, glossary } }: { source: Source }): ReactNode {
  const path = `/sources/${id}/glossary`;
  const [save, remove] = [useAction(`/sources/${id}`), useAction(`/sources/${id}`)];
  const isOwn = kind === 'upload';
  const adding = t('Add a term', '添加术语');

  function edit(index: number): void {
    const entry = glossary[index];
    const submit = (form: FormData): Promise<unknown> => {
      const edited = { term: String(form.get('term')), meaning: String(form.get('meaning')) };
      return save.mutateAsync(['PUT', path, { glossary: glossary.toSpliced(index, 1, edited) }]);
    };
    openDialog(
      <FormDialog title={entry?.term ?? adding} action={t('Save', '保存')} onSubmit={submit}>
        <TextField label={t('Term', '术语')} name="term" defaultValue={entry?.term} required maxLength={100} />
        <LongTextField
          label={t('Meaning', '含义')}
          name="meaning"
          defaultValue={entry?.meaning}
          required
          maxLength={500}
        />
      </FormDialog>,
    );
  }
  return (
    <Section
      title={t('Glossary', '术语表')}
      hint={t('What the words of your business mean.', '你的业务用语各是什么意思。')}
      actions={
        isOwn && (
          <Button onClick={() => edit(glossary.length)}>
            <Plus /> {adding}
          </Button>
        )
      }
    >
      <Failure error={remove.error} />
      <List empty={t('For example: “revenue” leaves out cancelled orders.', '例如：“销售额”不含已取消的订单。')}>
        {glossary.map(({ term, meaning }, index) => (
          <ListItem key={index} title={term} detail={meaning}>
            {isOwn && (
              <>
                <IconButton label={t('Edit', '编辑')} icon={Pencil} onClick={() => edit(index)} />
                <IconButton
                  label={t('Remove', '移除')}
                  icon={X}
                  disabled={remove.isPending}
                  onClick={() => remove.mutate(['PUT', path, { glossary: glossary.toSpliced(index, 1) }])}
                />
              </>
            )}
          </ListItem>
        ))}
      </List>
    </Section>
  );
}
