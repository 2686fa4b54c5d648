import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '../../lib/client/client.ts';

/** The steps that tests take again and again. */
export class User extends Client {
  // Asking more often took a tenth of the suite's time, and made no job end sooner.
  pollMs = { first: 80, longest: 250 };

  static async guest(url) {
    const user = new User(url);
    await user.post('/api/auth/sign-in/anonymous');
    return user;
  }

  async withToken(limits = {}) {
    const { id, token } = await this.post('/api/tokens', { name: 'Test', ...limits });
    return Object.assign(new User(this.url, token), { tokenId: id });
  }

  async newSource(more = {}) {
    return (await this.post('/api/sources', { name: 'Test', ...more })).id;
  }

  async demo() {
    const { sources } = await this.get('/api/sources');
    return this.get(`/api/sources/${sources.find(({ kind }) => kind === 'demo').id}`);
  }

  async importAll(content, { name = 'data.csv', sourceId, ...more } = {}) {
    const result = await this.finish(
      await this.upload(sourceId ?? (await this.newSource()), name, new Blob([content]), more),
    );
    return Promise.all(result.tableIds.map((id) => this.table({ id })));
  }

  async import(content, options) {
    return (await this.importAll(content, options))[0];
  }

  table({ id }) {
    return this.get(`/api/tables/${id}`);
  }

  profile({ id }) {
    return this.get(`/api/tables/${id}/profile`);
  }

  async pages(path) {
    const rows = [];
    for (let after = '0'; after !== null; ) {
      const page = await this.get(`${path}${path.includes('?') ? '&' : '?limit=1000&'}after=${after}`);
      rows.push(...page.rows);
      after = page.next;
    }
    return rows;
  }

  rows({ id }) {
    return this.pages(`/api/tables/${id}/rows`);
  }

  async cells(table) {
    return (await this.rows(table)).map(({ cells }) => cells);
  }

  /** Everything that undo must bring back. */
  async state(table) {
    const { columns, rowCount } = await this.table(table);
    return { columns, rowCount, rows: await this.rows(table) };
  }

  /** `how` is a preset's name or a list of steps. */
  async preview({ id }, how) {
    const started = await this.post(
      `/api/tables/${id}/cleanings`,
      typeof how === 'string' ? { preset: how } : { recipe: { steps: how } },
    );
    await this.finish(started.jobId);
    return this.get(`/api/cleanings/${started.id}`);
  }

  async apply({ id }) {
    return this.finish((await this.post(`/api/cleanings/${id}/apply`)).jobId);
  }

  async clean(table, how) {
    const cleaning = await this.preview(table, how);
    await this.apply(cleaning);
    return cleaning;
  }

  /** Returns the job's result, which has a `cleaningId` if the file stopped at a preview. */
  async merge(table, content, { mode = 'append', name = 'next.csv', ...more } = {}) {
    return this.finish(
      await this.upload(table.sourceId, name, new Blob([content]), { tableId: table.id, mode, ...more }),
    );
  }

  /** Applies the preview too, if there is one. */
  async mergeAnyway(table, content, options) {
    const result = await this.merge(table, content, options);
    if (result.cleaningId) await this.apply({ id: result.cleaningId });
    return result;
  }

  async derive(sourceId, name, definition) {
    const { jobId } = await this.post(`/api/sources/${sourceId}/tables`, { name, ...definition });
    return this.table({ id: (await this.finish(jobId)).tableIds[0] });
  }

  /** Waits until no derived table of its source is stale. */
  async settled(table) {
    const isStale = ({ derived }) => derived?.status === 'stale';
    while ((await this.get(`/api/sources/${table.sourceId}`)).tables.some(isStale)) await sleep(50);
    return this.table(table);
  }

  async history({ id }) {
    return (await this.get(`/api/tables/${id}/history`)).entries;
  }

  async previewTakeOut(table, fileName) {
    const { file } = (await this.history(table)).find(({ file }) => file?.name === fileName && file.canTakeOut);
    const { id, jobId } = await this.post(`/api/tables/${table.id}/file-removals`, { fileId: file.id });
    await this.finish(jobId);
    return this.get(`/api/cleanings/${id}`);
  }

  async lines(table) {
    return (await this.cells(table)).map((cells) => cells.join('|'));
  }

  /** For the routes that take the current revision: undo, redo, rows and row-deletions. */
  async change(table, route, body = {}, method = 'POST') {
    return this.send(method, `/api/tables/${table.id}/${route}`, {
      revision: (await this.table(table)).revision,
      ...body,
    });
  }

  edit(table, rowId, column, value) {
    return this.change(table, `rows/${rowId}`, { column, value }, 'PATCH');
  }

  query(sourceId, sql) {
    return this.post(`/api/sources/${sourceId}/query`, { sql });
  }

  async conversation(sourceId) {
    return (await this.post('/api/conversations', { sourceId })).id;
  }

  async download(table, format) {
    const { url } = await this.finish((await this.post(`/api/tables/${table.id}/exports`, { format })).jobId);
    return fetch(url);
  }
}
