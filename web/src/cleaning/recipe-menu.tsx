import { useMutation } from '@tanstack/react-query';
import { BookOpen, Save } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Recipe, Step } from '../../../shared/contracts/recipes.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { get } from '../api/http.ts';
import { useApi, useRecipes } from '../api/queries.ts';
import { t } from '../language/language.ts';
import { Failure } from '../ui/feedback.tsx';
import { Menu } from '../ui/menu.tsx';
import { askForName } from '../ui/prompts.tsx';
import { saveRecipe } from './saved-recipes.tsx';

/** `steps` are those of the open preview. With none, what has been applied to the table is saved. */
export function RecipeMenu({
  table,
  steps,
  onPreview,
}: {
  table: Table;
  steps: Step[];
  onPreview(steps: Step[]): void;
}): ReactNode {
  const recipes = useRecipes().data?.recipes ?? [];
  const applied = useApi<Recipe>(`/tables/${table.id}/recipe`, table.revision).data?.steps ?? [];
  const use = useMutation({ mutationFn: async (id: string) => onPreview((await get<Recipe>(`/recipes/${id}`)).steps) });
  const saved = steps.length > 0 ? steps : applied;
  const label =
    steps.length > 0 ? t('Save these steps', '保存这些步骤') : t('Save the applied steps', '保存已应用的步骤');
  const items = [
    ...recipes.map(({ id, name }) => ({ label: name, icon: BookOpen, run: () => use.mutate(id) })),
    saved.length > 0 && {
      label,
      icon: Save,
      run: () => askForName(label, table.name, (name) => saveRecipe({ version: 1, name, steps: saved })),
    },
  ];
  return (
    <>
      {items.some(Boolean) && <Menu label={t('Recipes', '清洗方案')} icon={BookOpen} showsLabel items={items} />}
      <Failure error={use.error} />
    </>
  );
}
