import { beforeAll, describe, expect, test } from 'vitest';
import { call, say } from '../../support/scripted-model.ts';
import { useSharedAppWithModel } from '../../support/shared-app.ts';

const { app, model } = useSharedAppWithModel();
let user;
beforeAll(async () => {
  user = await app.guest();
});

const FILES = {
  accounts: 'Account ID,Country,Seats\nA1,France,10\nA2,France,20\nA3,Japan,5\n',
  invoices:
    'Invoice No,Account ID,Issued,Amount,Status\nI1,A1,2025-01-05,100.10,paid\nI2,A1,2025-02-05,200.20,paid\nI3,A3,2025-02-06,50,void\nI4,A9,2024-02-07,7,paid\nI5,A2,2025-04-01,,paid\n',
  tickets:
    'Ticket,Account ID,Opened,Priority\nT1,A1,2025-01-09,urgent\nT2,A1,2025-03-09,urgent\nT3,A2,2025-03-10,low\n',
};
const AMOUNT = { table: 'invoices', aggregate: 'sum', column: 'amount' };
const COUNTRY = { table: 'accounts', column: 'country' };
const PAID = { table: 'invoices', column: 'status', test: 'equals', value: 'paid' };

async function shop(files = FILES) {
  const sourceId = await user.newSource();
  const tables = {};
  for (const [name, content] of Object.entries(files))
    tables[name] = await user.import(content, { sourceId, name: `${name}.csv` });
  const path = `/api/sources/${sourceId}`;
  return { ...tables, sourceId, path, explore: (plan) => user.post(`${path}/explore`, { plan }) };
}

