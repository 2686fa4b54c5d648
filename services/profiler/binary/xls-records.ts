// The records are those of Microsoft's [MS-XLS]. Excel 95 has the same ones, with text in a code page.
import { type Content, type Font, withRuns } from '../workbook/cell-text.ts';
import { damaged } from '../workbook/faults.ts';

export const RECORD = {
  ...{ begin: 0x809, end: 0x0a, continued: 0x3c, password: 0x2f, codePage: 0x42, dateSystem: 0x22 },
  ...{ sheet: 0x85, font: 0x31, format: 0x41e, style: 0xe0, strings: 0xfc, merges: 0xe5 },
  ...{ number: 0x203, packed: 0x27e, packedRun: 0xbd, label: 0x204, richLabel: 0xd6, shared: 0xfd },
  ...{ flag: 0x205, formula: 0x06, formulaText: 0x207 },
};

export interface XlsRecord {
  type: number;
  data: Buffer;
  /** Where the next one starts. */
  end: number;
}

export function recordAt(stream: Buffer, at: number): XlsRecord {
  const end = at + 4 + stream.readUInt16LE(at + 2);
  if (end > stream.length) throw damaged();
  return { type: stream.readUInt16LE(at), data: stream.subarray(at + 4, end), end };
}

/** Reads on from a record into those that continue it. */
export class RecordCursor {
  private readonly stream: Buffer;
  private at: number;
  private end: number;

  constructor(stream: Buffer, { data, end }: XlsRecord, offset: number) {
    this.stream = stream;
    this.at = end - data.length + offset;
    this.end = end;
  }

  get isAtEnd(): boolean {
    return this.at >= this.end && this.stream.readUInt16LE(this.end) !== RECORD.continued;
  }

  /** As much of `length` as this record has, once the next has been entered if need be. */
  private take(length: number): Buffer {
    if (this.at >= this.end) {
      const next = recordAt(this.stream, this.end);
      if (next.type !== RECORD.continued) throw damaged();
      [this.at, this.end] = [this.end + 4, next.end];
    }
    const part = this.stream.subarray(this.at, Math.min(this.end, this.at + length));
    this.at += part.length;
    return part;
  }

  bytes(length: number): Buffer {
    const parts: Buffer[] = [];
    for (let left = length; left > 0; left -= (parts.at(-1) as Buffer).length) parts.push(this.take(left));
    return parts.length === 1 ? (parts[0] as Buffer) : Buffer.concat(parts);
  }

  number(length: 1 | 2 | 4): number {
    return this.bytes(length).readUIntLE(0, length);
  }

  /** Each record that a text runs into says anew whether its characters take one byte or two. */
  unicode(length: number, fontAt: (index: number) => Font | undefined): Content {
    let flags = this.number(1);
    const runs = flags & 8 ? this.number(2) : 0;
    const hints = flags & 4 ? this.number(4) : 0;
    let text = '';
    while (text.length < length) {
      if (this.at >= this.end) flags = this.number(1);
      const [width, encoding] = flags & 1 ? ([2, 'utf16le'] as const) : ([1, 'latin1'] as const);
      text += this.take(width * (length - text.length)).toString(encoding);
    }
    const joined = withRuns(text, this.bytes(4 * runs), fontAt);
    this.bytes(hints);
    return joined;
  }
}
