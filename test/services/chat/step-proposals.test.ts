import { beforeAll, expect, test } from 'vitest';
import { readEvents } from '../../../shared/contracts/events.ts';
import { say } from '../../support/scripted-model.ts';
import { useSharedAppWithModel } from '../../support/shared-app.ts';

const { app, model } = useSharedAppWithModel();
const STEPS = [
  { kind: 'split', column: 'address', separator: ',', into: ['Street', 'City'] },
  { kind: 'dropRows', where: [{ column: 'customer', test: 'contains', value: 'test' }] },
];
let user;
let table;
beforeAll(async () => {
  user = await app.guest();
  table = await user.import('Customer,Address\nAnn,"1 High St, Leeds"\nTEST,"x, y"\n');
});

async function propose() {
  const response = await user.fetch('POST', '/api/chat/steps', {
    tableId: table.id,
    message: 'Split the address and drop the test orders',
  });
  for await (const event of await readEvents(response)) return event;
}

test('steps are proposed after one slip, can be previewed, and are not applied', async () => {
  model.script(
    say('{"steps":[{"kind":"runSql"}]}'),
    say(`Here:\n\`\`\`json\n${JSON.stringify({ steps: STEPS })}\n\`\`\``),
  );
  const { data } = await propose();
  expect(data.steps).toMatchObject(STEPS);
  expect(model.asked()).toMatch(/address text.*Request: "Split the address/s);
  expect((await user.preview(table, data.steps)).impact).toMatchObject({ removedRows: 1, reshaped: true });
  expect(await user.table(table)).toMatchObject({ revision: 1, rowCount: 2 });
});

test.each([
  [['No.', 'No.'], /no steps that could be used/],
  [['{"steps":[],"note":"There is no such column."}'], /proposed no step. There is no such column/],
])('the replies %j end in an error', async (replies, message) => {
  model.script(...replies.map(say));
  expect(await propose()).toMatchObject({ event: 'error', data: { message: expect.stringMatching(message) } });
});
