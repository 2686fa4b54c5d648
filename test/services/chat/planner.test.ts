import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { useApp } from '../../support/app.ts';
import { say, useScriptedModel } from '../../support/scripted-model.ts';
import { sampleOf, useSmallModel } from '../../support/small-model.ts';

const model = useScriptedModel();
const app = useApp();
const askSmall = useSmallModel(app, model);

const FILES = {
  clients: `client_id,name,region,joined,left_on,vip
1,Ann Reed,North,2023-01-05,,yes
2,Bo *Lin*,South,2024-02-01,2025-06-30,no
3,Cy Diaz,South,2024-03-01,,no
4,Ann Reed,North,2025-01-01,,no
5,Di Moss,West,2025-02-01,,yes`,
  orders: `order_no,client_id,placed,shipped,status,amount,units
11,1,2024-03-01,2024-03-03,paid,100,1
12,1,2025-03-01,2025-03-05,paid,200,2
13,2,2024-05-01,,void,400,3
14,2,2025-05-01,2025-05-07,paid,800,4
15,3,2025-05-09,,overdue,1600,5
16,4,2025-12-31,2026-01-04,paid,3200,5`,
  calls: 'call_id,client_id,minutes\n1,1,10\n2,1,20\n3,3,40',
};
let user;
let sourceId;

async function newSource(files) {
  const id = await user.newSource();
  const tables = [];
  for (const [name, content] of Object.entries(files))
    tables.push(await user.import(content, { sourceId: id, name: `${name}.csv` }));
  return { id, tables };
}

beforeAll(async () => {
  user = await app.guest();
  sourceId = (await newSource(FILES)).id;
});

async function ask(conversationId, message, ...replies) {
  model.script(...replies.map((reply) => (typeof reply === 'string' ? say(reply) : reply)));
  const { events } = await askSmall(user, { conversationId, message });
  const result = events.findLast(({ data }) => data.kind === 'rows')?.data.output;
  const cells = result?.rows.map((row) =>
    row.map((cell) => (/^-?\d+\.\d+$/.test(cell) ? Number(Number(cell).toFixed(2)) : cell)).join(' '),
  );
  const text = events.flatMap(({ data }) => data.delta ?? []).join('');
  const sql = events.findLast(({ data }) => data.input?.sql)?.data.input.sql ?? result?.sql;
  return {
    ...events.at(-1).data,
    events,
    cells,
    text,
    sql,
    warnings: events.at(-1).data.caveats?.flatMap(({ kind, key }) => (['unsure', 'ignored'].includes(kind) ? key : [])),
  };
}
const askAnew = async (...given) => ask(await user.conversation(sourceId), ...given);

const [COUNT, SUM] = ['SELECT COUNT(*) FROM orders;', 'SELECT SUM(amount) FROM orders;'];

test.each([
  ['Why did the amount fall in 2025?', /^From 2024 to 2025 it rose\./],
  ['为什么 2025 年的金额下降了？', /^从 2024 到 2025，这个数字上升了。/],
])('%s is explained by groups, in its true direction', async (question, text) => {
  const answer = await askAnew(question, SUM);
  expect(answer).toMatchObject({ text: expect.stringMatching(text), cells: [' total 500 5800 5300'], warnings: [] });
});

