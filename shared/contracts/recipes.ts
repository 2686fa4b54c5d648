import { z } from 'zod';
import { conditionSchema } from './conditions.ts';
import { fault } from './input.ts';
import { columnTypeSchema } from './tables.ts';
import { nameSchema, storableText } from './text.ts';

export const decimalMarkSchema = z.enum(['.', ',']);
export type DecimalMark = z.infer<typeof decimalMarkSchema>;

export const dateOrderSchema = z.enum(['dmy', 'mdy', 'ymd']);
export type DateOrder = z.infer<typeof dateOrderSchema>;

const columnNames = z.array(storableText).min(1).max(1000);
const anyStep = z.strictObject({ enabled: z.boolean().default(true) });
const columnStep = anyStep.extend({ column: storableText });
const cellStep = anyStep.extend({ columns: columnNames });
/** A value that could be read in two ways is always kept, whatever `unreadable` says. */
const conversionStep = cellStep.extend({ unreadable: z.enum(['keep', 'null']).default('keep') });

export const stepSchema = z.discriminatedUnion('kind', [
  cellStep.extend({ kind: z.literal('trim') }),
  cellStep.extend({ kind: z.literal('halfWidth') }),
  cellStep.extend({ kind: z.literal('letterCase'), to: z.enum(['lower', 'upper', 'title']) }),
  cellStep.extend({ kind: z.literal('nullMarkers'), markers: z.array(storableText).min(1).max(100) }),
  conversionStep.extend({ kind: z.literal('numbers'), decimalMark: decimalMarkSchema.optional() }),
  conversionStep.extend({
    kind: z.literal('dates'),
    order: dateOrderSchema.optional(),
    form: z.enum(['yyyymmdd', 'excelSerial']).optional(),
  }),
  conversionStep.extend({ kind: z.literal('booleans') }),
  conversionStep.extend({ kind: z.literal('setType'), type: columnTypeSchema }),
  cellStep.extend({
    kind: z.literal('fillMissing'),
    with: z.enum(['value', 'mean', 'median', 'mode', 'previous']),
    value: storableText.max(1000).optional(),
  }),
  cellStep.extend({ kind: z.literal('dropMissing') }),
  anyStep.extend({ kind: z.literal('dropTotals') }),
  anyStep.extend({
    kind: z.literal('dropDuplicates'),
    columns: columnNames.optional(),
    keep: z.enum(['first', 'last']).default('first'),
  }),
  anyStep.extend({ kind: z.literal('dropRows'), where: z.array(conditionSchema).min(1).max(20) }),
  columnStep.extend({
    kind: z.literal('mapValues'),
    mapping: z.array(z.object({ from: storableText, to: storableText.max(1000).nullable() })).max(10_000),
  }),
  cellStep.extend({
    kind: z.literal('replace'),
    find: storableText.min(1).max(1000),
    with: storableText.max(1000),
    matchCase: z.boolean().default(true),
    wholeCell: z.boolean().default(false),
  }),
  columnStep.extend({ kind: z.literal('rename'), to: nameSchema }),
  cellStep.extend({ kind: z.literal('dropColumns') }),
  columnStep.extend({
    kind: z.literal('split'),
    separator: storableText.min(1).max(100),
    into: z.array(nameSchema).min(2).max(20),
  }),
  cellStep.extend({ kind: z.literal('unpivot'), nameColumn: nameSchema, valueColumn: nameSchema }),
  cellStep.extend({
    kind: z.literal('pivot'),
    nameColumn: storableText,
    valueColumn: storableText,
    combine: z.enum(['sum', 'count', 'min', 'max', 'only']).default('sum'),
  }),
  anyStep.extend({ kind: z.literal('formula'), name: nameSchema, formula: storableText.min(1).max(2000) }),
  columnStep.extend({
    kind: z.literal('extract'),
    into: nameSchema,
    take: z.enum(['before', 'after', 'afterLast', 'between', 'number', 'digits']),
    mark: storableText.max(100).default(''),
    end: storableText.max(100).default(''),
  }),
  anyStep.extend({ kind: z.literal('origin'), name: nameSchema, of: z.enum(['file', 'sheet']).default('file') }),
]);
export type Step = z.infer<typeof stepSchema>;
export type StepOf<Kind extends Step['kind']> = Extract<Step, { kind: Kind }>;

export const recipeSchema = z.object({
  version: z.literal(1).default(1),
  steps: z
    .array(stepSchema)
    .max(3000)
    .refine((steps) => JSON.stringify(steps).length < 500_000, fault('input.longRecipe')),
});
export type Recipe = z.infer<typeof recipeSchema>;

export const namedRecipeSchema = recipeSchema.extend({ name: nameSchema });
export type NamedRecipe = z.infer<typeof namedRecipeSchema>;

export const recipeListSchema = z.object({ recipes: z.array(z.object({ id: z.uuid(), name: z.string() })) });
export type RecipeList = z.infer<typeof recipeListSchema>;

export const presetSchema = z.enum(['conservative', 'standard', 'aggressive']);
export type Preset = z.infer<typeof presetSchema>;
