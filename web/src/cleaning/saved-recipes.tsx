import { useMutation } from '@tanstack/react-query';
import { Download, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { type NamedRecipe, namedRecipeSchema } from '../../../shared/contracts/recipes.ts';
import { get, post } from '../api/http.ts';
import { refresh, useRecipes } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { Button } from '../ui/button.tsx';
import { Failure, Loaded } from '../ui/feedback.tsx';
import { chooseFiles, saveJson } from '../ui/files.ts';
import { Menu } from '../ui/menu.tsx';
import { List, ListItem, Section } from '../ui/page.tsx';
import { deleteItem } from '../ui/prompts.tsx';

export const saveRecipe = (recipe: NamedRecipe): Promise<void> =>
  post('/recipes', recipe).then(() => refresh('/recipes'));

async function exportRecipe(id: string): Promise<void> {
  const recipe = await get<NamedRecipe>(`/recipes/${id}`);
  saveJson(recipe.name, recipe);
}

async function importRecipe(file: File): Promise<void> {
  const recipe = await file
    .text()
    .then((text) => namedRecipeSchema.parse(JSON.parse(text)))
    .catch(() => {
      throw new Error(
        t(`${file.name} is not a recipe that Tablespeak exported.`, `${file.name} 不是 Tablespeak 导出的清洗方案。`),
      );
    });
  await saveRecipe(recipe);
}

export function SavedRecipes(): ReactNode {
  const transfer = useMutation({
    mutationFn: (what: File | string) => (what instanceof File ? importRecipe(what) : exportRecipe(what)),
  });
  const importing = (
    <Button onClick={() => chooseFiles('.json', ([file]) => transfer.mutate(file))}>
      <Upload /> {t('Import', '导入')}
    </Button>
  );
  return (
    <Section title={t('Saved recipes', '已保存的清洗方案')} actions={importing}>
      <Failure error={transfer.error} />
      <Loaded query={useRecipes()}>
        {({ recipes }) => (
          <List
            empty={t(
              'Save the steps of a cleaning, to use them on another table.',
              '保存一次清洗的步骤，就能用在别的表上。',
            )}
          >
            {recipes.map(({ id, name }) => (
              <ListItem key={id} title={name}>
                <Menu
                  label={t('More', '更多')}
                  items={[
                    { label: t('Export', '导出'), icon: Download, run: () => transfer.mutate(id) },
                    deleteItem(name, `/recipes/${id}`, () => refresh('/recipes')),
                  ]}
                />
              </ListItem>
            ))}
          </List>
        )}
      </Loaded>
    </Section>
  );
}
