import type { ReactNode } from 'react';

const KEYWORDS =
  `select distinct from where group order by having limit offset join left right inner full cross outer on
  using as and or not in is null like ilike between case when then else end with union all intersect except over
  partition filter asc desc nulls first last interval exists true false`.replace(/\s+/g, '|');
const TOKEN = new RegExp(`('[^']*'|"[^"]*"|\\b(?:\\d+(?:\\.\\d+)?|${KEYWORDS})\\b)`, 'i');

function colourOf(token: string): string {
  if (token.startsWith('"')) return '';
  return /^['\d]/.test(token) ? 'text-warn' : 'font-medium text-accent';
}

/** Coloured by a pattern, so that reading an answer does not load the editor. */
export function SqlText({ sql }: { sql: string }): ReactNode {
  return (
    <pre className="min-w-0 flex-1 font-mono text-xs leading-5 break-words whitespace-pre-wrap">
      {sql.split(TOKEN).map((part, index) => (
        <span key={index} className={index % 2 === 1 ? colourOf(part) : undefined}>
          {part}
        </span>
      ))}
    </pre>
  );
}
