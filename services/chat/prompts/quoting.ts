import { shorten } from '../../../shared/contracts/text.ts';

/** Users' text goes in as a JSON string, in which it can neither start a line nor close a tag. */
export function quoted(text: string, maxLength = 60): string {
  return JSON.stringify(shorten(text, maxLength)).replaceAll('<', '\\u003c');
}

/** The same in single quotes, since a model copies a value into SQL as it sees it. */
export function literal(value: string): string {
  return `'${quoted(value).slice(1, -1).replaceAll("'", "''")}'`;
}