// Each sketch leaves out or gets wrong what a small model does.
test.each([
  ['What was the paid amount in 2025?', SUM, '4200'],
  ['2025年5月 South 的总金额是多少？', SUM, '2400'],
  ['Total amount by region, excluding void orders', SUM, 'North 3500', 'South 2400'],
  ...['Total amount by client', 'Amount by clients?', 'Total amount per client', 'Total amount by client name'].map(
    (question) => [question, SUM, 'Ann Reed 4 3200', 'Cy Diaz 3 1600', 'Bo *Lin* 2 1200', 'Ann Reed 1 300'],
  ),
  ['How many orders were placed by client in 2024?', COUNT, 'Ann Reed 1 1', 'Bo *Lin* 2 1'],
  ['Total amount per region', SUM, 'North 3500', 'South 2800'],
  ['How many orders were placed by clients in the South?', COUNT, '3'],
  ['Total amount by VIP clients', SUM, '300'],
  ['Total amount for each VIP client', SUM, 'Ann Reed 1 300'],
  ['What is the average amount per order?', 'SELECT AVG(amount) FROM orders;', '1050'],
  ['Clients with a total over 2000', SUM, 'Ann Reed 4 3200'],
  ['Regions whose total amount is over 3000', SUM, 'North 3500'],
  ['The total amount for each quarter of 2025', SUM, '2025-01-01 200', '2025-04-01 2400', '2025-10-01 3200'],
  ['How many clients placed an order in 2024?', COUNT, '2'],
  ['How many clients have never placed an order?', COUNT, '1'],
  ['How many clients have no paid orders?', COUNT, '2'],
  ['How many clients have orders in both 2024 and 2025?', COUNT, '2'],
  ['How many clients have at least 2 orders?', COUNT, '2'],
  ['How many clients have fewer than 2 orders?', COUNT, '3'],
  ['How many clients have fewer than 2 paid orders?', COUNT, '4'],
  ['How many clients have between 0 and 1 orders?', COUNT, '3'],
  ['How many clients do not have more than 1 order?', COUNT, '3'],
  ['Which regions have fewer than 3 orders?', COUNT, 'West 0 1'],
  ['Which clients have a total amount over 500 and under 2000?', SUM, 'Cy Diaz 3 1600', 'Bo *Lin* 2 1200'],
  ['Which clients have more than 1 order and a total amount over 1000?', SUM, 'Bo *Lin* 2 1200 2'],
  ['How many clients have no orders over 500?', COUNT, '2'],
  ['Total amount from November to March 2025', SUM, '200'],
  ['How many active clients are there?', COUNT, '4'],
  ['How many VIP clients are there?', COUNT, '2'],
  ['How many orders have not shipped?', COUNT, '2'],
  ['How many orders have an amount over 500?', COUNT, '3'],
  ['What percentage of the orders in 2025 were paid?', COUNT, '75 3 4'],
  ['What percentage of paid orders came from the North?', COUNT, '75 3 4'],
  ['各 region 的 void 订单占全部订单的百分之几？', COUNT, 'South 33.33 1 3', 'North 0 0 3'],
  ['What percentage of the paid amount comes from each region?', SUM, 'North 3500 81.4', 'South 800 18.6'],
  ['What is the ratio of paid orders to void orders?', COUNT, '4'],
  ['By what percentage did the amount change from 2024 to 2025?', SUM, '500 5800 5300 1060'],
  ['Which region grew the most in amount from 2024 to 2025?', SUM, 'North 100 3400 3300 3300'],
  ['On average, how many days between placed and shipped?', 'SELECT AVG(units) FROM orders;', '4'],
  ['What is the average number of orders per client?', COUNT, '1.2'],
  ['How many regions had orders in 2025 but not in 2024?', 'SELECT COUNT(DISTINCT region) FROM clients;', '0'],
  ['How many statuses have orders in both 2024 and 2025?', COUNT, '1'],
  ['How many orders over 150 were placed in May?', COUNT, '2'],
  ['How many orders did clients who joined in 2024 have in 2025?', COUNT, '2'],
  ['How many orders are waiting to be shipped?', COUNT, '2'],
  ['Which region grew fastest in amount from 2024 to 2025?', SUM, 'North 100 3400 3300 3300'],
  ['How many orders are unpaid?', COUNT, '2'],
  ['Which clients have paid more than 1,000 in total?', SUM, 'Ann Reed 4 3200'],
  ['Amount minus units for the South', SUM, '2788'],
  ['For each region, the total of paid orders and the number of calls', SUM, 'North 3500 2', 'South 800 1'],
  [
    'Which three clients have the highest amount?',
    'SELECT name, amount FROM orders;',
    'Ann Reed 4 3200',
    'Cy Diaz 3 1600',
    'Bo *Lin* 2 1200',
  ],
  ['Which client has the highest amount in each region?', SUM, 'North Ann Reed 4 3200', 'South Cy Diaz 3 1600'],
  ['List the clients in the South, in alphabetical order', 'SELECT name FROM clients;', 'Bo *Lin*', 'Cy Diaz'],
])('"%s"', async (question, sketch, ...cells) => {
  expect(await askAnew(question, sketch)).toMatchObject({ cells, warnings: [] });
});

test('the server words the answer from its cells, as text, and draws it', async () => {
  const { text, figures, events } = await askAnew('What is the total amount of each client in the South?', SUM);
  expect(text).toBe(
    'Sum of amount in orders, by name of clients and client_id of clients, where region of clients is South: Cy Diaz · 3 (1,600); Bo \\*Lin\\* · 2 (1,200).',
  );
  expect(figures.map(({ at, text: own, state, cell }) => [text.slice(at, at + own.length), state, cell.row])).toEqual([
    ['1,600', 'checked', 0],
    ['1,200', 'checked', 1],
  ]);
  expect([events.some(({ event }) => event === 'chart'), model.requests.length]).toEqual([true, 1]);
  expect((await askAnew('2025 年比 2024 年的金额变化了多少？', SUM)).text).toMatch(
    /变化量：5,300，即 1,060\.0%（从 500 到 5,800）。$/,
  );
});

