import { expect, test } from 'vitest';
import { useApp } from '../../support/app.ts';

const app = useApp();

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
