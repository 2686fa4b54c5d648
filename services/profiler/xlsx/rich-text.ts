import { makeStorable } from '../../../shared/contracts/text.ts';
import { MAX_TEXT_RUN, tooMuchText } from './archive.ts';

/** Excel writes characters that XML forbids as _x000D_. */
export function unescapeText(text: string): string {
  if (!text.includes('_x')) return text;
  return makeStorable(
    text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16))),
  );
}

/** Each piece that is joined to a string costs about 32 bytes of its own. */
export const sizeInMemory = (text: string): number => text.length + 32;

/** Joins the runs of a string, leaving out its pronunciation hints. */
export class RichText {
  private runs = '';
  private size = 0;
  private isInRun = false;
  private isInHint = false;

  open(name: string): void {
    if (name === 'rPh') this.isInHint = true;
    else if (name === 't') this.isInRun = !this.isInHint;
  }

  text(text: string): void {
    if (!this.isInRun) return;
    this.size += sizeInMemory(text);
    if (this.size > MAX_TEXT_RUN) throw tooMuchText();
    this.runs += text;
  }

  close(name: string): void {
    if (name === 'rPh') this.isInHint = false;
    else if (name === 't') this.isInRun = false;
  }

  take(): string {
    const text = unescapeText(this.runs);
    this.runs = '';
    this.size = 0;
    return text;
  }
}
