// What a team keeps, for store-release.ts: all that migrations 002 to 009 have a place for.
import { share } from './team.ts';
import { User } from './user.ts';

const ORDERS = 'Ref,Day,Customer,Amount';
const FILES = {
  january: `${ORDERS}\nA1,03/01/2025,1,"$1,200.00"\nA2,17/01/2025,2,$80.50\nA2,17/01/2025,2,$80.50\nA3,28/01/2025,3,$40.00\n`,
  february: `${ORDERS}\nA4,04/02/2025,1,$300.00\nA5,19/02/2025,2,$25.00\n`,
  mistake: `${ORDERS}\nX1,20/02/2025,3,$999.00\n`,
  march: `${ORDERS}\nA7,05/03/2025,3,$60.00\nA8,21/03/2025,1,$10.00\n`,
  customers:
    'id,name,e-mail,desk phone,region\n1,Ada Quill,ada@example.com,+44 20 7946 0001,North\n2,Bo Reed,bo@example.com,+44 20 7946 0002,South\n3,Cy Thorn,cy@example.com,+44 20 7946 0003,North\n',
  payments: 'order id,paid\nA1,1200.00\nA2,80.00\nZ9,5.00\n',
  late: 'order id,paid\nA2,80.00\nA4,300.00\nTotal,380.00\n',
  budget: 'region,Jan,Feb\nNorth,100,110\nSouth,50,55\n',
};
const STEPS = [
  { kind: 'rename', column: 'ref', to: 'order_id' },
  { kind: 'dates', columns: ['day'], order: 'dmy' },
  { kind: 'numbers', columns: ['amount'] },
  { kind: 'dropDuplicates' },
  { kind: 'formula', name: 'tax', formula: 'ROUND([Amount] * 0.2, 2)' },
  { kind: 'origin', name: 'file' },
];

const field = (table, column) => ({ table, column });
const pair = (left, right) => ({ left, right });
const REGION = field('customers', 'region');
const BY_REGION = { measures: [{ metric: 'Takings' }], by: [REGION], order: [{ by: 0 }] };
const WITH_NAMES =
  'SELECT c.name, sum(o.amount) AS spent FROM orders o JOIN customers c ON c.id = o.customer GROUP BY 1 ORDER BY 2';
const DROPPING = 'SELECT sum(paid) FROM payments JOIN orders USING (order_id)';
const DERIVED = {
  spending: { sql: WITH_NAMES },
  by_region: { plan: BY_REGION },
  with_regions: {
    lookup: { keys: [pair(field('orders', 'customer'), field('customers', 'id'))], columns: [REGION] },
  },
  unpaid: {
    compare: {
      keys: [pair(field('orders', 'order_id'), field('payments', 'order_id'))],
      amount: pair(field('orders', 'amount'), field('payments', 'paid')),
    },
  },
  both: { stack: [{ table: 'payments' }, { table: 'refunds' }] },
};

async function signUp(url, name) {
  const account = { name, email: `${name}@example.com`, password: 'only for this fixture' };
  const user = new User(url);
  await user.post('/api/auth/sign-up/email', account);
  return Object.assign(user, { account });
}