test('a tie at the limit is told', async () => {
  const answers = [
    await askAnew('Which order has the most units?', 'SELECT order_no, units FROM orders;'),
    await askAnew('Which order has the fewest units?', 'SELECT order_no, units FROM orders;'),
  ];
  expect(answers.map(({ text }) => text.includes('tie with'))).toEqual([true, false]);
});

test('a follow-up changes the plan before it, and asks no model', async () => {
  const conversation = await user.conversation(sourceId);
  await ask(conversation, 'What was the paid amount in 2025?', SUM);
  for (const [message, ...cells] of [
    ['Only the North', '3400'],
    ['And the year before?', '100'],
    ['South 呢？', ''],
    ['What about void?', '400'],
    ['Break it down by region', 'South 400'],
  ])
    expect([message, (await ask(conversation, message)).cells, model.requests.length]).toEqual([message, cells, 0]);
  expect((await ask(conversation, 'And how many of them are there?', COUNT)).cells).toEqual(['1']);
  expect((await ask(conversation, 'How many orders are there?', COUNT)).cells).toEqual(['6']);
});

test('a bound in a follow-up is on the groups, unless it names the rows', async () => {
  const conversation = await user.conversation(sourceId);
  await ask(conversation, 'Total amount by region', SUM);
  for (const [message, ...cells] of [
    ['Only regions over 3000', 'North 3500'],
    ['And those over 2000?', 'North 3500', 'South 2800'],
    ['Only orders over 500', 'North 3200', 'South 2400'],
    ['Only those with over 4 units', 'North 3200'],
  ])
    expect([message, (await ask(conversation, message)).cells]).toEqual([message, cells]);
});

test('an amount that looks like a year gives a follow-up no year', async () => {
  const conversation = await user.conversation(sourceId);
  await ask(conversation, 'How many orders have an amount over 2000?', COUNT);
  expect((await ask(conversation, 'And in December?')).cells).toEqual(['1']);
});

test('a verified question does not answer one with another sign', async () => {
  const { id } = await newSource({ orders: FILES.orders });
  const sql = 'SELECT count(*) FROM orders WHERE amount > 300';
  await user.post(`/api/sources/${id}/questions`, { question: 'How many orders have an amount > 300?', sql });
  expect((await ask(await user.conversation(id), 'How many orders have an amount < 300?', COUNT)).cells).toEqual(['2']);
});

test('a follow-up changes a plan that the user made', async () => {
  const conversationId = await user.conversation(sourceId);
  const plan = { measures: [{ table: 'orders', aggregate: 'sum', column: 'units' }] };
  await user.ask(conversationId, 'Units', { query: { plan } });
  expect((await ask(conversationId, 'only paid ones')).cells).toEqual(['12']);
});

