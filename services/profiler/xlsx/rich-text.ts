import { makeStorable } from '../../../shared/contracts/text.ts';
import type { Attributes } from '../workbook/archive.ts';
import { CellText, type Content, type Font } from '../workbook/cell-text.ts';

/** Excel writes characters that XML forbids as _x000D_. */
export function unescapeText(text: string): string {
  if (!text.includes('_x')) return text;
  return makeStorable(
    text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16))),
  );
}

export const isOn = ({ val }: Attributes): boolean => val !== '0' && val !== 'false';

/** Joins the runs of a string, leaving out its pronunciation hints. */
export class RichText {
  private readonly runs = new CellText();
  private isInRun = false;
  private isInHint = false;
  private font: Font = {};

  open(name: string, attributes: Attributes): void {
    if (name === 'rPh') this.isInHint = true;
    else if (name === 't') this.isInRun = !this.isInHint;
    else if (name === 'rPr') this.font.isStruck = false;
    else if (name === 'strike') this.font.isStruck = isOn(attributes);
    else if (name === 'vertAlign') this.font.isRaised = attributes.val === 'superscript';
  }

  text(text: string): void {
    if (this.isInRun) this.runs.add(text, this.font);
  }

  close(name: string): void {
    if (name === 'rPh') this.isInHint = false;
    else if (name === 't') this.isInRun = false;
    else if (name === 'r') this.font = {};
  }

  take(finish = unescapeText): Content {
    return this.runs.take(finish);
  }
}
