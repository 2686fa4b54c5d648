import { makeStorable } from '../../../shared/contracts/text.ts';
import { raised } from '../../../shared/values/footnotes.ts';
import { MAX_TEXT_RUN, sizeInMemory, tooMuchText } from './faults.ts';

/** Joins the runs of a cell's text. A raised run stays raised, or a footnote's 1 would make 860 into 8601. */
export class CellText {
  private text = '';
  private last = '';
  private size = 0;

  add(run: string, isRaised = false): void {
    this.size += sizeInMemory(run);
    if (this.size > MAX_TEXT_RUN) throw tooMuchText();
    this.text += isRaised ? raised(run, this.last) : run;
    if (!isRaised) this.last = run;
  }

  take(): string {
    const { text } = this;
    this.text = this.last = '';
    this.size = 0;
    return text;
  }
}

/** For the binary formats, which give a text and then the places at which its font changes. */
export function withRuns(text: string, runs: Buffer, isRaisedFont: (font: number) => boolean): string {
  if (runs.length === 0) return makeStorable(text);
  const joined = new CellText();
  let [from, isRaised] = [0, false];
  for (let at = 0; at < runs.length; at += 4) {
    const to = Math.max(from, runs.readUInt16LE(at));
    joined.add(text.slice(from, to), isRaised);
    [from, isRaised] = [to, isRaisedFont(runs.readUInt16LE(at + 2))];
  }
  joined.add(text.slice(from), isRaised);
  return makeStorable(joined.take());
}