describe('what it cannot be sure of', () => {
  test.each([
    ['What was the profit in 2025?', [], 'anything on “profit”'],
    ['How many orders came from Narnia?', [], 'anything on “Narnia”'],
    ['What is the average age of clients?', ['none'], 'anything on “age”'],
    ['Which industry has the most clients?', ['region', 'sector, field;'], 'anything on “industry”'],
    ['客户的平均年龄是多少？', ['age;'], '关于“年龄”的数据'],
    ['Why did orders fall?', [], 'the reasons behind its figures'],
    ['How many orders were there in 2019?', [COUNT], 'rows for 2019, since placed runs from 2024-03-01 to 2025-12-31'],
  ])('"%s" cannot be said', async (question, replies, missing) => {
    expect(await askAnew(question, ...replies)).toMatchObject({ missing, cells: undefined, figures: [] });
  });

  test.each([
    ['How many orders have a gmail email?', 'anything on “gmail” (masked, and so not searched: email)'],
    ['订单的平均年龄是多少？', '关于“年龄”的数据（email 已脱敏，未在其中查找）'],
  ])('"%s" names the masked column, where its word may be', async (question, missing) => {
    const { id } = await newSource({ orders: 'order_no,email\n1,a@gmail.example\n2,narnia@corp.example' });
    expect(await ask(await user.conversation(id), question, 'none', 'none')).toMatchObject({ missing });
  });

  test.each([
    ['逾期的订单有多少笔？', ['overdue;', COUNT], ['1'], []],
    ['How many orders are outstanding?', ['status', 'overdue, unsettled;', COUNT], ['1'], ['caveat.guessed']],
    ['How many orders have we bagged lately?', ['none', 'none', COUNT], ['6'], ['caveat.unknownWords']],
    ['How many orders are there, with minutes?', [COUNT], ['6'], ['caveat.ignored']],
    ['Total amount by clients in the South', [SUM], ['2800'], ['caveat.ignored']],
    ['Total amount by order', [SUM], ['6300'], ['caveat.ignored']],
    ['Average amount per client', ['SELECT AVG(amount) FROM orders;'], ['1050'], ['caveat.ignored']],
    ['Clients with a total under 1000', [SUM], ['Ann Reed 1 300'], ['caveat.lostGroups']],
    ['总金额低于1000的客户', [SUM], ['Ann Reed 1 300'], ['caveat.lostGroups']],
    ['How many clients have a total amount under 1000?', [SUM], ['1'], ['caveat.lostGroups']],
    ['Which statuses have fewer than 2 orders in 2025?', [COUNT], ['overdue 1'], ['caveat.lostGroups']],
    ['Which client has the lowest total amount?', [SUM], ['Ann Reed 1 300'], ['caveat.lostGroups']],
    ['How many orders, plus 7?', ['none', COUNT], ['6'], ['caveat.ignored', 'caveat.unknownWords']],
    ...['are not between 500 and 2000', 'have an amount under 500 or over 2000'].map((words) => [
      `How many orders ${words}?`,
      [COUNT, 'SELECT count(*) FROM orders WHERE amount < 500 OR amount > 2000;'],
      ['4'],
      ['caveat.unaided'],
    ]),
    [
      'How many orders are void or have an amount over 1000?',
      [COUNT, "SELECT count(*) FROM orders WHERE status = 'void' OR amount > 1000;"],
      ['3'],
      ['caveat.unaided'],
    ],
    [
      'How many orders are void or have an amount over 1000?',
      [COUNT, 'SELECT nope FROM orders;', COUNT],
      ['6'],
      ['caveat.ignored', 'caveat.unaided'],
    ],
  ])('"%s" is answered, with what was guessed or left', async (question, replies, cells, warnings) => {
    expect(await askAnew(question, ...replies)).toMatchObject({ cells, warnings });
  });

  test('a very long question is refused, and not read in part', async () => {
    expect(await askAnew('How many orders? '.repeat(60))).toMatchObject({ code: 'BAD_REQUEST', key: 'turn.tooLong' });
  });

  test('a follow-up on a refusal is not answered as a question of its own', async () => {
    const conversation = await user.conversation(sourceId);
    await ask(conversation, 'What was the profit in 2025?');
    expect(await ask(conversation, 'And in 2024?')).toMatchObject({
      cells: undefined,
      text: expect.stringContaining('whole question'),
    });
  });

  test('a greeting is told what there is to ask about', async () => {
    expect((await askAnew('Hello', 'none')).text).toContain('calls (call_id, client_id, minutes)');
  });

  test('a guess is still told after a follow-up', async () => {
    const conversation = await user.conversation(sourceId);
    await ask(conversation, 'How many orders are outstanding?', 'status', 'overdue, unsettled;', COUNT);
    expect(await ask(conversation, 'And in 2025?')).toMatchObject({ cells: ['1'], warnings: ['caveat.guessed'] });
  });

  test('a guess is still told after a refusal and a follow-up', async () => {
    const conversation = await user.conversation(sourceId);
    await ask(conversation, 'How many orders are outstanding?', 'status', 'overdue, unsettled;', COUNT);
    await ask(conversation, 'And in 2019?');
    expect(await ask(conversation, 'And in 2025?')).toMatchObject({ cells: ['1'], warnings: ['caveat.guessed'] });
  });

  test('groups with no rows are told of only while zero meets the bound', async () => {
    const conversation = await user.conversation(sourceId);
    await ask(conversation, 'Clients with a total under 1000', SUM);
    expect(await ask(conversation, 'And those over 2000?')).toMatchObject({ cells: ['Ann Reed 4 3200'], warnings: [] });
  });

  test('"best" is asked about, and the reply goes with its question', async () => {
    const conversation = await user.conversation(sourceId);
    const { events } = await ask(conversation, 'Which region is best?');
    expect(events[0].data).toMatchObject({
      name: 'askUser',
      input: { options: ['By amount', 'By units', 'By minutes'] },
    });
    expect((await ask(conversation, 'By minutes', 'SELECT region, SUM(minutes) FROM calls;')).cells).toEqual([
      'South 40',
    ]);
  });

  test('one of several dates is not taken in silence', async () => {
    const { id } = await newSource({
      trips: 'booked,travelled,fare\n2024-12-01,2025-01-05,10\n2025-01-02,2025-02-01,20',
    });
    const answer = async (question) => ask(await user.conversation(id), question, 'SELECT SUM(fare) FROM trips;');
    expect(await answer('The total fare in 2025?')).toMatchObject({ warnings: ['caveat.unnamedDate'] });
    expect(await answer('The total fare travelled in 2025?')).toMatchObject({ cells: ['30'], warnings: [] });
  });

  test('one of several sheets of one shape is not taken for them all', async () => {
    const { id } = await newSource({ spring: 'shop,amount\nLyon,1\nLyon,2', autumn: 'shop,amount\nLyon,4\nLyon,8' });
    const answer = async (question) =>
      ask(await user.conversation(id), question, 'SELECT SUM(spring.amount) FROM spring;');
    expect([
      (await answer('The total amount?')).warnings,
      (await answer('The total amount of spring?')).warnings,
    ]).toEqual([['caveat.siblings'], []]);
  });
});

