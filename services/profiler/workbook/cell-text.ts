import { makeStorable } from '../../../shared/contracts/text.ts';
import { raised } from '../../../shared/values/footnotes.ts';
import { MARK } from '../sheet.ts';
import { MAX_TEXT_RUN, sizeInMemory, tooMuchText } from './faults.ts';

export interface Font {
  isRaised?: boolean;
  /** Where it is missing, the cell's own font says. */
  isStruck?: boolean;
}

interface Run extends Pick<Font, 'isStruck'> {
  text: string;
}

/** Cells of different fonts may share a text, so its runs are kept until its cell is known. */
export type Content = string | Run[];

/** A cell as its reader sees it. */
export interface ShownCell {
  text: string;
  /** A sum of `MARK`s. */
  marks: number;
}

/** Gathers the runs of a cell's text. A raised run stays raised, or a footnote's 1 would make 860 into 8601. */
export class CellText {
  private runs: Run[] = [];
  private last = '';
  private size = 0;

  add(run: string, { isRaised, isStruck }: Font): void {
    this.size += sizeInMemory(run);
    if (this.size > MAX_TEXT_RUN) throw tooMuchText();
    const [text, previous] = [isRaised ? raised(run, this.last) : run, this.runs.at(-1)];
    if (previous && previous.isStruck === isStruck) previous.text += text;
    else if (text !== '') this.runs.push({ text, isStruck });
    if (!isRaised) this.last = run;
  }

  take(finish = (text: string): string => text): Content {
    const { runs } = this;
    this.runs = [];
    this.last = '';
    this.size = 0;
    if (runs.length <= 1 && runs[0]?.isStruck === undefined) return finish(runs[0]?.text ?? '');
    return runs.map(({ text, isStruck }) => ({ text: finish(text), isStruck }));
  }
}

export const valueCell = (text: string, isStruck: boolean): ShownCell => ({ text, marks: isStruck ? MARK.struck : 0 });

const joined = (runs: readonly Run[]): string => runs.map(({ text }) => text).join('');

/** What is struck out gives way to what stands beside it. With nothing to take its place it is kept, and marked. */
export function textCell(content: Content, isCellStruck: boolean): ShownCell {
  if (typeof content === 'string') return { text: content, marks: MARK.text | (isCellStruck ? MARK.struck : 0) };
  const struck = joined(content.filter(({ isStruck = isCellStruck }) => isStruck));
  if (!/[^\s\0]/.test(struck)) return textCell(joined(content), false);
  const standing = joined(content.filter(({ isStruck = isCellStruck }) => !isStruck));
  const isReplaced = (/\p{L}{4}|\p{sc=Han}{2}/u.test(struck) || !/\d/.test(struck) ? /[\p{L}\d]/u : /\d/).test(
    standing,
  );
  if (!isReplaced) return textCell(joined(content), true);
  return { text: standing.replace(/ {2,}/g, ' ').trim(), marks: MARK.text | MARK.corrected };
}

/** For the binary formats, which give a text and then the places at which its font changes. */
export function withRuns(text: string, runs: Buffer, fontAt: (index: number) => Font | undefined): Content {
  if (runs.length === 0) return makeStorable(text);
  const content = new CellText();
  let [from, font]: [number, Font] = [0, {}];
  for (let at = 0; at < runs.length; at += 4) {
    const to = Math.max(from, runs.readUInt16LE(at));
    content.add(text.slice(from, to), font);
    [from, font] = [to, fontAt(runs.readUInt16LE(at + 2)) ?? {}];
  }
  content.add(text.slice(from), font);
  return content.take(makeStorable);
}
