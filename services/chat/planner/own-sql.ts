import type { ResultPreview } from '../../../shared/contracts/result-previews.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import { ofKind } from '../clues/clue.ts';
import { notesFor } from '../prompts/notes.ts';
import { quoted } from '../prompts/quoting.ts';
import type { Provider } from '../providers/provider.ts';
import type { ToolContext } from '../tools/tool.ts';
import type { Turn } from '../turn.ts';
import { mended, runOwnCall } from '../turn.ts';
import type { Question } from './question.ts';
import type { SmallModel } from './small-model.ts';

const TRIES = 3;
const MAX_TABLES = 6;

/** The tables that the clues touch, and those between them, spelled as a model knows them best. */
function definitions(question: Question): string[] {
  const { map, clues, names } = question;
  const said = [
    ...names.flatMap((name) => question.meant(name).slice(0, 1)),
    ...ofKind(clues, 'value').flatMap(({ values }) => values.slice(0, 1)),
  ].map(({ table }) => table);
  const wanted = new Set(
    said.flatMap((table) => [table, ...(map.way(said[0] ?? table, table) ?? []).map((step) => step.table)]),
  );
  return map.briefing.tables
    .filter(({ name }) => wanted.has(name))
    .slice(0, MAX_TABLES)
    .map(({ name, columns }) =>
      shorten(`CREATE TABLE ${name} (${columns.map((one) => `${one.name} ${one.type}`).join(', ')});`, 600),
    );
}

/** For a question that no plan can say. Resolves to the last result that the model's own SQL gave, if any did. */
export async function runOwnSql(
  turn: Turn,
  provider: Provider,
  model: SmallModel,
  question: Question,
  context: ToolContext,
  earlier?: string,
): Promise<ResultPreview | undefined> {
  const { id, policy, promptTokens } = provider;
  const notes = [
    ...definitions(question),
    ...notesFor(turn.briefing, question.text, question.clues, promptTokens),
    ...(earlier ? [`It follows up on ${quoted(earlier, 500)}`] : []),
  ];
  const tries: string[] = [];
  while (tries.length < 2 * TRIES) {
    const sql = await model.sql(question.text, notes, tries);
    if (!sql || tries.includes(`${sql};`)) break;
    const first = await runOwnCall(turn, { provider: id, name: 'runSql', input: { sql } }, context);
    const { kind, output } = await mended(turn, first, { provider: id, mends: policy.mends }, context);
    const fault =
      kind === 'failure' ? output.error.message : kind === 'rows' && tries.length === 0 && output.doubts?.join(' ');
    if (!fault) break;
    tries.push(`${sql};`, `${fault} Write it again.`);
  }
  return context.results.at(-1);
}
