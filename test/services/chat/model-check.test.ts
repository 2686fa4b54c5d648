import { beforeAll, expect, test } from 'vitest';
import { readEvents } from '../../../shared/contracts/events.ts';
import { tablespeak } from '../../support/process.ts';
import { call, checkedReplies, say } from '../../support/scripted-model.ts';
import { useSharedAppWithModel } from '../../support/shared-app.ts';

const { app, model } = useSharedAppWithModel();
const [counts, queries, answers] = checkedReplies();
let user;

beforeAll(async () => {
  user = await app.guest();
});

async function check(...replies) {
  model.script(...replies);
  const events = [];
  for await (const { data } of await readEvents(await user.fetch('POST', '/api/chat/check', {}))) events.push(data);
  return events;
}

test('a model that works passes all three probes, and its tokens are counted', async () => {
  expect(await check(counts, queries, answers)).toMatchObject([
    ...['streaming', 'toolCall', 'secondStep'].map((probe) => ({ probe, failure: null, note: null })),
    { ok: true, provider: 'openai' },
  ]);
  expect((await user.get('/api/account')).tokens.total).toEqual({ inputTokens: 300, outputTokens: 30 });
});

test.each([
  ['a wrong key', [{ status: 401 }], 'streaming', 'model.credentials', 'OPENAI_API_KEY'],
  ['a wrong name', [{ status: 404, message: 'No such model' }], 'streaming', 'model.unknownModel', 'OPENAI_MODEL'],
  ['no call', [counts, say('About 5.')], 'toolCall', 'check.noCall', 'calling tools'],
  ['a broken call', [counts, call('runSql', { query: 1 })], 'toolCall', 'check.brokenCall', 'calling tools'],
  ['a made-up figure', [counts, queries, say('It is 5.')], 'secondStep', 'check.resultIgnored', 'calling tools'],
  ['a refused history', [counts, queries, { status: 400, message: 'Bad' }], 'secondStep', 'model.failed', 'Mend'],
])('%s stops the check with its cause and cure', async (_, replies, probe, key, cure) => {
  expect((await check(...replies)).slice(-2)).toMatchObject([
    { probe, failure: { cause: { key }, cure: { message: expect.stringContaining(cure) } } },
    { ok: false },
  ]);
});

test('the command checks these settings with no site, and fails if the model does', async () => {
  const run = () => tablespeak(['model:check'], { ...model.settings(), LOCAL_MODEL: 'off' }).ended;
  model.script(counts, queries, answers);
  expect(await run()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/streamed[\s\S]*called[\s\S]*second step/),
  });
  model.script({ status: 401 });
  expect(await run()).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/refused the credentials[\s\S]*OPENAI_API_KEY/),
  });
});

test("the command checks a site's model", async () => {
  model.script(counts, queries, answers);
  const { code, stdout } = await tablespeak(['model:check', '--url', app.url, '--json']).ended;
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { ok: true, probes: { length: 3 } }]);
});