describe('a plan', () => {
  let source;
  beforeAll(async () => {
    source = await shop();
  });

  test('of two fact tables repeats neither, and says in either language what it left out', async () => {
    const plan = { measures: [AMOUNT, { table: 'tickets', aggregate: 'count' }], by: [COUNTRY] };
    const { rows, reading, chart } = await source.explore(plan);
    expect(rows).toEqual([
      ['France', '300.30', '3'],
      ['Japan', '50', '0'],
      [null, '7', '0'],
    ]);
    expect(reading).toBe(
      'Sum of Amount in invoices and number of rows in tickets, by Country of accounts. ' +
        'It matches invoices to accounts by Account ID and tickets to accounts by Account ID. ' +
        'Rows of invoices with no match in accounts are in the empty group; the whole table has 1. ' +
        'Rows with no Amount are left out of its figure; all of invoices has 1.',
    );
    expect(chart).toMatchObject({ type: 'bar', x: 'country', y: ['sum_amount'] });
    const chinese = await user.fetch(
      'POST',
      `${source.path}/explore`,
      { plan },
      { headers: { 'accept-language': 'fr, zh-CN;q=0.9, en;q=0.8' } },
    );
    expect((await chinese.json()).reading).toMatch(
      /^invoices 中 Amount 的合计和 tickets 的行数，按 accounts 的 Country 分组。/,
    );
  });

  test.each([
    [
      'a condition on the many side',
      {
        measures: [{ table: 'accounts', aggregate: 'sum', column: 'seats' }],
        where: [{ table: 'tickets', column: 'priority', test: 'equals', value: 'urgent' }],
      },
      [['10']],
    ],
    [
      'a change from a period that is left out',
      {
        measures: [{ ...AMOUNT, show: 'changeFromPrevious' }],
        by: [{ table: 'invoices', column: 'issued', grain: 'year' }],
        where: [{ table: 'invoices', column: 'issued', test: 'during', value: '2025' }],
      },
      [['2025-01-01', expect.stringMatching(/^4904\.28571428/)]],
    ],
    [
      "each measure's own date",
      {
        measures: [AMOUNT, { table: 'tickets', aggregate: 'count' }],
        by: [{ grain: 'month' }],
        where: [{ test: 'during', value: '2025-Q1' }],
      },
      [
        ['2025-01-01', '100.10', '1'],
        ['2025-02-01', '250.20', '0'],
        ['2025-03-01', null, '2'],
      ],
    ],
    [
      'an order, a threshold and a limit',
      {
        measures: [AMOUNT],
        by: [COUNTRY],
        having: [{ measure: 0, test: 'greaterThan', value: 10 }],
        order: [{ measure: 0, direction: 'asc' }],
        limit: 1,
      },
      [['Japan', '50']],
    ],
    [
      'a running total from the largest',
      { measures: [{ ...AMOUNT, show: 'runningTotal' }], by: [COUNTRY], order: [{ measure: 0, direction: 'desc' }] },
      [
        ['France', '300.30'],
        ['Japan', '350.30'],
        [null, '357.30'],
      ],
    ],
    [
      'division by zero',
      {
        measures: [{ divide: [AMOUNT, { table: 'tickets', aggregate: 'count' }] }],
        where: [{ ...COUNTRY, test: 'equals', value: 'Japan' }],
      },
      [[null]],
    ],
    [
      'text that looks like SQL',
      { measures: [AMOUNT], where: [{ ...PAID, test: 'notEquals', value: "x'); select -- \\ from (" }] },
      [['357.30']],
    ],
  ])('takes %s', async (_, plan, rows) => {
    expect((await source.explore(plan)).rows).toEqual(rows);
  });

  test.each([
    [{ measures: [{ ...AMOUNT, column: 'status' }] }, /status is text/],
    [{ measures: [{ ...AMOUNT, column: 'nope' }] }, /no column named nope/],
    [{ measures: [{ ...AMOUNT, table: 'pg_roles' }] }, /no table named pg_roles/],
    [{ measures: [{ ...AMOUNT, metric: 'x' }] }, /either a table/],
    [{ measures: [{ metric: 'x' }] }, /no metric named x/],
    [{ measures: [{ ...AMOUNT, show: 'changeFromPrevious' }], by: [COUNTRY] }, /one group by a date/],
    [{ measures: [AMOUNT], by: [{ ...COUNTRY, grain: 'month' }] }, /needs a date/],
    [{ measures: [AMOUNT], where: [{ test: 'during', value: '2025-02-30/2025-03-01' }] }, /not a period/],
    [{ measures: [AMOUNT], where: [{ ...PAID, column: 'amount', value: '1 OR true' }] }, /needs a number/],
    [{ measures: [AMOUNT], order: [{ measure: 1 }] }, /does not have/],
  ])('%j is refused', async (plan, message) => {
    await expect(source.explore(plan)).rejects.toMatchObject({ status: 422, message: expect.stringMatching(message) });
  });

  test('is a tool of the model, whose figures are checked and charted', async () => {
    const chart = { resultId: 'query_1', type: 'bar', title: 'Paid', x: 'country', y: ['sum_amount'] };
    model.script(
      call('explore', { plan: { measures: [{ ...AMOUNT, column: 'status' }] } }),
      call('explore', { plan: { measures: [AMOUNT], by: [COUNTRY], where: [PAID] } }),
      call('renderChart', chart),
      say('France paid 300.30.'),
    );
    const events = await user.ask(await user.conversation(source.sourceId), 'Who paid?');
    expect(events.filter(({ event }) => event === 'tool_result').map(({ data }) => data)).toMatchObject([
      { kind: 'failure', output: { error: { code: 'INVALID_PLAN' } } },
      { kind: 'rows', output: { resultId: 'query_1', reading: expect.stringContaining('where Status is paid') } },
      { kind: 'drawn' },
    ]);
    expect(events.at(-1).data.figures).toMatchObject([{ verified: true }]);
    expect(JSON.stringify(model.requests[0].tools)).not.toContain('$ref');
  });

  test('is a tool over MCP', async () => {
    const reader = await user.withToken({ readOnly: true });
    const params = {
      name: 'explore',
      arguments: { sourceId: source.sourceId, plan: { measures: [AMOUNT], where: [PAID] } },
    };
    const reply = await reader.fetch(
      'POST',
      '/api/mcp',
      { jsonrpc: '2.0', id: 1, method: 'tools/call', params },
      { headers: { accept: 'application/json, text/event-stream' } },
    );
    expect(JSON.parse((await reply.json()).result.content[0].text)).toMatchObject({
      rows: [['307.30']],
      reading: expect.stringContaining('Status is paid'),
    });
  });

  test('is offered to start with, and each of those runs', async () => {
    const { starters } = await user.get(`${source.path}/starters`);
    expect(starters[0].en).toBe('Sum of Amount in invoices, by Status');
    for (const { plan } of starters) expect((await source.explore(plan)).chart).not.toBeNull();
  });
});

