import type { ToolOutput } from '../../../shared/contracts/tools.ts';
import type { Said } from '../../../shared/contracts/words/say.ts';

/** A result as the model reads it. It has the English of each message, so the keys would only use up its prompt. */
export function resultText({ kind, output }: ToolOutput): string {
  const unkeyed = <Message extends Said>({ key, params, ...rest }: Message): object => rest;
  if (kind === 'failure') return JSON.stringify({ ...output, error: unkeyed(output.error) });
  if (kind !== 'rows') return JSON.stringify(output);
  // Its own SQL needs no telling back. A plan's reading says what the server made of it.
  const { reading, readings, isReadingComplete, plan, sql, headings, explanation, ...rest } = output;
  return JSON.stringify({
    ...rest,
    caveats: output.caveats.map(({ id, sourceId, ...caveat }) => unkeyed(caveat)),
    ...((sql || explanation) && { reading: readings?.en }),
    ...(explanation?.note && { note: explanation.note.message }),
  });
}
