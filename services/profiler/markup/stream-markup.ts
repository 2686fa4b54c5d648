import { Parser } from 'htmlparser2';
import { makeStorable } from '../../../shared/contracts/text.ts';
import { type Attributes, localName } from '../workbook/archive.ts';
import { damaged, MAX_TEXT_RUN, tooMuchText } from '../workbook/faults.ts';

/** A page may leave tags open by the hundred. */
const MAX_DEPTH = 2000;

export type TextSource = () => AsyncIterable<{ text: string; progress: number }>;

/** Names come without their namespace prefix. `at` counts characters from the start of the whole text. */
export interface MarkupVisitor {
  open(name: string, attributes: Attributes, at: number): void;
  text?(text: string): void;
  close?(name: string, at: number): void;
}

/** A stretch of the text that is one whole element. */
export interface Stretch {
  start: number;
  end: number;
}

/** Pauses after each chunk. It forgives what old exporters get wrong, such as a bare &, but not XML that stops short. */
export async function* streamMarkup(
  source: TextSource,
  language: 'html' | 'xml',
  visitor: MarkupVisitor,
  { start, end }: Stretch = { start: 0, end: Number.POSITIVE_INFINITY },
): AsyncGenerator<number> {
  let [depth, sinceTag, read] = [0, 0, 0];
  const parser: Parser = new Parser(
    {
      onopentag(name, written) {
        sinceTag = 0;
        if (++depth > MAX_DEPTH) throw damaged();
        const attributes: Attributes = {};
        // The first of a name stands: LibreOffice repeats value-type under a prefix of its own.
        for (const key in written) attributes[localName(key)] ??= written[key];
        visitor.open(localName(name), attributes, start + parser.startIndex);
      },
      ontext: (text) => visitor.text?.(makeStorable(text)),
      onclosetag(name) {
        depth--;
        visitor.close?.(localName(name), start + parser.endIndex + 1);
      },
    },
    { xmlMode: language === 'xml' },
  );
  for await (const { text, progress } of source()) {
    const part = text.slice(Math.max(0, start - read), end - read);
    read += text.length;
    sinceTag += part.length;
    if (sinceTag > MAX_TEXT_RUN) throw tooMuchText();
    if (part !== '') parser.write(part);
    if (read >= end) break;
    yield progress;
  }
  if (language === 'xml' && depth > 0) throw damaged();
  parser.end();
}

export async function visitMarkup(source: TextSource, visitor: MarkupVisitor): Promise<void> {
  for await (const _progress of streamMarkup(source, 'xml', visitor));
}

/** A count that an attribute gives, such as how many columns a cell spans. */
export function countIn(attribute: string | undefined, otherwise = 1): number {
  const count = Number.parseInt(attribute ?? '', 10);
  return count > 0 ? count : otherwise;
}