test('a join is never guessed', async () => {
  const source = await shop({
    airports: 'Code,City\nLHR,London\nCDG,Paris\nPVG,Shanghai\nHND,Tokyo\n',
    flights: 'Origin,Destination,Seats\nLHR,CDG,1\nCDG,PVG,2\nPVG,LHR,4\nLHR,PVG,8\n',
    weather: 'Sky,Days\nblue,3\n',
  });
  const seats = (by) =>
    source.explore({ measures: [{ table: 'flights', aggregate: 'sum', column: 'seats' }], by, limit: 1 });
  const city = { table: 'airports', column: 'city' };
  await expect(seats([{ table: 'weather', column: 'sky' }])).rejects.toThrow(
    /No relationship leads from flights to weather/,
  );
  await expect(seats([city])).rejects.toThrow(/more than one way.*flights\.origin or flights\.destination/);
  expect(
    (
      await seats([
        { ...city, via: 'origin' },
        { ...city, via: 'destination' },
      ])
    ).rows,
  ).toEqual([['London', 'Shanghai', '8']]);
});

test('a key that an edit or an append repeats doubles nothing', async () => {
  const source = await shop();
  const france = async () => (await source.explore({ measures: [AMOUNT], by: [COUNTRY] })).rows[0];
  expect(await france()).toEqual(['France', '300.30']);
  await user.edit(source.accounts, 2, 'account_id', 'A1');
  expect(await france()).toEqual(['France', '300.30']);
  await user.change(source.accounts, 'undo');
  await user.mergeAnyway(source.accounts, 'Account ID,Country,Seats\nA1,France,1\n');
  expect(await france()).toEqual(['France', '300.30']);
});

