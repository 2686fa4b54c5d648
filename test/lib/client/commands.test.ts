import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { scratchFolder } from '../../support/app.ts';
import { tablespeak } from '../../support/process.ts';
import { say, sql } from '../../support/scripted-model.ts';
import { useSharedAppWithModel } from '../../support/shared-app.ts';

const { app, model } = useSharedAppWithModel();
const FILES = {
  'january.csv': 'id,amount\nA1,$5\nA2,$7\n',
  '二月.csv': 'id,amount\nB1,$30\n',
  'broken.csv': 'a,b\n1,"2\n',
};
let user;
let run;
let path;

beforeAll(async () => {
  user = await app.guest();
  const folder = await scratchFolder();
  path = (name) => join(folder, name);
  for (const [name, text] of Object.entries(FILES)) await writeFile(path(name), text);
  await user.post('/api/recipes', { name: 'Amounts', steps: [{ kind: 'numbers', columns: ['amount'] }] });
  const { token } = await user.withToken();
  run = (...args) => tablespeak([...args, '--url', app.url], { TABLESPEAK_TOKEN: token }).ended;
});

test('upload sends every file that it can, only previews a recipe, and fails if one file did', async () => {
  const { code, stdout, output } = await run(
    'upload',
    ...[...Object.keys(FILES), 'absent.csv'].map(path),
    '--recipe',
    'Amounts',
    '--json',
  );
  const { files } = JSON.parse(stdout);
  expect(code).toBe(1);
  expect(output).toMatch(/\[2\/4] .*二月.csv: done/);
  expect(files.map(({ error }) => error?.code)).toEqual([undefined, undefined, 'MALFORMED_CSV', 'BAD_REQUEST']);
  expect(files[0]).toMatchObject({
    tables: [{ name: 'january', rowCount: 2 }],
    cleanings: [{ applied: false, impact: { changedCells: 2 } }],
  });
  expect(await user.cells(files[0].tables[0])).toEqual([
    ['A1', '$5'],
    ['A2', '$7'],
  ]);
});

test("a month's file is appended under the table's recipe, never twice, and then asked about", async () => {
  expect(await run('upload', path('january.csv'), '--source', 'Sales', '--recipe', 'Amounts', '--apply')).toMatchObject(
    { code: 0 },
  );
  const append = () => run('upload', path('二月.csv'), '--source', 'Sales', '--table', 'january', '--apply');
  expect(await append()).toMatchObject({ code: 0, stdout: expect.stringContaining('january has 3 rows; applied') });
  expect(await append()).toMatchObject({ code: 1, stdout: expect.stringContaining('has been loaded before') });

  model.script(sql('SELECT sum(amount) AS total FROM january'), say('It is 42, not \u001b[2J 99.'));
  const { code, stdout } = await run('ask', 'What is the total?', '--source', 'Sales');
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /SELECT sum\(amount\) AS total FROM january\n\nSum of amount in january\.\n\ntotal\n42\n\(1 row\)\n\nIt is 42.*\nNot checked: .*\nNot checked: 99\. No result/,
  );
  expect(stdout).not.toContain('\u001b');
});

test('update appends, waits for the refresh and exports, or stops where the page would', async () => {
  const sourceId = await user.newSource({ name: 'Month' });
  await user.import('id,amount\nA1,5\nA2,7\n', { name: 'sales.csv', sourceId });
  await user.derive(sourceId, 'report', { sql: 'SELECT sum(amount) AS total, 60 / min(amount) AS parts FROM sales' });
  async function update(content) {
    await writeFile(path('next.csv'), content);
    const { code, output } = await run(
      'update',
      '--source',
      'Month',
      '--append',
      `sales=${path('next.csv')}`,
      '--export',
      `report=${path('out.csv')}`,
    );
    expect(await readFile(path('out.csv'), 'utf8')).toBe('\ufefftotal,parts\r\n18,12\r\n');
    return `${code} ${output}`;
  }
  expect(await update('id,amount\nA3,6\n')).toMatch(/^0 .*sales now has 3 rows.*Note: .*whole number/s);
  expect(await update('id,amount\nA3,6\n')).toMatch(/^1 .*has been loaded before/s);
  expect(await update('id,sum\nA4,6\n')).toMatch(/^1 .*"sum"/s);
  expect(await update('id,amount\nA4,0\nA5,12\n')).toMatch(/^1 .*report could not be refreshed.*zero/s);
});

test.each([
  [['upload', 'a.csv', '--recipe', 'Unknown'], /no recipe Unknown. There are: Amounts/],
  [['upload', 'a.csv', '--mode', 'replace'], /needs --table/],
  [['update', '--append', 'a.csv'], /takes TABLE=FILE/],
  [['ask', 'Why?', '--source', 'Unknown'], /no source Unknown/],
])('%s is refused with its cause', async (args, message) => {
  expect(await run(...args)).toMatchObject({ code: 1, output: expect.stringMatching(message) });
});
