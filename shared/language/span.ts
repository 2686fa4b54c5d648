/** A stretch of a text. */
export interface Span {
  at: number;
  end: number;
}

export const overlaps = (a: Span, b: Span): boolean => a.at < b.end && b.at < a.end;