describe('a metric', () => {
  const NET = {
    name: 'Net revenue',
    synonyms: ['净收入'],
    measure: { ...AMOUNT, where: [PAID] },
    format: { style: 'currency', currency: '€' },
  };

  test('means the same in a tile, a link, a verified question and a prompt, through a rename and a change', async () => {
    const { path, sourceId, invoices, explore } = await shop();
    const { id } = await user.post(`${path}/metrics`, NET);
    const plan = { measures: [{ metric: '净收入' }], by: [{ table: 'invoices', column: 'status' }] };
    const { chartSpec: chart, headings } = await explore(plan);
    expect(headings[1]).toMatchObject({ style: 'currency', unit: '€' });
    const board = await user.post('/api/boards', { name: 'Monthly' });
    const tile = await user.post(`/api/boards/${board.id}/tiles`, { sourceId, title: 'Net', plan, chart });
    const link = new URL((await user.post('/api/shares', { boardId: board.id })).url).pathname;
    const verified = await user.post(`${path}/questions`, { question: 'Net?', plan, chart });

    await user.clean(invoices, [
      { kind: 'rename', column: 'amount', to: 'Gross' },
      { kind: 'rename', column: 'status', to: 'State' },
    ]);
    expect(await user.get(`/api${link}/tiles/${tile.id}`)).toMatchObject({
      result: { rows: [['paid', '307.30']] },
      chart: { x: 'state' },
      reading: expect.stringContaining('Net revenue is the sum of Gross in invoices (where State is paid).'),
    });
    const measure = { ...AMOUNT, column: 'gross' };
    await user.send('PUT', `${path}/metrics/${id}`, { ...NET, measure });
    const conversation = await user.conversation(sourceId);
    const events = await user.ask(conversation, 'Net?', { verifiedQuestionId: verified.id });
    expect(events.find(({ event }) => event === 'chart').data.data).toEqual([
      { state: 'paid', 净收入: '307.30' },
      { state: 'void', 净收入: '50' },
    ]);

    model.script(say('Yes.'));
    await user.ask(conversation, 'Net revenue?');
    expect(model.requests.at(-1).messages[0].content).toMatch(
      /metric: "Net revenue" or "净收入" is "SELECT sum\(invoices\.gross\)/,
    );
    await expect(user.send('DELETE', `${path}/metrics/${id}`)).rejects.toThrow(/is used by: Net, Net\?/);
    await expect(user.send('PUT', `${path}/metrics/${id}`, { name: NET.name, measure })).rejects.toThrow(
      /净收入 is used by/,
    );
  });

  test('must work, and have a name of its own', async () => {
    const { path } = await shop();
    await user.post(`${path}/metrics`, NET);
    await user.post(`${path}/metrics`, { name: 'Share', measure: { divide: [{ metric: NET.name }, AMOUNT] } });
    await expect(user.post(`${path}/metrics`, { name: '净收入', measure: AMOUNT })).rejects.toThrow(
      /already stands for/,
    );
    await expect(user.post(`${path}/metrics`, { ...NET, measure: { metric: 'Share' } })).rejects.toThrow(
      /defined by itself/,
    );
    await expect(
      user.post(`${path}/metrics`, { name: 'Odd', measure: { ...AMOUNT, column: 'nope' } }),
    ).rejects.toMatchObject({ status: 422 });
  });

  test('is suggested by a verified query, without its period, and by the profile', async () => {
    const { path } = await shop();
    await user.post(`${path}/questions`, {
      question: 'Paid?',
      sql: "SELECT sum(amount) FROM invoices WHERE status = 'paid' AND extract(year FROM issued) = 2025",
    });
    expect((await user.get(`${path}/metric-suggestions`)).metrics.slice(0, 2)).toEqual([
      {
        name: 'Sum of Amount (where Status is paid)',
        synonyms: [],
        measure: { ...AMOUNT, where: [PAID] },
        date: { table: 'invoices', column: 'issued' },
      },
      expect.objectContaining({ measure: AMOUNT }),
    ]);
  });

  test("of the demo agrees with its orders' own totals", async () => {
    const { id } = await user.demo();
    const { rows } = await user.post(`/api/sources/${id}/explore`, {
      plan: { measures: [{ metric: 'Revenue' }, { metric: 'Orders' }] },
    });
    expect(rows).toEqual(
      (await user.query(id, "SELECT sum(total_amount), count(*) FROM orders WHERE status <> 'cancelled'")).rows,
    );
  });

  test('travels with all else that a source knows, and what does not fit is listed', async () => {
    const { path, invoices } = await shop();
    await user.post(`${path}/metrics`, {
      name: 'Per ticket',
      measure: { divide: [AMOUNT, { table: 'tickets', aggregate: 'count' }] },
    });
    await user.post(`${path}/metrics`, NET);
    await user.post(`${path}/metrics`, {
      name: 'Per ticket',
      measure: { divide: [{ metric: NET.name }, { table: 'tickets', aggregate: 'count' }] },
    });
    await user.send('PATCH', `/api/tables/${invoices.id}`, { description: 'Sent', columns: { amount: 'Before tax' } });
    await user.send('PUT', `${path}/glossary`, { glossary: [{ term: 'void', meaning: 'Withdrawn' }] });
    await user.send('PUT', `${path}/relationships`, {
      from: { table: 'invoices', column: 'account_id' },
      to: { table: 'accounts', column: 'account_id' },
      status: 'confirmed',
    });
    await user.post(`${path}/questions`, { question: 'Net?', plan: { measures: [{ metric: NET.name }] } });
    const file = await user.get(`${path}/knowledge`);

    const same = await shop();
    for (const _ of ['once', 'twice'])
      expect(await user.post(`${same.path}/knowledge`, file)).toEqual({ imported: 7, skipped: [] });
    const copy = await user.get(`${same.path}/knowledge`);
    expect({ ...copy, metrics: copy.metrics.toReversed() }).toEqual(file);
    const smaller = await shop({ invoices: FILES.invoices });
    expect((await user.post(`${smaller.path}/knowledge`, file)).skipped.map(({ name }) => name)).toEqual([
      'invoices.account_id',
      'Per ticket',
    ]);
  });
});
