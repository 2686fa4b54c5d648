import { z } from 'zod';
import { chartSpecSchema } from './charts.ts';
import { storableText } from './text.ts';

const description = storableText.trim().max(2000);

/** An empty text removes a description. What is left out stays as it is. */
export const descriptionsSchema = z.object({
  description: description.optional(),
  columns: z.record(z.string(), description).default({}),
});
export type Descriptions = z.infer<typeof descriptionsSchema>;

export const glossarySchema = z.object({
  glossary: z
    .array(z.object({ term: storableText.trim().min(1).max(100), meaning: storableText.trim().min(1).max(500) }))
    .max(200),
});
export type Glossary = z.infer<typeof glossarySchema>['glossary'];

export const newVerifiedQuestionSchema = z.object({
  question: storableText.trim().min(1).max(500),
  sql: storableText.max(4000),
  chart: chartSpecSchema.nullable().default(null),
});
export type NewVerifiedQuestion = z.infer<typeof newVerifiedQuestionSchema>;

export const verifiedQuestionSchema = newVerifiedQuestionSchema.extend({ id: z.uuid() });
export type VerifiedQuestion = z.infer<typeof verifiedQuestionSchema>;