async function storeTables(owner, editor, sourceId) {
  const add = (name, content = FILES[name]) => owner.import(content, { sourceId, name: `${name}.csv` });
  const tables = {
    orders: await add('orders', FILES.january),
    refunds: await add('refunds', 'order id,paid\nA3,-40.00\n'),
  };
  for (const name of ['customers', 'payments', 'budget']) tables[name] = await add(name);
  const { orders, customers, budget } = tables;

  const recipe = await owner.post('/api/recipes', { name: 'Orders', steps: STEPS });
  const cleaning = await owner.post(`/api/tables/${orders.id}/cleanings`, { recipe: { name: 'Orders', steps: STEPS } });
  await owner.finish(cleaning.jobId);
  await owner.apply(cleaning);
  await editor.edit(orders, 1, 'customer', '2');
  for (const name of ['february', 'mistake']) await editor.mergeAnyway(orders, FILES[name], { name: `${name}.csv` });
  await editor.apply(await editor.previewTakeOut(orders, 'mistake.csv'));
  await editor.change(orders, 'edits', {
    cells: [{ rowId: '2', column: 'customer', value: '1' }],
    rows: [{ order_id: 'A6', day: '2025-02-27', customer: '3', amount: '15.00' }],
  });
  await editor.finish((await editor.post(`/api/tables/${orders.id}/profile`)).jobId);
  const beforeMarch = await owner.state(orders);
  await editor.mergeAnyway(orders, FILES.march, { name: 'march.csv' });

  await owner.clean(budget, [
    { kind: 'unpivot', columns: ['jan', 'feb'], nameColumn: 'month', valueColumn: 'planned' },
  ]);
  await owner.edit(budget, (await owner.rows(budget))[1].id, 'planned', '120');
  await owner.finish((await owner.post(`/api/tables/${budget.id}/profile`)).jobId);
  const waiting = await owner.merge(tables.payments, FILES.late, { name: 'late.csv' });

  await owner.send('PATCH', `/api/tables/${customers.id}`, { sensitive: { name: true, desk_phone: false } });
  return { tables, beforeMarch, recipeId: recipe.id, waitingId: waiting.cleaningId };
}

async function teach(owner, sourceId) {
  const source = `/api/sources/${sourceId}`;
  const ends = { from: field('orders', 'customer'), to: field('customers', 'id') };
  await owner.send('PUT', `${source}/relationships`, { ...ends, status: 'confirmed' });
  await owner.post(`${source}/metrics`, {
    name: 'Takings',
    synonyms: ['销售额'],
    measure: { ...field('orders', 'amount'), aggregate: 'sum' },
    format: { style: 'currency', currency: '$', decimals: 2 },
    date: field('orders', 'day'),
  });
  await owner.send('PATCH', `${source}/glossary`, { to: { term: 'late', meaning: 'Not paid within 30 days' } });
  await owner.post(`${source}/questions`, { question: 'Takings by region?', plan: BY_REGION });
  const { caveats } = await owner.query(sourceId, DROPPING);
  const { id, message } = caveats.find(({ kind }) => kind === 'dropped');
  await owner.post(`${source}/accepted-caveats`, { id, message });
}

async function storeBoards(owner, workspaceId, sourceId) {
  const { id } = await owner.post('/api/boards', { name: 'Month end' });
  const board = `/api/boards/${id}`;
  const filters = [REGION, field('orders', 'day')].map((column) => ({ sourceId, ...column }));
  await owner.send('PATCH', board, { workspaceId, filters });
  for (const tile of [
    { title: 'Regions', sourceId, plan: BY_REGION, width: 3, height: 3 },
    { title: 'Customers', sourceId, sql: WITH_NAMES, width: 1 },
    { title: 'Note', text: '**Before** tax' },
  ])
    await owner.post(`${board}/tiles`, tile);
  const where = [{ ...field('orders', 'day'), test: 'during', value: '2025-01' }];
  const snapshot = await owner.post(`${board}/snapshots`, { name: 'January', where });
  return { boardId: id, snapshotId: snapshot.id };
}

