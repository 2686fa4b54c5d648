import { readdirSync, readFileSync } from 'node:fs';
import { parseAst } from 'vite';
import { expect, test } from 'vitest';
import { CATALOGUE, translate, translateError } from '../../web/src/language/chinese/index.ts';

test.each([
  ['You may keep 1 source at most. Delete one first.', '最多只能保留 1 个数据源。请先删除一个。'],
  ['That table does not exist. Words of no catalogue.', '这张表不存在。Words of no catalogue.'],
  ['That is too many requests. Try again in $& {1} s.', '请求过于频繁，请在 $& {1} 秒后重试。'],
])('%s is translated sentence by sentence', (english, chinese) => {
  expect(translate(english)).toBe(chinese);
});

test("words that are not the product's get a Chinese headline", () => {
  expect(translateError({ code: 'QUERY_ERROR', message: 'division by zero.' })).toBe('查询没有成功：division by zero.');
});

test('every entry fills only blanks that its English has', () => {
  const overfilled = ([english, chinese]) => chinese.includes(`{${english.split('{}').length}`);
  expect(CATALOGUE.filter(overfilled)).toEqual([]);
});

function* nodesOf(node) {
  if (typeof node !== 'object' || node === null) return;
  yield node;
  for (const child of Object.values(node)) yield* nodesOf(child);
}

test('the words of every error that the server gives are in the catalogue', () => {
  const known = CATALOGUE.map(([english]) => english).join(' ');
  const missing = [];
  for (const folder of ['services', 'shared', 'lib/local']) {
    for (const file of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.ts'))) {
      const source = readFileSync(`${folder}/${file}`, 'utf8');
      // Operator commands and MCP never speak to the page.
      if (!source.includes('new AppError(') || /^(maintenance\/commands|api\/mcp)/.test(file)) continue;
      const errors = [...nodesOf(parseAst(source, { lang: 'ts' }))].filter(
        ({ type, callee }) => type === 'NewExpression' && callee.name === 'AppError',
      );
      const texts = errors
        .flatMap((error) => [...nodesOf(error.arguments[1])])
        .map(({ value }) => value?.cooked ?? value);
      const phrases = texts
        .filter((text) => typeof text === 'string')
        .flatMap((text) => text.match(/[a-z]+(?: [a-z]+){3,}/gi) ?? []);
      missing.push(...phrases.filter((phrase) => !known.includes(phrase)).map((phrase) => `${file}: ${phrase}`));
    }
  }
  expect(missing).toEqual([]);
});
