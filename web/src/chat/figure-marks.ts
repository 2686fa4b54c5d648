import type { Figure } from '../../../shared/contracts/figures.ts';

interface HtmlNode {
  type: string;
  value?: string;
  tagName?: string;
  properties?: object;
  children?: HtmlNode[];
}

export type PlacedFigure = Figure & { at: number };

// Characters for private use carry a figure's number through Markdown, which keeps no places.
const SIGNS = /[\ue000-\ue002]/g;
const MARKED = /\ue000(\d+)\ue001(.*?)\ue002/s;

function placeOf(number: string, answer: string, from: number): number {
  const literal = number.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const whole = new RegExp(`(?<![\\dA-Za-z]|\\d[.,-])${literal}(?![\\d年月日]|[.,-]\\d)`, 'g');
  whole.lastIndex = from;
  return whole.exec(answer)?.index ?? -1;
}

/** An earlier release stored figures in their order, with no place. */
export function placedIn(answer: string, figures: readonly Figure[]): PlacedFigure[] {
  let from = 0;
  return figures.map((figure) => {
    const at = figure.at ?? placeOf(figure.text, answer, from);
    from = Math.max(from, at + figure.text.length);
    return { ...figure, at };
  });
}

/** `text` is the part of the answer that begins at `start`. */
export function withSigns(text: string, start: number, figures: readonly PlacedFigure[]): string {
  const plain = text.replace(SIGNS, '\ufffd');
  let [signed, from] = ['', 0];
  for (const [number, { at, text: written }] of figures.entries()) {
    if (at - start < from || !plain.startsWith(written, at - start)) continue;
    signed += `${plain.slice(from, at - start)}\ue000${number}\ue001${written}\ue002`;
    from = at - start + written.length;
  }
  return signed + plain.slice(from);
}

/** Turns the signs in a rendered tree into `data` elements, whose value is the figure's number. */
export function signsToElements(node: HtmlNode): void {
  node.children = node.children?.flatMap((child): HtmlNode[] => {
    if (child.value === undefined) {
      signsToElements(child);
      return [child];
    }
    return child.value.split(MARKED).flatMap((value, place, parts): HtmlNode[] => {
      const text = { type: 'text', value: value.replace(/\ue000\d+\ue001|\ue002/g, '') };
      if (place % 3 === 1) return [];
      return [
        place % 3 === 0
          ? text
          : { type: 'element', tagName: 'data', properties: { value: parts[place - 1] }, children: [text] },
      ];
    });
  });
}
