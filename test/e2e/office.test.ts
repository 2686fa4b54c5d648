import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { request } from 'node:https';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../lib/local/listen.ts';
import { runOnThisMachine } from '../../lib/local/operator.ts';
import { scratchFolder, useApp } from '../support/app.ts';
import { say, sql, useScriptedModel } from '../support/scripted-model.ts';
import { ask, button, choose, downloaded, field, link, upload, useBrowser } from './browser.ts';

const model = useScriptedModel();
const app = useApp(() => model.settings());
const visit = useBrowser(app);

/** With the location block of docs/operating.md. */
async function startProxy(port, behind) {
  const folder = await scratchFolder();
  const signing = 'req -x509 -nodes -newkey rsa:2048 -subj /CN=office.localhost -keyout key.pem -out cert.pem';
  execFileSync('openssl', signing.split(' '), { cwd: folder, stdio: 'ignore' });
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  await writeFile(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {}
     http { access_log off; ${temporary.join(' ')}
       server { listen 127.0.0.1:${port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
         location / {
           proxy_pass http://127.0.0.1:${behind};
           proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
           proxy_http_version 1.1;
           proxy_request_buffering off;
           client_max_body_size 1100m;
         } } }`,
  );
  const proxy = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log'], { stdio: 'ignore' });
  onTestFinished(() => proxy.kill() && once(proxy, 'exit'));
}

test('behind nginx and TLS: no way in but an account, then uploads, streams, links and rates by address', async () => {
  const spare = await listen(0);
  await spare.close();
  const url = `https://office.localhost:${spare.port}`;
  await app.restart({ PUBLIC_URL: url, RATE_LIMITS: 'on' });
  await startProxy(spare.port, app.host.port);
  const post = (path, localAddress, headers) =>
    new Promise((resolve, reject) => {
      const options = {
        host: '127.0.0.1',
        port: spare.port,
        path,
        localAddress,
        method: 'POST',
        rejectUnauthorized: false,
      };
      request({ ...options, headers: { origin: url, 'content-type': 'application/json', ...headers } }, (reply) =>
        resolve(reply.resume().statusCode),
      )
        .on('error', reject)
        .end('{}');
    });
  await expect.poll(() => post('/api/auth/sign-in/anonymous'), { timeout: 10_000 }).toBe(403);
  expect([await post('/api/auth/sign-up/email'), app.host.isClosed]).toEqual([403, true]);

  const [email, password] = ['first@example.com', 'a long enough password'];
  await runOnThisMachine(
    { dataDir: app.folder, databaseUrl: app.databaseUrl },
    { name: 'user:create', email, password },
  );
  const page = await visit({ ignoreHTTPSErrors: true });
  await field(page, 'E-mail').fill(email);
  await field(page, 'Password').fill(password);
  await page.keyboard.press('Enter');
  await upload(page, { 'big.csv': `n,note\n${'1,some text\n'.repeat(100_000)}` });
  await page.getByText('100,000 rows').waitFor();
  expect(await page.context().cookies()).toMatchObject([{ secure: true, httpOnly: true }]);
  expect((await downloaded(page, () => choose(page, 'More', 'Export as CSV'))).length).toBeGreaterThan(1_200_000);

  // The model holds its answer back until the page has shown the rows before it.
  await link(page, 'Ask').click();
  const rows = page.getByRole('cell', { name: '100000' });
  model.script(sql('SELECT count(*) FROM big'), () => rows.waitFor().then(() => say('There are 100,000.')));
  await ask(page, 'How many rows?');
  await button(page, 'Share').click();
  await field(page, 'It works').selectOption('For a week');
  await button(page, 'Create a link').click();
  await page.getByText(/^Until /).waitFor();
  const shared = await field(page, 'Link').inputValue();
  expect(new URL(shared).origin).toBe(url);
  await (await visit({ url: shared, ignoreHTTPSErrors: true })).getByRole('cell', { name: '100000' }).waitFor();

  const signIn = (address, turn) => post('/api/auth/sign-in/email', address, { 'x-forwarded-for': `10.0.0.${turn}` });
  await app.sql(`INSERT INTO rate_windows VALUES ('signIn address 127.0.0.2', 59, now() + interval '5 min')`);
  expect([await signIn('127.0.0.2', 1), await signIn('127.0.0.2', 2), await signIn('127.0.0.3', 3)]).toEqual([
    400, 429, 400,
  ]);
});
