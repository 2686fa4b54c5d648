import { expect, test } from 'vitest';
import { useApp } from '../../support/app.ts';
import { say, sql, useScriptedModel } from '../../support/scripted-model.ts';
import { useSmallModel } from '../../support/small-model.ts';

// With a prompt that puts SQL first, a small model is in the same loop as any other, under its own policy.

const model = useScriptedModel();
const app = useApp();
const askSmall = useSmallModel(app, model);
const ENGLISH = 'Which customers in Suzhou bought most?';

async function askIn(message, ...replies) {
  const user = await app.guest();
  const conversationId = await user.conversation((await user.demo()).id);
  model.script(...replies);
  const { stream } = await askSmall(user, { conversationId, message, promptVariant: 'analyst-v2' });
  return { stream, choices: model.requests.map(({ tool_choice }) => tool_choice) };
}

const askLocalModel = (...replies) => askIn(ENGLISH, ...replies);

test('a small model whose queries all failed is not asked for an answer', async () => {
  const { stream, choices } = await askLocalModel(...Array(3).fill(sql('SELECT nope')), say('Ann did.'));
  expect(choices).toEqual(['required', 'required', 'required']);
  expect(stream).toContain('could not write a query that works');
});

test('a small model that repeats a good query must answer', async () => {
  const { stream, choices } = await askLocalModel(sql('SELECT 1, 2'), sql('SELECT 1, 2'), say('Ann did.'));
  expect(choices).toEqual(['required', undefined, 'none']);
  expect(stream).toContain('event: done');
});

test('a small model must mend a doubtful query once, and is then free to answer', async () => {
  const misspelled = (city) => sql(`SELECT name FROM customers WHERE city = '${city}'`);
  const { stream, choices } = await askLocalModel(misspelled('suzhou'), misspelled('SUZHOU'), say('No one.'));
  expect(choices).toEqual(['required', 'required', undefined]);
  expect(stream).toContain('event: done');
});

test("a small model's notes come with the question, so that its system prompt can stay cached", async () => {
  await askLocalModel(sql('SELECT 1, 2'), say('Ann did.'));
  const [system, asked] = model.requests[1].messages;
  expect(system.content).toMatch(/<\/schema>$/);
  expect(asked.content).toMatch(
    /'Suzhou' is a value of customers\.city.*Question: Which customers in Suzhou bought most\?$/s,
  );
});

test("a small model's slip is mended for it, in full view", async () => {
  const { stream, choices } = await askLocalModel(
    sql('SELECT min(id) / count(*), 2 FROM categories'),
    say('An eighth.'),
  );
  expect(choices).toEqual(['required', undefined]);
  expect(stream).toMatch(/tool_call\ndata: .*min\(id\) \* 1\.0 \/ count.*\n\nevent: tool_result\ndata: .*"0\.1250*"/);
});

test.each([
  ['What is the total in 上海?', 'SELECT -122847649792.5', 'The result is -122,847,649,792.5.'],
  ['domgross 的总和是多少？', 'SELECT 122847649792', '结果是 122,847,649,792。'],
  [ENGLISH, 'SELECT sum(id) FROM orders WHERE id < 0', 'The query gave no figure'],
])('a result of one figure is stated by the server: %s', async (question, query, answer) => {
  const { stream, choices } = await askIn(question, sql(query), say('It is 1,228,476,497,920.'));
  expect([stream, choices]).toEqual([expect.stringContaining(answer), ['required']]);
  expect(stream).not.toContain('"verified":false}]');
});
