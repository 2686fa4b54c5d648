/** Lower case. Missing in any column, unless it also holds the marker's opposite. */
export const CERTAIN_MARKERS: readonly string[] = [
  ...['n/a', '#n/a', 'n.a.', 'null', '(null)', 'nan', '\\n', '(blank)', '-', '--', '---', '–', '—', '——'],
  ...['#div/0!', '#value!', '#ref!', '#name?', '#num!', '#null!', '无', '暂无', '暂缺'],
];

/** Missing among numbers, dates or booleans, but real in text: NA is Namibia, or North America. */
export const DOUBTFUL_MARKERS: readonly string[] = [
  ...['na', 'none', 'nil', 'missing', 'unknown', '?', '/', '.', '..', '...', '…', ':', '空', '未知'],
];

const KIND_BY_MARKER = new Map<string, MarkerKind>([
  ...CERTAIN_MARKERS.map((marker) => [marker, 'certain'] as const),
  ...DOUBTFUL_MARKERS.map((marker) => [marker, 'doubtful'] as const),
]);
const LONGEST = Math.max(...[...KIND_BY_MARKER.keys()].map((marker) => marker.length));

export type MarkerKind = 'certain' | 'doubtful';

/** In a column of signs or of 有 and 无, these are answers. */
export const MARKER_BY_OPPOSITE = new Map([
  ['+', '-'],
  ['有', '无'],
]);

/** Markers match in any letter case, but spelled like a name, Nan is a person or a province of Thailand. */
export function markerKey(text: string): string {
  return text === 'Nan' ? text : text.toLowerCase();
}

const mayBeMarker = startsLike([...KIND_BY_MARKER.keys()]);

/** A cheap first test: changing a text's case takes longer than all else that is done to most cells. */
export function startsLike(markers: readonly string[]): (text: string) => boolean {
  const firsts = new Set(
    markers.flatMap((marker) => [marker.toLowerCase().charCodeAt(0), marker.toUpperCase().charCodeAt(0)]),
  );
  return (text) => firsts.has(text.charCodeAt(0));
}

export function markerKind(text: string): MarkerKind | undefined {
  return text.length > LONGEST || !mayBeMarker(text) ? undefined : KIND_BY_MARKER.get(markerKey(text));
}