test('it follows what is taught, appended, renamed and undone', async () => {
  const rows = Array.from({ length: 24 }, (_, n) => `Shop ${n % 12},paid,1,10`).join('\n');
  const {
    id,
    tables: [table],
  } = await newSource({ sales: `shop,status,qty,price\n${rows}\nOld Mill,void,2,50` });
  const answer = async (question, sketch) => ask(await user.conversation(id), question, sketch);
  const units = (column) => `SELECT SUM(${column}) FROM sales;`;
  expect((await answer('What was the revenue of Old Mill?', units('price'))).cells).toEqual(['100']);
  expect((await answer('What qty did Newgate sell?')).missing).toContain('Newgate');

  await user.mergeAnyway(table, 'shop,status,qty,price\nNewgate,paid,7,10');
  await user.clean(table, [{ kind: 'rename', column: 'qty', to: 'pieces' }]);
  expect((await answer('How many pieces did Newgate sell?', units('pieces'))).cells).toEqual(['7']);
  await user.change(table, 'undo');
  await user.send('PUT', `/api/sources/${id}/glossary`, {
    glossary: [{ term: 'throughput', meaning: 'The qty that is not void.' }],
  });
  expect((await answer('What is our total throughput?', units('qty'))).cells).toEqual(['31']);

  await user.post(`/api/sources/${id}/questions`, {
    question: 'What is the magic number?',
    sql: 'SELECT max(price) FROM sales',
  });
  expect(await answer('what is the magic number')).toMatchObject({ text: 'The result is 50.', warnings: [] });
});

test('all but its last message is the same for every question', async () => {
  await askAnew('How many clients are in the North?', COUNT);
  const first = model.requests[0].messages.slice(0, -1);
  await askAnew('2025年的总金额是多少？', SUM);
  expect(model.requests[0].messages.slice(0, -1)).toEqual(first);
});

test('whatever a model writes under its grammar, no year or value is lost without a word', async () => {
  const questions = [
    ['What was the paid amount in 2025?', '2025', 'paid'],
    ['Which two clients in the South had the most units in Q2 2025, and how many orders?', '2025-04', 'South'],
    ['What percentage of orders over 150 were void in each month of 2024?', '2024', 'void'],
    ['The ratio of minutes to units for the North', 'North'],
    ['List the overdue orders since 2025, largest first', '2025', 'overdue'],
  ];
  let answered = 0;
  const property = fc.asyncProperty(
    fc.constantFrom(...questions),
    fc.infiniteStream(fc.nat()),
    async ([question, ...wanted], random) => {
      const reply = ({ grammar }) =>
        say(grammar.includes('"WITH "') ? 'SELECT 1;' : sampleOf(grammar, (count) => random.next().value % count));
      const { sql, warnings, code, missing, figures } = await askAnew(question, ...Array(4).fill(reply));
      expect(code).toBeUndefined();
      if (missing) return;
      if (wanted.every((part) => sql.includes(part))) answered++;
      else expect([sql, warnings[0], figures.some(({ verified }) => verified)]).toEqual([sql, 'caveat.ignored', false]);
    },
  );
  await fc.assert(property, {
    seed: Number(process.env.PROPERTY_SEED ?? 1),
    numRuns: Number(process.env.PROPERTY_SCALE ?? 1) * 60,
    endOnFailure: true,
  });
  expect(answered).toBeGreaterThan(40);
}, 120_000);
