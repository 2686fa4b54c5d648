import type { Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { crc32 } from 'node:zlib';
import { SaxesParser } from 'saxes';
import yauzl from 'yauzl';
import { AppError } from '../../../shared/contracts/errors.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { StoredFile } from '../sheet.ts';
import { damaged, encrypted, explain, MAX_TEXT_RUN, tooMuchText } from './faults.ts';

const MAX_PARTS = 20_000;
const MAX_DEPTH = 100;

export type Attributes = Record<string, string | undefined>;

/** Names come without their namespace prefix, which some programs write and others do not. */
export interface XmlVisitor {
  open?(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

class RangeReader extends yauzl.RandomAccessReader {
  private readonly file: StoredFile;

  constructor(file: StoredFile) {
    super();
    this.file = file;
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return this.file.read({ start, end: end - 1 });
  }
}

export function localName(name: string): string {
  const colon = name.indexOf(':');
  return colon < 0 ? name : name.slice(colon + 1);
}

/** The parts of a workbook, streamed by byte range in whatever order they are needed. */
export class Archive {
  private readonly zip: yauzl.ZipFile;
  private readonly parts = new Map<string, yauzl.Entry>();

  private constructor(zip: yauzl.ZipFile) {
    this.zip = zip;
  }

  static async open(file: StoredFile): Promise<Archive> {
    try {
      const zip = await yauzl.fromRandomAccessReaderPromise(new RangeReader(file), file.size, { autoClose: false });
      if (zip.entryCount > MAX_PARTS) throw new AppError('TOO_LARGE', say('workbook.manyParts'));
      const archive = new Archive(zip);
      for await (const entry of zip.eachEntry()) archive.parts.set(entry.fileName.toLowerCase(), entry);
      return archive;
    } catch (error) {
      throw explain(error);
    }
  }

  /** As declared. yauzl fails a part that turns out larger. */
  inflatedSize(path?: string): number {
    const entries = path === undefined ? [...this.parts.values()] : [this.parts.get(path.toLowerCase())];
    return entries.reduce((total, entry) => total + (entry?.uncompressedSize ?? 0), 0);
  }

  has(path: string): boolean {
    return this.parts.has(path.toLowerCase());
  }

  /** Each chunk comes with the share of the part that has been read. */
  async *read(path: string): AsyncGenerator<{ chunk: Buffer; progress: number }> {
    const entry = this.parts.get(path.toLowerCase());
    if (!entry) throw damaged();
    if (entry.isEncrypted()) throw encrypted();
    try {
      let read = 0;
      let checksum = 0;
      for await (const chunk of await this.zip.openReadStreamPromise(entry)) {
        checksum = crc32(chunk, checksum);
        read += chunk.length;
        yield { chunk, progress: read / entry.uncompressedSize };
      }
      // yauzl does not check it, and one flipped bit can leave well-formed XML with another number in it.
      if (checksum !== entry.crc32) throw damaged();
    } catch (error) {
      throw explain(error);
    }
  }

  /** Pauses after each chunk of an XML part. */
  async *stream(path: string, visitor: XmlVisitor): AsyncGenerator<number> {
    let sinceTag = 0;
    let depth = 0;
    const parser = new SaxesParser<{ position: false; xmlns: false }>({ position: false, xmlns: false });
    parser.on('opentag', (tag) => {
      sinceTag = 0;
      if (++depth > MAX_DEPTH) throw damaged();
      visitor.open?.(localName(tag.name), tag.attributes);
    });
    parser.on('closetag', (tag) => {
      depth--;
      visitor.close?.(localName(tag.name));
    });
    parser.on('text', (text) => visitor.text?.(text));
    parser.on('cdata', (text) => visitor.text?.(text));
    try {
      const decoder = new StringDecoder();
      for await (const { chunk, progress } of this.read(path)) {
        sinceTag += chunk.length;
        if (sinceTag > MAX_TEXT_RUN) throw tooMuchText();
        parser.write(decoder.write(chunk));
        yield progress;
      }
      parser.close();
    } catch (error) {
      throw explain(error);
    }
  }

  async visit(path: string, visitor: XmlVisitor): Promise<void> {
    for await (const _progress of this.stream(path, visitor));
  }
}
