import { randomBytes, randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { postForm } from '../../lib/client/client.ts';

/** What the services rely on in a file store, whichever host it is from. */
export function fileStoreContract(store) {
  const post = async (form, content) => expect((await postForm(form, new Blob([content]))).ok).toBe(true);
  const newKey = (folder = randomUUID()) => `exports/${folder}/${randomUUID()}`;

  test('a form stores a file, and posting it again changes nothing', async () => {
    const key = newKey();
    expect(await store().size(key)).toBeNull();
    const form = await store().uploadForm(key, 100);
    await post(form, 'the first');
    await post(form, 'a later and longer one');
    expect(await store().size(key)).toBe(9);
    expect(await text(store().read(key))).toBe('the first');
    expect(await text(store().read(key, { start: 4, end: 6 }))).toBe('fir');
  });

  test('a large stream is stored whole, and its link carries its name', async () => {
    const [key, content] = [newKey(), randomBytes(6 * 1024 * 1024)];
    await store().write(key, Readable.from([content.subarray(0, 99), content.subarray(99)]));
    const response = await fetch(await store().downloadUrl(key, `销售 "it's".csv`));
    expect(response.headers.get('content-disposition')).toBe(
      "attachment; filename*=UTF-8''%E9%94%80%E5%94%AE%20%22it%27s%22.csv",
    );
    expect(content.equals(Buffer.from(await response.arrayBuffer()))).toBe(true);
  });

  test('a stream that breaks stores nothing, and a missing file cannot be read', async () => {
    const key = newKey();
    const breaking = async function* () {
      yield Buffer.from('half');
      throw new Error('broken');
    };
    await expect(store().write(key, Readable.from(breaking()))).rejects.toThrow('broken');
    expect(await store().size(key)).toBeNull();
    await expect(buffer(store().read(key))).rejects.toThrow();
  });

  test('removing a prefix takes every version under it, and nothing else', async () => {
    const folder = randomUUID();
    const [doomed, kept] = [newKey(folder), newKey()];
    for (const key of [doomed, doomed, kept]) await post(await store().uploadForm(key, 9), 'x');
    await store().removeAll(`exports/${folder}/`);
    await store().removeAll(`exports/${folder}/`);
    expect([await store().size(doomed), await store().size(kept)]).toEqual([null, 1]);
  });
}
