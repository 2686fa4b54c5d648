import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readCases } from '../../eval/accuracy/read-cases.ts';
import { runReferences } from '../../eval/accuracy/score.ts';
import { scratchFolder, useApp } from '../support/app.ts';
import { tablespeak } from '../support/process.ts';
import { say, sql, useScriptedModel } from '../support/scripted-model.ts';

const model = useScriptedModel();
const app = useApp(() => model.settings());
const evaluate = (args, settings) => tablespeak([...args, '--url', app.url], settings, 'eval/accuracy/main.ts').ended;

async function savedRuns(folder) {
  const names = (await readdir(folder)).filter((name) => name.endsWith('.json')).sort();
  return Promise.all(
    names.map(async (name) => ({
      path: join(folder, name),
      ...JSON.parse(await readFile(join(folder, name), 'utf8')),
    })),
  );
}

test('every reference of the demo suite runs, and finds rows', async () => {
  const user = await app.guest();
  const { id } = await user.demo();
  for (const one of await readCases('eval/accuracy/demo-questions.jsonl')) {
    const results = await runReferences(user, id, one);
    expect([one.id, results.filter(({ rows }) => rows.length > 0).length]).toEqual([one.id, one.references.length]);
  }
});

test('an outside suite is uploaded, compared between prompts, resumed and scored again', async () => {
  const [suite, out] = [await scratchFolder(), await scratchFolder()];
  await mkdir(join(suite, 'shop'));
  await writeFile(join(suite, 'shop/sales.csv'), 'city,amount\nLeeds,1.5\nLyon,2\n');
  const writeCases = (contract) =>
    writeFile(
      join(suite, 'questions.jsonl'),
      [
        { db_name: 'shop', question: 'Total?', query: 'SELECT sum(amount) FROM sales' },
        {
          db_name: 'shop',
          question: '哪个城市最高？',
          query: 'SELECT city FROM sales ORDER BY amount DESC LIMIT 1',
          contract,
        },
      ]
        .map((line) => JSON.stringify(line))
        .join('\n'),
    );
  await writeCases({});
  const users = await app.sql('SELECT id FROM users');
  const args = ['--suite', suite, '--out', out, '--prompt-variant', 'bare-v1'];

  model.script(sql('SELECT sum(amt) FROM sales'), sql('SELECT sum(amount) FROM sales'), say('It is 3.5.'), {
    status: 401,
    message: 'No',
  });
  expect((await evaluate(args)).code).toBe(1);
  model.script(
    ...[
      sql('SELECT city, amount FROM sales ORDER BY 2 DESC LIMIT 1'),
      ({ messages }) => say(`Lyon, with ${JSON.parse(messages.at(-1).content).rows[0][1]}.`),
    ],
    ...[sql('SELECT sum(amt) FROM sales'), say('It failed.')],
    ...[sql("SELECT 'Lyon'"), say('Lyon, with 77.')],
  );
  const { code, output } = await evaluate(args);
  expect([code, output]).toEqual([0, expect.stringMatching(/Resuming.*\n2\/4 analyst-v3 shop-2/)]);
  expect(output).toContain('| shop-1: Total? | right | invalid SQL (UNKNOWN_COLUMN) |');
  expect(model.requests.at(-1).messages[0].content).toContain('CREATE TABLE sales (city text, amount decimal);');
  const [run] = await savedRuns(out);
  expect(run.outcomes.map(({ score }) => score.failure)).toEqual([
    null,
    'wrong columns',
    'invalid SQL (UNKNOWN_COLUMN)',
    'unchecked figures',
  ]);
  // The second is wrong with its figure ticked, and the last is wrong with one marked.
  expect(run.outcomes.map(({ score }) => score.misleading)).toEqual([false, true, false, false]);
  expect(run.outcomes[0].attempt).toMatchObject({ steps: 3, retries: 1, usage: { inputTokens: 300 } });

  await writeCases({ extraColumns: true });
  model.script();
  expect((await evaluate(['--rescore', run.path, '--out', out])).output).toMatch(/Adjudicated after the run.*shop-2/);
  expect((await savedRuns(out))[1].outcomes[1].score).toMatchObject({ strictMatch: false, contractMatch: true });
  expect(model.requests).toEqual([]);
  expect(await app.sql('SELECT id FROM users')).toEqual(users);
});

test("a source's verified questions are its suite, each hidden while it is asked", async () => {
  const user = await app.guest();
  const { sourceId } = await user.import('amount\n1\n2\n');
  for (const name of ['sum', 'max']) {
    await user.post(`/api/sources/${sourceId}/questions`, {
      question: `The ${name} amount?`,
      sql: `SELECT ${name}(amount) FROM data`,
    });
  }
  model.script(sql('SELECT 3'), say('3'), sql('SELECT 1'), say('1'));
  const { output } = await evaluate(['--source', sourceId, '--out', await scratchFolder()], {
    TABLESPEAK_TOKEN: (await user.withToken()).token,
  });
  expect(output).toContain('| End to end | 1/2, 50%');
  expect([/sum\(amount/, /max\(amount/].map((query) => query.test(model.prompt() + model.asked()))).toEqual([
    false,
    true,
  ]);
  expect((await user.get('/api/conversations')).conversations).toEqual([]);
});

test('validating names each bad line, with no database', async () => {
  const suite = await scratchFolder();
  await writeFile(join(suite, 'questions.jsonl'), '{"question": "A"}\n{"question": "B", "query": "DROP TABLE t"}\n');
  const { code, output } = await tablespeak(['--suite', suite, '--validate-only'], {}, 'eval/accuracy/main.ts').ended;
  expect([code, output]).toEqual([1, expect.stringMatching(/line 1: .*needs a query.\nline 2: .*must be a SELECT/)]);
});
