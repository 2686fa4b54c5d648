import { beforeEach, expect, test } from 'vitest';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();
const entry = (term, meaning = 'as it was') => ({ term, meaning });
let user;
let path;

const edit = (from, to) => user.send('PATCH', `${path}/glossary`, { from, to });
const stored = async () => (await user.get(path)).glossary;

beforeEach(async () => {
  user = await app.guest();
  path = `/api/sources/${await user.newSource()}`;
  await user.send('PUT', `${path}/glossary`, { glossary: [entry('a'), entry('b')] });
});

test('edits and imports at once all last', async () => {
  const added = Array.from({ length: 8 }, (_, n) => entry(`term ${n}`));
  const knowledge = { ...(await user.get(`${path}/knowledge`)), glossary: [entry('imported')] };
  await Promise.all([
    ...added.map((to) => edit(null, to)),
    user.post(`${path}/knowledge`, knowledge),
    edit(entry('a'), entry('销售额', 'renamed')),
    edit(entry('b'), null),
  ]);
  const [first, ...rest] = await stored();
  expect(first).toEqual(entry('销售额', 'renamed'));
  expect(rest.map(({ term }) => term).sort()).toEqual(['imported', ...added.map(({ term }) => term)]);
});

test.each([
  ['changing a changed term', entry('a', 'older'), entry('a', 'mine'), 'glossary.changed'],
  ['removing a changed term', entry('a', 'older'), null, 'glossary.changed'],
  ['changing a removed term', entry('c'), entry('c', 'mine'), 'glossary.removed'],
  ['adding a term twice', null, entry('a', 'mine'), 'glossary.taken'],
  ['renaming onto another term', entry('a'), entry('b', 'mine'), 'glossary.taken'],
])('%s is a conflict', async (_, from, to, key) => {
  await expect(edit(from, to)).rejects.toMatchObject({ status: 409, key });
  expect(await stored()).toEqual([entry('a'), entry('b')]);
});

test('removing a removed term changes nothing, and an edit of nothing is refused', async () => {
  expect(await edit(entry('c'), null)).toEqual({ glossary: [entry('a'), entry('b')] });
  await expect(edit(null, null)).rejects.toMatchObject({ status: 400 });
});

test('a whole list may repeat a term, each of which can be edited, and may be full', async () => {
  await user.send('PUT', `${path}/glossary`, { glossary: Array.from({ length: 200 }, (_, n) => entry('a', `${n}`)) });
  const { glossary } = await edit(entry('a', '1'), entry('a', 'one'));
  expect(glossary.slice(0, 2)).toEqual([entry('a', '0'), entry('a', 'one')]);
  await expect(edit(null, entry('b'))).rejects.toThrow(/200/);
});
