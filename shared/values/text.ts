const STRAY_WHITESPACE = /^[ \n\r]|[ \n\r]$|[ \r]{2}|[^\S \n\r]|\u200b/;
const FORMULA_GUARD = /^="([^"]*)"$/;
const BACKTICK_GUARD = /^`([\w.:/% -]+)$/;
export const GUARD_STARTS = '=`';
const GUARDED = /^ *(?:="\d+"|[`\t]\d+|\d+ *\t)\s*$/;

/** Line breaks inside a cell are content, so they stay. */
function trimAndCollapse(text: string): string {
  if (!STRAY_WHITESPACE.test(text)) return text;
  return text
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[^\S\n\r]+/g, ' ')
    .trim();
}

/** Exports wrap identifiers so that a spreadsheet does not turn them into numbers. */
export function isGuarded(text: string): boolean {
  return GUARDED.test(text);
}

export function tidyWhitespace(text: string): string {
  const trimmed = trimAndCollapse(text);
  const first = trimmed[0];
  if (first !== '=' && first !== '`') return trimmed;
  const inner = (first === '=' ? FORMULA_GUARD : BACKTICK_GUARD).exec(trimmed)?.[1];
  return inner === undefined ? trimmed : tidyWhitespace(inner);
}

const FULL_WIDTH = /[\uff01-\uff5e\uffe0\uffe1\uffe5]/g;
const HAS_FULL_WIDTH = new RegExp(FULL_WIDTH.source);
const PROSE_PUNCTUATION = '！（），：；？～';

/** Brackets and commas are only narrowed in text without Chinese, where they cannot be its punctuation. */
export function toHalfWidth(text: string): string {
  if (!HAS_FULL_WIDTH.test(text)) return text;
  const isProse = /\p{Script=Han}/u.test(text.replace(/[万亿元年月日]/g, ''));
  return text.replace(FULL_WIDTH, (char) =>
    isProse && PROSE_PUNCTUATION.includes(char) ? char : char.normalize('NFKC'),
  );
}

/** V8 keeps a whole chunk of input alive for as long as any slice of it is held. */
export function detach(text: string): string {
  return text.length < 13 ? text : Buffer.from(text).toString();
}

export function titleCase(text: string): string {
  return text.toLowerCase().replace(/(?<![\p{L}\p{M}\p{N}'’])\p{L}/gu, (letter) => letter.toUpperCase());
}
