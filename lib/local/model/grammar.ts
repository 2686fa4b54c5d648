import type { CompletionRequest, ValueSchema } from './completion-request.ts';
import { CALL_END, CALL_MIDDLE, CALL_START } from './transcript.ts';

const SHORT_TEXT = 200;

/** GBNF escapes a literal as JSON does. */
const literal = (text: string): string => JSON.stringify(text);

/** Only required properties, and no free whitespace, in which a small model can get lost. */
function valueRule(schema: ValueSchema): string {
  if (schema.enum) return `(${schema.enum.map((value) => literal(JSON.stringify(value))).join(' | ')})`;
  if (schema.type === 'array') {
    const item = valueRule(schema.items ?? {});
    const more = Math.max(1, schema.minItems ?? 1) - 1;
    const most = (schema.maxItems ?? 8) - 1;
    return `"[" ${item} ${most > 0 ? `(", " ${item}){${more},${most}} ` : ''}"]"`;
  }
  if (schema.type === 'object') {
    const members = (schema.required ?? []).map(
      (name) => `${literal(`"${name}":`)} " "? ${valueRule(schema.properties?.[name] ?? {})}`,
    );
    return `"{" ${members.join(' "," " "? ')} "}"`;
  }
  const firstWords = /^\^\(([\w|]+)\) $/.exec(schema.pattern ?? '')?.[1]?.split('|');
  const start = firstWords ? `(${firstWords.map((word) => literal(`${word} `)).join(' | ')}) ` : '';
  return `"\\"" ${start}char${(schema.maxLength ?? Number.POSITIVE_INFINITY) <= SHORT_TEXT ? `{1,${schema.maxLength}}` : '+'} "\\""`;
}

/** A reply is either one well-formed call of a tool that can be called, or an answer that cannot be mistaken for one. */
export function replyGrammar({ tools, tool_choice }: CompletionRequest): string {
  const calls = tools
    .filter(({ parameters }) => !parameters.not)
    .map(({ name, parameters }) => `${literal(name + CALL_MIDDLE)} ${valueRule(parameters)}`);
  const root = { auto: 'call | answer', required: 'call', none: 'answer' }[tool_choice];
  return [
    `root ::= ${root}`,
    `call ::= ${literal(CALL_START)} (${calls.join(' | ')}) ${literal(CALL_END)}`,
    String.raw`answer ::= [^<{ \t\r\n] ([^<] | "<" [^t/])*`,
    String.raw`char ::= [^"\\\x00-\x1f] | "\\" ["\\nt]`,
  ].join('\n');
}