/** Returns the readers' credentials, what each of them may read, and what a test needs in order to go on. */
export async function storeTeam(url, db, script) {
  const [owner, editor, viewer] = [
    await signUp(url, 'owner'),
    await signUp(url, 'editor'),
    await signUp(url, 'viewer'),
  ];
  const { id: workspaceId } = await owner.post('/api/workspaces', { name: 'Finance' });
  const workspace = `/api/workspaces/${workspaceId}`;
  const invite = async (role) => (await owner.post(`${workspace}/invitations`, { role })).secret;
  for (const [role, member] of Object.entries({ editor, viewer }))
    await member.post(`/api/invitations/${await invite(role)}/accept`);
  const invitation = `/api/invitations/${await invite('viewer')}`;

  const sourceId = await owner.newSource({ name: 'Books', workspaceId });
  const { tables, beforeMarch, recipeId, waitingId } = await storeTables(owner, editor, sourceId);
  await teach(owner, sourceId);
  for (const [name, definition] of Object.entries(DERIVED))
    tables[name] = await owner.derive(sourceId, name, definition);
  await owner.settled(tables.orders);
  const localId = await owner.newSource({ name: 'Payroll' });
  await owner.send('PATCH', `/api/sources/${localId}`, { localOnly: true });

  const conversationId = await owner.conversation(sourceId);
  const conversation = `/api/conversations/${conversationId}`;
  script({ calls: [{ name: 'runSql', input: { sql: WITH_NAMES } }] }, { text: 'They are listed above.' });
  await owner.ask(conversationId, 'Who spent more than Ada Quill?');
  script({ calls: [{ name: 'explore', input: { plan: BY_REGION } }] }, { text: 'Takings in the North were $505.50.' });
  await owner.ask(conversationId, 'And by region?');
  const { turns } = await owner.get(conversation);

  const { boardId, snapshotId } = await storeBoards(owner, workspaceId, sourceId);
  const expiresAt = '2999-01-01T00:00:00Z';
  const [link, answerLink, expiredLink] = [
    await share(owner, { boardId, expiresAt }),
    await share(owner, { turnId: turns[0].id }),
    await share(owner, { boardId: snapshotId, expiresAt }),
  ];
  // The fixture must read the same on any day.
  await db.query(`UPDATE shares SET expires_at = '2025-01-01Z' WHERE board_id = '${snapshotId}';
    UPDATE invitations SET expires_at = '${expiresAt}';
    UPDATE cleanings SET previewed_at = '${expiresAt}' WHERE id = '${waitingId}';
    UPDATE users SET "isAdmin" = true WHERE name = 'owner'`);
  // They are large, and one shows their form.
  await db.query(`DELETE FROM sent_requests WHERE (turn_id, number) <> (
    SELECT turn_id, min(number) FROM sent_requests WHERE turn_id = '${turns[0].id}' GROUP BY 1)`);

  const { token } = await viewer.post('/api/tokens', { name: 'Reader' });
  const ofTables = (names, ...parts) =>
    names.flatMap((name) => parts.map((part) => `/api/tables/${tables[name].id}/${part}`));
  const withTiles = async (path, query = '') => [
    path,
    ...(await owner.get(path)).tiles.flatMap(({ id, text }) => (text ? [] : `${path}/tiles/${id}${query}`)),
  ];
  const inNorth = `?where=${encodeURIComponent(JSON.stringify([{ ...REGION, test: 'equals', value: 'North' }]))}`;
  const ids = Object.fromEntries(Object.entries(tables).map(([name, { id }]) => [name, { id, sourceId }]));
  const snapshot = await withTiles(`/api/boards/${snapshotId}`);
  return {
    team: {
      account: owner.account,
      token,
      conversationId,
      beforeMarch,
      waitingId,
      expiredLink,
      acceptedSql: DROPPING,
      tables: ids,
    },
    readers: { owner, viewer, visitor: new User(url) },
    paths: {
      owner: [
        ...[workspace, `${workspace}/audit`, '/api/account', `/api/sources/${sourceId}`, `/api/sources/${localId}`],
        ...ofTables(Object.keys(tables), 'rows'),
        ...ofTables(['orders', 'budget'], 'history', 'recipe'),
        ...ofTables(Object.keys(DERIVED), 'definition'),
        ...[`/api/recipes/${recipeId}`, `/api/cleanings/${waitingId}`],
        ...[conversation, `${conversation}/results/query_1`, `${conversation}/turns/${turns[0].id}/sent`],
        ...(await withTiles(`/api/boards/${boardId}`)),
        ...snapshot,
      ],
      viewer: [...ofTables(['customers', 'spending'], 'rows'), ...snapshot],
      visitor: [invitation, answerLink, ...(await withTiles(link, inNorth))],
    },
  };
}
