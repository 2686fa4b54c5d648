import { beforeAll, describe, expect, test } from 'vitest';
import { delta, say, sql } from '../../support/scripted-model.ts';
import { useSharedAppWithModel } from '../../support/shared-app.ts';

const { app, model } = useSharedAppWithModel();
const QUERY = sql('SELECT city, revenue FROM shops ORDER BY 2 DESC');
let user;
let sourceId;

beforeAll(async () => {
  user = await app.guest();
  ({ sourceId } = await user.import('city,revenue\nLyon,900\nPorto,570\n', { name: 'shops.csv' }));
});

async function turn(replies, id) {
  model.script(...replies);
  const conversation = id ?? (await user.conversation(sourceId));
  const events = await user.ask(conversation, 'How did they do?');
  const text = events.flatMap(({ event, data }) => (event === 'text' ? data.delta : [])).join('');
  return { conversation, events, text, last: events.at(-1), names: events.map(({ event }) => event) };
}

describe('a contradicted figure', () => {
  test('is corrected once, and a follow-up sees only the correction', async () => {
    const { conversation, events, last, text } = await turn([QUERY, say('Porto took 900.'), say('Porto took 570.')]);
    expect(model.requests[2].messages.at(-1).content).toContain('"900": The result gives 570');
    expect(events.find(({ event }) => event === 'correction').data.figures).toMatchObject([
      { text: '900', expected: '570' },
    ]);
    expect(text).toBe('Porto took 900.\n\nPorto took 570.');
    expect(last.data).toMatchObject({ figures: [{ text: '570', verified: true }], usage: { inputTokens: 300 } });

    await turn([say('That is all.')], conversation);
    const said = model.requests[0].messages.filter(({ role, content }) => role === 'assistant' && content);
    expect(said.map(({ content }) => content)).toEqual(['Porto took 570.']);
  });

  test.each([
    ['is wrong again', say('Porto took 571.')],
    ['gives no figure', say('Sorry about that.')],
    ['gives one that cannot be checked', say('Lyon took 900, and Nantes 570.')],
    ['calls a tool', QUERY],
    ['fails', { status: 400, message: 'No' }],
  ])('stays marked if the model %s', async (_, second) => {
    const { last, text, names } = await turn([QUERY, say('Porto took 900.'), second, say('Porto took 570.')]);
    expect(model.requests).toHaveLength(3);
    expect(names).not.toContain('correction');
    expect(text).toBe('Porto took 900.');
    expect(last).toMatchObject({ event: 'done', data: { figures: [{ text: '900', state: 'contradicted' }] } });
  });

  test('shows as corrected through a link too', async () => {
    const { conversation } = await turn([QUERY, say('Porto took 900.'), say('Porto took 570.')]);
    const [{ id: turnId }] = (await user.get(`/api/conversations/${conversation}`)).turns;
    const { url } = await user.post('/api/shares', { turnId });
    const { events } = await user.get(`/api/shared/${url.split('/').at(-1)}`);
    expect(events.map(({ event }) => event).slice(-4)).toEqual(['text', 'correction', 'text', 'done']);
    expect(events.at(-1).data.figures).toMatchObject([{ text: '570', verified: true, cell: { row: 1 } }]);
  });
});

test('an answer with nothing contradicted costs no further step', async () => {
  await turn([QUERY, say('Lyon took 900, and Nantes 5.')]);
  expect(model.requests).toHaveLength(2);
});

describe('a citation', () => {
  test('is asked for, and never shown', async () => {
    const { text, last } = await turn([
      QUERY,
      say('Lyon [sic] took 900 [[query_1, 1, revenue]], and Porto 570[[query_1]]. [[x]] ['),
    ]);
    expect(model.prompt()).toContain('[[query_1, row, column]]');
    expect(text).toBe('Lyon [sic] took 900, and Porto 570. [[x]] [');
    expect(last.data.figures.map(({ text }) => text)).toEqual(['900', '570']);
  });

  test('says which row is meant where the words do not', async () => {
    const figure = async (answer) => (await turn([QUERY, say(answer)])).last.data.figures[0];
    expect(await figure('It took 570.')).toMatchObject({ verified: false });
    expect(await figure('It took 570 [[query_1, 2, revenue]].')).toMatchObject({ verified: true, cell: { row: 1 } });
  });

  test('never overrules the words', async () => {
    const { last } = await turn([QUERY, say('Lyon took 570 [[query_1, 2, revenue]].')]);
    expect(last.data.figures).toMatchObject([{ state: 'contradicted', expected: '900' }]);
  });
});

test('an answer that is stopped is checked as far as it got', async () => {
  const id = await user.conversation(sourceId);
  const stopping = () => {
    const stopped = user.post(`/api/conversations/${id}/stop`).then(() => new Promise(() => {}));
    return { chunks: [delta({ content: 'Lyon took 900. Lyon took 800. Porto took 57' }), stopped] };
  };
  const { last } = await turn([QUERY, stopping], id);
  expect(last).toMatchObject({ event: 'error', data: { code: 'STOPPED' } });
  expect(last.data.figures.map(({ state }) => state)).toEqual(['checked', 'contradicted', 'unchecked']);
});

test('a link to a follow-up quotes no cell of the turn before it', async () => {
  const { conversation } = await turn([QUERY, say('Here they are.')]);
  const { last } = await turn([say('Porto took 600, and Porto is the largest.')], conversation);
  expect(JSON.stringify(last.data.figures)).toContain('570');
  const { turns } = await user.get(`/api/conversations/${conversation}`);
  const { url } = await user.post('/api/shares', { turnId: turns.at(-1).id });
  const { events } = await user.get(`/api/shared/${url.split('/').at(-1)}`);
  expect(events.at(-1).data.figures).toMatchObject([{ text: '600', state: 'contradicted' }]);
  expect(JSON.stringify(events)).not.toMatch(/570|Lyon/);
});
