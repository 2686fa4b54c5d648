import { beforeAll, expect, test } from 'vitest';
import { brief } from '../../../services/api/sources/briefing.ts';
import { textOf } from '../../../shared/contracts/words/say.ts';
import { csv } from '../../support/fixtures.ts';
import { say, sql } from '../../support/scripted-model.ts';
import { useSharedAppWithModel } from '../../support/shared-app.ts';

const { app, model } = useSharedAppWithModel();
const SCHOOL = {
  teachers: 'teacher_id,name,town\n1,Ada Stone,York\n2,Bo Lin,New York\n3,Cy Diaz,上海市\n',
  courses:
    'course_id,title,teacher_id,seats,start_year\n1,Algebra,1,30,2024\n2,Art History,2,20,2025\n3,Art,2,8,2025\n',
  pupils: 'pupil_id,name,best_mark,worst_mark\n1,Dee,9,2\n2,Eli,7,4\n3,Fay,8,3\n',
  course_pupils: 'course_id,pupil_id\n1,1\n1,2\n2,1\n',
  buses: 'town,fare\nYork,2\nYork,3\n',
};
const COURSE_TO_PUPILS =
  'JOIN course_pupils ON course_pupils.course_id = courses.course_id JOIN pupils ON course_pupils.pupil_id = pupils.pupil_id';
let user;
let sourceId;

beforeAll(async () => {
  user = await app.guest();
  sourceId = await user.newSource();
  for (const [name, content] of Object.entries(SCHOOL)) await user.import(content, { sourceId, name: `${name}.csv` });
  const glossary = [{ term: 'class size, 班额', meaning: 'The seats of a course' }];
  await user.send('PUT', `/api/sources/${sourceId}/glossary`, { glossary });
});

async function ask(question, ...replies) {
  model.script(...replies, say('.'));
  return user.ask(await user.conversation(sourceId), question);
}

