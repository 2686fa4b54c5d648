import ExcelJS from 'exceljs';
import { expect, test } from 'vitest';
import { inTransaction } from '../../../shared/db/transaction.ts';
import { inferRelationships } from '../../../shared/relationships/infer.ts';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();

const FILES = {
  orders: 'id,customer_id,product_code,region_id,quantity,name\n1,1,A1,70,1,x\n2,2,B2,80,2,y\n3,1,A1,70,3,z\n',
  customers: 'id,name\n1,x\n2,y\n3,z\n',
  catalogue: 'product_code,price\nA1,1\nB2,2\nC3,3\n',
  regions: 'id,name\n1,North\n2,South\n',
  employee: 'employee_id,reports_to\n1,\n2,1\n3,1\n',
  employee_badge: 'employee_id,colour\n1,red\n2,red\n',
  客户: '客户编号,城市\nK1,上海\nK2,北京\n',
  订单: '订单号,客户编号\nD1,K1\nD2,K1\n',
};
const described = ({ relationships }) =>
  relationships.map(({ from, to, status }) => `${from.table}.${from.column} ${status} ${to.table}.${to.column}`).sort();

test('relationships need both names and values to agree, and the user has the last word', async () => {
  const user = await app.guest();
  const sourceId = await user.newSource();
  const [orders] = await Promise.all(
    Object.entries(FILES).map(([name, content]) => user.import(content, { sourceId, name: `${name}.csv` })),
  );
  const path = `/api/sources/${sourceId}`;
  expect(described(await user.get(path))).toEqual([
    'employee.reports_to likely employee.employee_id',
    'employee_badge.employee_id likely employee.employee_id',
    'orders.customer_id likely customers.id',
    'orders.product_code likely catalogue.product_code',
    '订单.客户编号 likely 客户.客户编号',
  ]);

  const choose = (column, table, status) =>
    user.send('PUT', `${path}/relationships`, {
      from: { table: 'orders', column },
      to: { table, column: 'id' },
      status,
    });
  await choose('customer_id', 'customers', 'dismissed');
  await choose('region_id', 'regions', 'confirmed');
  await expect(choose('nope', 'regions', 'confirmed')).rejects.toMatchObject({ code: 'UNKNOWN_COLUMN' });
  await user.clean(orders, [{ kind: 'rename', column: 'region_id', to: 'Area' }]);
  expect(described(await user.get(path)).filter((line) => line.startsWith('orders'))).toEqual([
    'orders.area confirmed regions.id',
    'orders.product_code likely catalogue.product_code',
  ]);
});

async function sourceOf(files) {
  const user = await app.guest();
  const sourceId = await user.newSource();
  const tables = {};
  for (const [name, content] of Object.entries(files))
    tables[name] = await user.import(content, { sourceId, name: `${name}.csv` });
  const path = `/api/sources/${sourceId}`;
  return { user, path, tables, found: async () => described(await user.get(path)) };
}

const lines = (header, count, row) => `${header}\n${Array.from({ length: count }, (_, n) => `${row(n)}\n`).join('')}`;

test('values find a relationship whose two sides have different headers, but small numbers need a name', async () => {
  const { found } = await sourceOf({
    ledger: lines(
      'Entry,Debtor,GL,Rep ID,Floor,Quantity',
      30,
      (n) => `${n + 1},C-${n % 7},${4000 + (n % 5)},${1 + (n % 3)},${1 + (n % 4)},${1 + (n % 3)}`,
    ),
    'name list': lines('Ref,Trading Name', 9, (n) => `C-${n},Firm ${n}`),
    'chart of accounts': lines('Nominal,Heading', 8, (n) => `${4000 + n},Heading ${n}`),
    staff: lines('No,Full Name', 5, (n) => `${n + 1},Person ${n}`),
  });
  expect(await found()).toEqual([
    'ledger.debtor likely name_list.ref',
    'ledger.gl likely chart_of_accounts.nominal',
    'ledger.rep_id likely staff.no',
  ]);
});

