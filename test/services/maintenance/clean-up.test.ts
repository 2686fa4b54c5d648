import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useApp } from '../../support/app.ts';

const app = useApp();

test('what has run out goes, and what a table needs stays', async () => {
  const user = await app.guest();
  const table = await user.import('a\n x\n');
  const failed = await user.upload(table.sourceId, 'bad.csv', new Blob(['a,b\n1,2,3\n']));
  await user.job(failed);
  const preview = await user.preview(table, 'standard');
  await user.download(table, 'csv');
  const stored = async () => ({
    files: ['uploads', 'exports'].map((kind) => readdirSync(join(app.folder, 'files', kind, table.sourceId)).length),
    preview: (await user.get(`/api/cleanings/${preview.id}`)).status,
    orphans: (
      await app.sql(
        `SELECT FROM pg_tables WHERE schemaname = 'store' AND substr(tablename, 3) NOT IN (SELECT replace(id::text, '-', '') FROM versions)`,
      )
    ).length,
  });
  const after = async (days) => {
    const earlier = `- interval '${days} days'`;
    await app.sql(
      `UPDATE jobs SET created_at = now() ${earlier}; UPDATE uploads SET created_at = now() ${earlier}; UPDATE cleanings SET previewed_at = now() ${earlier}`,
    );
    await app.restart();
    return stored();
  };

  expect(await after(0.9)).toEqual({ files: [2, 1], preview: 'ready', orphans: 0 });
  expect(await after(6.9)).toEqual({ files: [2, 0], preview: 'outdated', orphans: 0 });
  expect(await after(7.1)).toEqual({ files: [1, 0], preview: 'outdated', orphans: 0 });
  await user.finish((await user.change(table, 'reimport', { options: { headerRows: 0 } })).jobId);
  expect(await user.cells(table)).toEqual([['a'], [' x']]);
  await expect(
    user.finish((await user.post(`/api/jobs/${failed}/retry`, { options: {} })).jobId),
  ).rejects.toMatchObject({ code: 'UPLOAD_EXPIRED' });
});
