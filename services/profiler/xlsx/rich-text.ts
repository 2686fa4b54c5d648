import { makeStorable } from '../../../shared/contracts/text.ts';
import type { Attributes } from '../workbook/archive.ts';
import { CellText } from '../workbook/cell-text.ts';

/** Excel writes characters that XML forbids as _x000D_. */
export function unescapeText(text: string): string {
  if (!text.includes('_x')) return text;
  return makeStorable(
    text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16))),
  );
}

/** Joins the runs of a string, leaving out its pronunciation hints. */
export class RichText {
  private readonly runs = new CellText();
  private isInRun = false;
  private isInHint = false;
  private isRaised = false;

  open(name: string, attributes: Attributes): void {
    if (name === 'rPh') this.isInHint = true;
    else if (name === 't') this.isInRun = !this.isInHint;
    else if (name === 'vertAlign') this.isRaised = attributes.val === 'superscript';
  }

  text(text: string): void {
    if (this.isInRun) this.runs.add(text, this.isRaised);
  }

  close(name: string): void {
    if (name === 'rPh') this.isInHint = false;
    else if (name === 't') this.isInRun = false;
    else if (name === 'r') this.isRaised = false;
  }

  take(): string {
    return unescapeText(this.runs.take());
  }
}
