import type { ReactNode } from 'react';
import { Tooltip } from 'recharts';
import { COLON } from '../language/language.ts';
import { shownCell } from '../ui/shown.ts';
import { STILL } from './axes.ts';
import type { Drawing, Point } from './drawing.ts';

/** `linesOf` gives a heading and the lines under it, from the cells themselves and not from their floats. */
export function tooltip<Datum>(linesOf: (datum: Datum) => string[]): ReactNode {
  return (
    <Tooltip
      {...STILL}
      filterNull={false}
      cursor={{ fill: 'var(--color-line)', fillOpacity: 0.4, stroke: 'var(--color-line)' }}
      content={({ payload: [first] }) =>
        first && (
          <div className="max-w-64 rounded-lg border bg-page px-3 py-2 text-xs break-words shadow-sm">
            {linesOf(first.payload).map((line, place) => (
              <p key={place} className="first:font-medium">
                {line}
              </p>
            ))}
          </div>
        )
      }
    />
  );
}

export const figureLines = ({ series }: Drawing, { cells }: Point): string[] =>
  series.map(({ label, format }, place) => `${label}${COLON}${shownCell(cells[place], format) ?? '–'}`);