test.each([
  ['Hello', []],
  ['Which courses have which pupils?', [`If you need these tables together: FROM courses ${COURSE_TO_PUPILS}`]],
  ['Who teaches art history?', ["'Art History' is a value of courses.title.", /FROM teachers JOIN courses/]],
  ['Who is an artist?', []],
  ['Who lives in New York?', ["'New York' is a value of teachers.town."]],
  ['谁住在上海市？', ["'上海市' is a value of teachers.town."]],
  ['Where does Ada live?', ["'Ada Stone' is a value of teachers.name."]],
  ['What is the best mark?', ['Columns that may be meant: pupils.best_mark.']],
  ['最大的班额是多少？', [/^glossary: "class size/, 'Columns that may be meant: courses.seats.']],
  ['Which year?', [/courses\.start_year \(an integer/]],
  ['What size is it?', []],
  ['Which courses began in 2024?', ['"2024" is from 2024-01-01 to 2024-12-31.', /courses\.start_year/]],
  ['What is the share price, without tax, by order no?', ['Columns that may be meant: buses.fare.']],
  ['各科占比是多少？', []],
])('the notes for "%s"', async (question, notes) => {
  await ask(question);
  const given = model.asked().match(/(?<=^- ).*/gm) ?? [];
  expect(given).toEqual(notes.map((note) => (note instanceof RegExp ? expect.stringMatching(note) : note)));
});

test.each([
  [
    'SELECT 1 FROM courses c JOIN pupils p ON c.pupil_id = p.pupil_id',
    `Join them like this: courses ${COURSE_TO_PUPILS}.`,
  ],
  [
    'SELECT best_mark FROM courses',
    `best_mark is a column of pupils. Join them like this: courses ${COURSE_TO_PUPILS}.`,
  ],
  ['SELECT pupils.name FROM courses', `Join them like this: courses ${COURSE_TO_PUPILS}.`],
  ['SELECT t.wage FROM teachers t', 'teachers has the columns teacher_id, name, town.'],
  ['SELECT 1 FROM buses b JOIN teachers t ON b.name = t.name', 'a column that both have: town.'],
  ['SELECT x.name FROM teachers t', 'The names in FROM are t.'],
  ['SELECT name FROM teachers, pupils', 'Put its table before it'],
  ['SELECT YEAR(start_year) FROM courses', 'Write extract(year from value) instead.'],
  ['SELECT EXTRACT(YEAR FROM c.start_year) FROM courses c', 'a number, not a date'],
  ["SELECT current_date LIKE '2025%'", 'Compare a date with a range'],
  ['SELECT 1 FROM courses WHERE sum(seats) > 1', 'Use HAVING'],
  ['SELECT max(count(*)) FROM courses', 'inner one in a subquery'],
  ['SELECT (SELECT seats FROM courses)', 'compare with IN'],
  ['SELECT seats / 0 FROM courses', 'NULLIF'],
])('%s is told how to mend it', async (query, hint) => {
  await expect(user.query(sourceId, query)).rejects.toThrow(hint);
});

test('a hint that holds SQL is translated around it', async () => {
  const error = await user.query(sourceId, 'SELECT best_mark FROM courses').catch((error) => error);
  expect(textOf(error, 'zh')).toBe(
    `列 "best_mark" 不存在。best_mark 是这些表的列：pupils。可以这样连接：courses ${COURSE_TO_PUPILS}。courses 的列有：course_id、title、teacher_id、seats、start_year。`,
  );
});

test.each([
  ['SELECT best_mark / worst_mark AS 比 FROM pupils', 'drops the fraction'],
  ['SELECT (SELECT count(*) FROM pupils) / NULLIF((SELECT max(seats) FROM courses), 0)', 'drops the fraction'],
  ['SELECT 100 * sum(CASE WHEN seats > 9 THEN 1 ELSE 0 END) / count(*) FROM courses', 'drops the fraction'],
  ['SELECT sum(seats) / count(*) FROM courses', null],
  ['SELECT 1.0 * best_mark / worst_mark, best_mark::numeric / worst_mark FROM pupils', null],
  ['SELECT start_year / 10 * 10 FROM courses', null],
  ['SELECT seats / count(*) FROM (SELECT avg(seats) AS seats FROM courses) t GROUP BY seats', null],
  [
    'SELECT 1 FROM courses c JOIN pupils p ON c.course_id = p.pupil_id',
    `different things. Join them like this: courses JOIN`,
  ],
  ['SELECT 1 FROM courses c JOIN pupils p ON c.seats = p.best_mark', null],
  ["SELECT * FROM courses WHERE title = 'algebra'", "No courses.title is 'algebra'. The data has 'Algebra'."],
  ["SELECT count(*) FROM teachers WHERE town IN ('上海')", "The data has '上海市'."],
  ["SELECT sum(seats) FROM courses c WHERE c.title LIKE '%history%'", "The data has 'Art History'."],
  ["SELECT * FROM courses WHERE title ILIKE 'algebra' AND seats > 99", null],
  ["SELECT * FROM courses WHERE title = 'Ancient History'", null],
])('the doubts about %s', async (query, doubt) => {
  const { output } = (await ask('Tell me', sql(query))).find(({ event }) => event === 'tool_result').data;
  expect([output.resultId, output.doubts]).toEqual(['query_1', doubt ? [expect.stringContaining(doubt)] : undefined]);
});

test.each([
  [
    "SELECT '城', town FROM buses b JOIN teachers t ON b.town = t.town GROUP BY town",
    "SELECT '城', b.town FROM buses b JOIN teachers t ON b.town = t.town GROUP BY b.town",
  ],
  ['SELECT name FROM teachers t JOIN pupils p ON t.teacher_id = p.best_mark', undefined],
  ['SELECT EXTRACT(YEAR FROM c.start_year) FROM courses c', 'SELECT c.start_year FROM courses c'],
  ['SELECT extract(month from start_year) FROM courses', undefined],
  ["SELECT '比', best_mark / worst_mark FROM pupils", "SELECT '比', best_mark * 1.0 / worst_mark FROM pupils"],
])('%s is offered as %s, and not run', async (query, mended) => {
  const results = (await ask('Tell me', sql(query))).filter(({ event }) => event === 'tool_result');
  expect(results.map(({ data: { output } }) => (output.error ?? output).mendedSql)).toEqual([mended]);
});

test("a shared answer keeps the values that a doubt quotes from the link's holder", async () => {
  model.script(sql("SELECT count(*) FROM teachers WHERE name = 'Diaz'"), say('None.'));
  const conversation = await user.conversation(sourceId);
  expect(JSON.stringify(await user.ask(conversation, 'How many?'))).toContain('Cy Diaz');
  const { turns } = await user.get(`/api/conversations/${conversation}`);
  const { url } = await user.post('/api/shares', { turnId: turns[0].id });
  const shown = await (await fetch(url.replace('/shared/', '/api/shared/'))).text();
  expect([shown.includes('query_1'), shown.includes('Cy Diaz')]).toEqual([true, false]);
});

test('tables past the size of a reply are briefed without their values', async () => {
  const wide = await user.newSource();
  const row = (text) => Array.from({ length: 300 }, (_, column) => `${text}_${column}`);
  const content = csv(row('c'), ...[...'abcdefghij'].map((letter) => row(letter.repeat(3) + '很长'.repeat(35))));
  for (const name of ['a.csv', 'b.csv', 'c.csv']) await user.import(content, { sourceId: wide, name });
  const { tables } = await brief(app.db, wide);
  expect(tables.map(({ columns }) => [columns.length, columns[0].facts?.commonValues.length])).toEqual([
    [300, 10],
    [300, 10],
    [300, undefined],
  ]);
});

test('the system prompt is the same whatever is asked, so that it can be cached', async () => {
  await ask('Who teaches art history?');
  const first = model.prompt();
  await ask('Which pupils were best in 2024?');
  expect(model.prompt()).toBe(first);
});

test('tables of one shape are described once, each with its own dates', async () => {
  const months = await user.newSource();
  for (const month of ['01', '02', '03'])
    await user.import(`day,shop,takings\n2025-${month}-01,Lyon,1\n2025-${month}-09,Graz,2\n`, {
      sourceId: months,
      name: `m${month}.csv`,
    });
  model.script(say('.'));
  await user.ask(await user.conversation(months), 'How did we do?');
  expect([model.prompt().match(/takings/g).length, model.prompt().match(/LIKE m01/g).length]).toEqual([1, 2]);
  expect(model.prompt()).toContain('2025-03-01 to 2025-03-09');
});
