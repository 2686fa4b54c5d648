import { isAscii } from 'node:buffer';
import chardet from 'chardet';
import iconv from 'iconv-lite';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { StoredFile } from '../sheet.ts';

/** chardet takes 0.2 s per MB, and is unsure of anything shorter than a few rows. */
const SAMPLE_BYTES = 16 * 1024;

/** Lines of plain ASCII tell chardet nothing, and the first other line may be anywhere in the file. */
async function sampleNonAscii(file: StoredFile): Promise<string> {
  let sample = '';
  let unfinished = '';
  for await (const chunk of file.read() as AsyncIterable<Buffer>) {
    if (isAscii(chunk) && !/[\x80-\xff]/.test(unfinished)) continue;
    const lines = (unfinished + chunk.toString('latin1')).split(/(?<=[\r\n])/);
    unfinished = lines.pop() ?? '';
    sample += lines.filter((line) => /[\x80-\xff]/.test(line)).join('');
    if (sample.length + unfinished.length >= SAMPLE_BYTES) break;
  }
  // Cut around the non-ASCII bytes, so that one very long line cannot push them out of the sample.
  const all = sample + (/[\x80-\xff]/.test(unfinished) ? unfinished : '');
  return all.slice(Math.max(0, all.search(/[\x80-\xff]/) - 200)).slice(0, SAMPLE_BYTES);
}

export async function nameEncoding(file: StoredFile): Promise<string> {
  const sample = await sampleNonAscii(file);
  if (sample === '') return 'UTF-8';
  const filled = sample.repeat(Math.floor(SAMPLE_BYTES / sample.length));
  return chardet.detect(Buffer.from(filled, 'latin1')) ?? 'UTF-8';
}

export interface DecodedChunk {
  text: string;
  /** Where in `text` the first undecodable byte stands, or -1. */
  faultAt: number;
  bytesRead: number;
}

export async function* decode(file: StoredFile, encoding: string): AsyncGenerator<DecodedChunk> {
  if (!iconv.encodingExists(encoding)) {
    throw new AppError('UNSUPPORTED', `The encoding ${encoding} cannot be read. Save the file as CSV UTF-8.`);
  }
  const decoder = iconv.getDecoder(encoding);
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
