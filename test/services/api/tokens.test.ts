import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { useApp } from '../../support/app.ts';
import { say, sql, useScriptedModel } from '../../support/scripted-model.ts';

const model = useScriptedModel();
const app = useApp(() => model.settings());
let user;
let sales;
let secrets;

beforeAll(async () => {
  user = await app.guest();
  sales = await user.import('city,amount\n上海市,$10\nLeeds,$5\n', { name: 'sales.csv' });
  secrets = await user.import('word\nhidden\n');
});

test('a token acts as its owner, is stored only as a hash, and stops when it is revoked', async () => {
  const program = await user.withToken();
  expect(await program.cells(await program.import('a\n1\n'))).toEqual([['1']]);
  const listed = await user.get('/api/tokens');
  expect(listed.tokens.find(({ id }) => id === program.tokenId).lastUsedAt).toMatch(/^20/);
  expect(JSON.stringify([listed, await app.sql('SELECT t::text FROM api_tokens t')])).not.toContain(
    program.token.slice(4),
  );
  await expect(program.post('/api/tokens', { name: 'More' })).rejects.toMatchObject({ status: 403 });
  await expect(program.send('DELETE', '/api/account')).rejects.toMatchObject({ status: 403 });
  await user.send('DELETE', `/api/tokens/${program.tokenId}`);
  await expect(program.get('/api/sources')).rejects.toMatchObject({ status: 401 });
});

test('a read-only token for one source asks and exports there, and sees nothing else', async () => {
  const other = await user.conversation(secrets.sourceId);
  const program = await user.withToken({ readOnly: true, sourceId: sales.sourceId });
  const own = await program.conversation(sales.sourceId);
  model.script(sql('SELECT count(*) FROM sales'), say('2'));
  expect((await program.ask(own, 'How many?')).at(-1).event).toBe('done');
  expect(await (await program.download(sales, 'csv')).text()).toContain('Leeds');
  expect((await program.get('/api/sources')).sources.map(({ id }) => id)).toEqual([sales.sourceId]);
  expect((await program.get('/api/conversations')).conversations.map(({ id }) => id)).toEqual([own]);
  await expect(program.conversation(secrets.sourceId)).rejects.toMatchObject({ status: 404 });
  await expect(program.ask(other, 'What?')).rejects.toMatchObject({ status: 404 });
});

test("a guest's token follows a sign-up, but opens no account that was there before, or is disabled", async () => {
  const account = { name: 'A', email: 'tokens@example.com', password: 'long enough' };
  const [first, second] = [await app.guest(), await app.guest()];
  const [kept, dropped] = [await first.withToken(), await second.withToken()];
  await first.post('/api/auth/sign-up/email', account);
  await second.post('/api/auth/sign-in/email', account);
  expect((await kept.get('/api/account')).email).toBe(account.email);
  await expect(dropped.get('/api/account')).rejects.toMatchObject({ status: 401 });
  await app.sql('UPDATE users SET disabled = true WHERE email = $1', [account.email]);
  await expect(kept.get('/api/account')).rejects.toMatchObject({ status: 401 });
});

describe('MCP', () => {
  async function connect(headers) {
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(new StreamableHTTPClientTransport(new URL('/api/mcp', app.url), { requestInit: { headers } }));
    onTestFinished(() => client.close());
    const call = async (name, input = {}) => {
      const { content, isError = false } = await client.callTool({ name, arguments: input });
      return { isError, ...JSON.parse(content[0].text) };
    };
    return { client, call };
  }
  const withToken = async (owner, limits) =>
    connect({ authorization: `Bearer ${(await owner.withToken(limits)).token}` });

  test("serves the SDK's own client", async () => {
    const { client, call } = await withToken(user, { readOnly: true });
    const { sourceId } = sales;
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual([
      'list_sources',
      'get_schema',
      'get_profile',
      'find_values',
      'run_sql',
      'list_metrics',
      'explore',
      'explain_change',
    ]);
    expect(tools.find(({ name }) => name === 'run_sql').inputSchema.required).toEqual(['sourceId', 'sql']);
    expect((await call('list_sources')).sources.map(({ id }) => id)).toContain(sourceId);
    expect((await call('get_schema', { sourceId })).tables[0].columns[0]).toMatchObject({ name: 'city', type: 'text' });
    expect((await call('get_profile', { sourceId, table: 'sales' })).problems[0].kind).toBe('storedAsText');
    expect((await call('find_values', { sourceId, table: 'sales', column: 'city', text: '上海' })).values).toEqual([
      { value: '上海市', count: 1 },
    ]);
    expect(await call('run_sql', { sourceId, sql: 'SELECT count(*) FROM sales' })).toMatchObject({ rows: [['2']] });
  });

  test('keeps to the guard, the owner and the token', async () => {
    const { call } = await withToken(user, { sourceId: sales.sourceId });
    const stranger = await withToken(await app.guest());
    const refusal = (code) => ({ isError: true, error: { code } });
    expect(await call('run_sql', { sourceId: sales.sourceId, sql: 'DELETE FROM sales' })).toMatchObject(
      refusal('VALIDATION_ERROR'),
    );
    const input = { sourceId: secrets.sourceId, sql: 'SELECT 1', table: 'data', column: 'word', text: 'h' };
    for (const name of ['get_schema', 'get_profile', 'find_values', 'run_sql']) {
      expect(await call(name, input)).toMatchObject(refusal('NOT_FOUND'));
      expect(await stranger.call(name, input)).toMatchObject(refusal('NOT_FOUND'));
    }
  });

  test('takes no cookie', async () => {
    await expect(connect({ cookie: user.cookie })).rejects.toThrow(/Send an API token/);
  });
});

test('a guest is warned that a token ends with the guest, and an account is not', async () => {
  const user = await app.guest();
  expect((await user.post('/api/tokens', { name: 'First' })).warning).toMatchObject({ key: 'token.ofGuest' });
  await user.post('/api/auth/sign-up/email', { name: 'w', email: 'warned@example.com', password: 'a long password' });
  expect(await user.post('/api/tokens', { name: 'Second' })).not.toHaveProperty('warning');
});
