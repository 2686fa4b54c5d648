import type { Column, RowPage } from '../../../shared/contracts/tables.ts';

const [NARROWEST, WIDEST, PADDING, BADGE] = [96, 320, 28, 76];

/** Close enough, with no layout: a Chinese character is nearly twice as wide as a letter. */
function textWidth(text: string): number {
  const start = text.slice(0, 50);
  return 7.6 * start.length + 6 * (start.match(/[\u2e80-\uffef]/g)?.length ?? 0);
}

export function columnWidths(columns: Column[], sample: RowPage['rows']): number[] {
  return columns.map(({ name, header }, index) => {
    const widest = Math.max(
      textWidth(header ?? name) + BADGE,
      ...sample.map(({ cells }) => textWidth(cells[index] ?? '')),
    );
    return Math.round(Math.min(WIDEST, Math.max(NARROWEST, widest + PADDING)));
  });
}