test('sheets of one layout, and columns of months, are related to nothing', async () => {
  const months = ['Jan', 'Feb', 'Mar', 'Apr'];
  const sheet = (count) => lines('Month,Code,Sales', count, (n) => `${months[n]},K-${n},${10 * n}`);
  const { found } = await sourceOf({
    north: sheet(4),
    south: sheet(3),
    east: sheet(4),
    costs: lines('Month,Rent', 3, (n) => `${months[n]},5`),
  });
  expect(await found()).toEqual([]);
});

test('its counts follow the data, and a suggestion that is disproved goes until that is undone', async () => {
  const { user, path, tables, found } = await sourceOf({
    customers: FILES.customers,
    orders: 'no,customer_id\n1,1\n2,1\n3,2\n4,\n5,2\n',
  });
  const facts = async () => (await user.get(path)).relationships[0].facts;
  expect(await facts()).toEqual({
    fromIsUnique: false,
    toIsUnique: true,
    matchedRows: 4,
    unmatchedRows: 0,
    emptyRows: 1,
    toRepeats: 0,
    toUnusedRows: 1,
  });
  await user.edit(tables.orders, 5, 'customer_id', '8');
  await user.edit(tables.customers, 1, 'name', 'other');
  expect(await facts()).toMatchObject({ matchedRows: 3, unmatchedRows: 1 });
  await user.mergeAnyway(tables.customers, 'id,name\n7,p\n9,q\n', { mode: 'replace' });
  expect(await found()).toEqual([]);
  await user.change(tables.customers, 'undo');
  expect(await found()).toEqual(['orders.customer_id likely customers.id']);
});

test('a nonsensical pair is warned of, before it is confirmed and after', async () => {
  const { user, path } = await sourceOf({ orders: FILES.orders, regions: FILES.regions });
  const pair = (column, other) => ({ from: { table: 'orders', column }, to: { table: 'regions', column: other } });
  const keys = ({ warnings }) => warnings.map(({ key }) => key);
  expect(keys(await user.post(`${path}/relationship-checks`, pair('quantity', 'id')))).toEqual([
    'relationship.notKeys',
    'relationship.fewMatch',
  ]);
  const source = await user.send('PUT', `${path}/relationships`, {
    ...pair('product_code', 'name'),
    status: 'confirmed',
  });
  expect([keys(source), keys(source.relationships[0])]).toEqual([['relationship.noMatch'], ['relationship.noMatch']]);
});

test('among many tables a new one finds its parent and its child, and reads few of the others', async () => {
  const user = await app.guest();
  const workbook = new ExcelJS.Workbook();
  const codes = (table, count) => Array.from({ length: count }, (_, n) => `K-${100 * table + n}`);
  for (let table = 10; table < 60; table++) {
    const rows = codes(table, 6).map((code, n) => [code, table === 20 ? codes(99, 3)[n % 3] : 'x', 'y']);
    workbook.addWorksheet(`t${table}`).addRows([['Ref', `a${table}`, `b${table}`], ...rows]);
  }
  const [{ sourceId }] = await user.importAll(await workbook.xlsx.writeBuffer(), { name: 'many.xlsx' });
  const content = lines('Ref,Debtor', 9, (n) => `${codes(99, 9)[n]},${codes(12, 3)[n % 3]}`);
  const { id } = await user.import(content, { sourceId, name: 'ledger.csv' });
  expect(described(await user.get(`/api/sources/${sourceId}`))).toEqual([
    'ledger.debtor likely t12.ref',
    't20.a20 likely ledger.ref',
  ]);

  const tablesRead = await inTransaction(app.db, async (tx) => {
    await tx.query('DELETE FROM relationships WHERE $1 IN (from_table, to_table)', [id]);
    await inferRelationships(tx, sourceId, [id]);
    const sql = `SELECT FROM pg_locks JOIN pg_class c ON c.oid = relation
      WHERE pid = pg_backend_pid() AND relnamespace = 'store'::regnamespace AND relkind = 'r'`;
    return (await tx.query(sql)).rowCount;
  });
  expect(tablesRead).toBeLessThan(50);
});
