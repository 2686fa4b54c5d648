import { amountReadings, isCurrency } from '../../../shared/values/amounts.ts';
import { MARK, type SheetRow } from '../sheet.ts';

/** Halfway between a number and a thousand times it. */
const HALFWAY = Math.sqrt(1000);
/** Money has three decimals only in prices below this, as that of fuel does. */
const SMALL_PRICE = 10;
/** Unlike 1,3, which may be a list of options. */
const SURE_COMMA = /\d\.\d{3},\d|\d,\d\d(?![\d,])/;

interface TwoWays {
  withPoint: string;
  withComma: string;
  isMoney: boolean;
}

/** How a column's text was typed. `unproven` is read with a point, for want of a sign of either. */
type Typing = 'point' | 'unproven' | 'thousands' | 'comma';

function twoWays(text: string): TwoWays | undefined {
  const {
    values: [withPoint, withComma],
    unit,
  } = amountReadings(text.trim());
  if (!withPoint || !withComma || withPoint === withComma || /\..*%/.test(text)) return undefined;
  return { withPoint, withComma, isMoney: isCurrency(unit ?? '') };
}

function needsComma(text: string): boolean {
  const [withPoint, withComma] = amountReadings(text.trim()).values;
  return !withPoint && Boolean(withComma);
}

const middle = (sizes: number[]): number => sizes.toSorted((a, b) => a - b)[sizes.length >> 1] ?? 0;

/**
 * A workbook's own numbers have a point whatever its locale, so they prove nothing about a 1.200 that someone typed as
 * text. Their size does, and so does other text. Once both are text nothing could tell them apart, so it is settled here.
 */
export class TypedThousands {
  /** By column, the first cell that could be read in two ways. */
  readonly examples = new Map<number, { value: string; read: string }>();
  private readonly sample: readonly SheetRow[];
  private readonly typings: Typing[] = [];
  private hasCommaColumn: boolean | undefined;

  constructor(sample: readonly SheetRow[]) {
    this.sample = sample;
  }

  leave(column: number): void {
    this.typings[column] = 'point';
    this.examples.delete(column);
  }

  /** For a cell with `MARK.text`. */
  spell(column: number, text: string): string {
    if (this.sample.length === 0 || this.typings[column] === 'point') return text;
    const ways = twoWays(text);
    if (this.typings[column] === undefined && (ways || needsComma(text)))
      this.typings[column] = this.judge(column, text);
    const typing = this.typings[column];
    const isThousands = ways && (typing === 'thousands' || typing === 'comma') && text.includes('.');
    const isComma = typing === 'comma' && text.includes(',') && (ways || needsComma(text));
    if (ways && (isThousands || isComma || typing === 'unproven') && !this.examples.has(column))
      this.examples.set(column, { value: text, read: typing === 'unproven' ? ways.withPoint : ways.withComma });
    if (!isThousands && !isComma) return text;
    return text.replace(/(?<=\d)\.(?=\d{3})/g, '').replace(',', '.');
  }

  private judge(column: number, met: string): Typing {
    const typed = [met];
    const sizes: number[] = [];
    let [words, hasCommas] = [0, needsComma(met)];
    for (const { cells, marks } of this.sample) {
      const text = cells[column]?.trim() ?? '';
      const [withPoint, withComma] = amountReadings(text).values;
      if ((marks?.[column] ?? 0) & MARK.text && twoWays(text)) typed.push(text);
      else if (withPoint && /\.\d{3}|,/.test(text)) return 'point';
      else if (withPoint && Number(withPoint) !== 0) sizes.push(Math.abs(Number(withPoint)));
      else if (withComma && !withPoint) hasCommas = true;
      else if (/\p{L}/u.test(text)) words++;
    }
    if (words > typed.length + sizes.length) return 'point';
    // Cleaning reads the commas of a column that proves them itself.
    if (hasCommas) return 'thousands';
    this.hasCommaColumn ??= this.findCommaColumn();
    if (this.hasCommaColumn) return 'comma';
    if (typed.some((text) => text.includes(','))) return 'point';

    const readings = typed.flatMap((text) => twoWays(text) ?? []);
    const isMoney = readings.some((one) => one.isMoney);
    const least = isMoney
      ? SMALL_PRICE
      : HALFWAY * middle(readings.map(({ withPoint }) => Math.abs(Number(withPoint))));
    const isRound = readings.every(({ withComma }) => withComma.endsWith('00'));
    if (sizes.length > 0 ? middle(sizes) >= least : isMoney && isRound) return 'thousands';
    return sizes.every(Number.isInteger) ? 'unproven' : 'point';
  }

  /** One sheet is typed in one way, so a column that is mostly of decimal commas settles the others. */
  private findCommaColumn(): boolean {
    const width = Math.max(...this.sample.map(({ cells }) => cells.length));
    return Array.from({ length: width }, (_, column) =>
      this.sample.flatMap(({ cells }) => cells[column]?.trim() || []),
    ).some((texts) => {
      const proofs = texts.filter((text) => text.includes(',') && needsComma(text));
      return 2 * proofs.length > texts.length && proofs.some((text) => SURE_COMMA.test(text));
    });
  }
}
