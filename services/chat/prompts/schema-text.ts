import { shorten } from '../../../shared/contracts/text.ts';
import type { BriefedColumn, BriefedTable, Briefing } from '../../../shared/contracts/turns.ts';
import { estimateTokens } from './tokens.ts';

/** Users' text goes in as a JSON string, in which it can neither start a line nor close a tag. */
export function quoted(text: string, maxLength = 60): string {
  return JSON.stringify(shorten(text, maxLength)).replaceAll('<', '\\u003c');
}

function columnLine({ name, header, type, description, unit, facts }: BriefedColumn): string {
  const samples = facts?.samples.map((sample) => quoted(sample)).join(', ');
  const notes = [
    header !== null && header.trim().toLowerCase().replaceAll(' ', '_') !== name && `header ${quoted(header)}`,
    description && quoted(description, 300),
    unit && `in ${unit}`,
    facts?.range && `${facts.range.min} to ${facts.range.max}`,
    samples && `${facts?.samples.length === facts?.distinct ? 'values' : 'e.g.'} ${samples}`,
    facts && facts.nulls > 0 && 'has NULLs',
  ].filter(Boolean);
  return `  ${name} ${type}${notes.length > 0 ? `: ${notes.join('; ')}` : ''}`;
}

function heading({ name, rowCount, description }: BriefedTable): string {
  return `table ${name} (${rowCount} rows)${description ? `: ${quoted(description, 600)}` : ''}`;
}

function inFull(table: BriefedTable): string {
  return [
    heading(table),
    ...table.columns.map(columnLine),
    ...table.problems.map((problem) => `  warning: ${problem}`),
  ].join('\n');
}

/** Words, and pairs of Chinese characters, since Chinese has no spaces to split on. */
export function termsOf(text: string): Set<string> {
  const lower = text.toLowerCase();
  const words = (lower.match(/[\p{Script=Latin}\d]{2,}/gu) ?? []).map((word) => word.replace(/(?<=..)s$/, ''));
  return new Set([...words, ...[...lower.matchAll(/(?=(\p{Script=Han}{2}))/gu)].map(([, pair]) => pair as string)]);
}

export function overlap(wanted: ReadonlySet<string>, text: string): number {
  return [...termsOf(text)].filter((term) => wanted.has(term)).length;
}

/** Names and types only. Of a table that is too wide even for that, the columns that the question mentions come first. */
function inBrief(table: BriefedTable, wanted: ReadonlySet<string>, tokens: number): string {
  const columns = table.columns.toSorted((a, b) => overlap(wanted, columnLine(b)) - overlap(wanted, columnLine(a)));
  let left = tokens;
  const shown = columns
    .map(({ name, type }) => `${name} ${type}`)
    .filter((text) => {
      left -= estimateTokens(text) + 1;
      return left > 0;
    });
  const rest = shown.length < columns.length ? `, and ${columns.length - shown.length} more` : '';
  return `${heading(table)}\n  ${shown.join(', ')}${rest}`;
}

/** The whole schema if it fits in `tokens`. Otherwise the tables that `question` touches are told in most detail. */
export function schemaText(briefing: Briefing, question: string, tokens: number): { text: string; isWhole: boolean } {
  const { description, tables, relationships } = briefing;
  if (tables.length === 0) return { text: 'There are no tables yet.', isWhole: true };
  const joins = relationships.map(({ from, to }) => `join: ${from.table}.${from.column} = ${to.table}.${to.column}`);
  const about = description ? [`about: ${quoted(description, 1000)}`] : [];
  const whole = [...about, ...tables.map(inFull), ...joins].join('\n');
  if (estimateTokens(whole) <= tokens) return { text: whole, isWhole: true };

  const wanted = termsOf(question);
  const ranked = tables
    .map((table) => ({ table, score: 3 * overlap(wanted, table.name) + overlap(wanted, inFull(table)) }))
    .sort((a, b) => b.score - a.score);
  const lines = [...about];
  const shown = new Set<string>();
  let left = 0.8 * tokens;
  for (const { table } of ranked) {
    const full = inFull(table);
    const text = estimateTokens(full) <= left / 2 ? full : inBrief(table, wanted, left / 2);
    if (shown.size > 0 && (left < 100 || estimateTokens(text) > left)) break;
    lines.push(text);
    shown.add(table.name);
    left -= estimateTokens(text);
  }
  lines.push(
    ...joins.filter(
      (_, index) =>
        shown.has(relationships[index]?.from.table ?? '') && shown.has(relationships[index]?.to.table ?? ''),
    ),
  );
  const others = tables.map(({ name }) => name).filter((name) => !shown.has(name));
  lines.push('Not every detail fits here. For more, call getSchema with a table or column name as its focus.');
  if (others.length > 0) lines.push(shorten(`other tables: ${others.join(', ')}`, Math.floor(0.4 * tokens)));
  return { text: lines.join('\n'), isWhole: false };
}
