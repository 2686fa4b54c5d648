import { isAscii } from 'node:buffer';
import chardet from 'chardet';
import iconv from 'iconv-lite';
import { AppError } from '../../../shared/contracts/errors.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { StoredFile } from '../sheet.ts';

/** chardet takes 0.2 s per MB. */
const SAMPLE_BYTES = 16 * 1024;
const CONTEXT_BYTES = 300;
/** chardet is only sure of UTF-8 from its fourth character on, and a file may hold a single é. */
const COPIES = 4;
const NON_ASCII = /[\x80-\xff]/;

/** The lines that hold non-ASCII bytes, wherever in the file they are, after its start, which shows the language. */
async function sample(file: StoredFile): Promise<Buffer | null> {
  let start: string | undefined;
  let lines = '';
  let unfinished = '';
  for await (const chunk of file.read() as AsyncIterable<Buffer>) {
    start ??= chunk.toString('latin1', 0, CONTEXT_BYTES).replace(/[\x80-\xff].*/s, '');
    if (isAscii(chunk) && !NON_ASCII.test(unfinished)) continue;
    const found = (unfinished + chunk.toString('latin1')).split(/(?<=[\r\n])/);
    unfinished = found.pop() ?? '';
    lines += found.filter((line) => NON_ASCII.test(line)).join('');
    if (lines.length + unfinished.length >= SAMPLE_BYTES) break;
  }
  if (NON_ASCII.test(unfinished)) lines += unfinished;
  if (lines === '') return null;
  // One very long line must not push the bytes that matter out of the sample.
  const telling = lines.slice(Math.max(0, lines.search(NON_ASCII) - CONTEXT_BYTES)).slice(0, SAMPLE_BYTES);
  return Buffer.from((start + telling.repeat(COPIES)).slice(0, SAMPLE_BYTES), 'latin1');
}

export async function nameEncoding(file: StoredFile): Promise<string> {
  const bytes = await sample(file);
  return (bytes && chardet.detect(bytes)) ?? 'UTF-8';
}

export function checkEncoding(encoding: string): iconv.Encoding {
  if (iconv.encodingExists(encoding)) return encoding;
  throw new AppError('UNSUPPORTED', say('csv.unknownEncoding', { encoding }));
}

/** Each by its main name, without those that are no character sets. */
export function knownEncodings(): string[] {
  // The list is loaded on first use.
  checkEncoding('utf8');
  return Object.entries(iconv.encodings ?? {})
    .filter(([name, codec]) => typeof codec !== 'string' && !/^(?:_|base64|hex|binary)/.test(name))
    .map(([name]) => name)
    .sort(new Intl.Collator('en', { numeric: true }).compare);
}

export interface DecodedChunk {
  text: string;
  /** Where in `text` the first undecodable byte stands, or -1. */
  faultAt: number;
  bytesRead: number;
}

export async function* decode(file: StoredFile, encoding: string): AsyncGenerator<DecodedChunk> {
  const decoder = iconv.getDecoder(checkEncoding(encoding));
  // iconv-lite writes U+FFFD for a bad byte, but a Unicode file may also hold that character as such.
  const spelledOut = /^utf/i.test(encoding) ? iconv.encode('\ufffd', encoding, { addBOM: false }) : null;
  let previous: Buffer = Buffer.alloc(0);
  let bytesRead = 0;
  for await (const chunk of file.read() as AsyncIterable<Buffer>) {
    const text = decoder.write(chunk);
    const at = text.indexOf('\ufffd');
    const isSpelledOut =
      at >= 0 && spelledOut !== null && Buffer.concat([previous.subarray(-3), chunk]).includes(spelledOut);
    bytesRead += chunk.length;
    previous = chunk;
    yield { text, faultAt: isSpelledOut ? -1 : at, bytesRead };
  }
  const text = decoder.end() ?? '';
  yield { text, faultAt: text.indexOf('\ufffd'), bytesRead };
}
