import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundleService, SERVICES } from '../../lib/aws/bundle.ts';
import { median, repeat, report } from './measure.ts';

/** Lambda's runtime supplies the global. */
const TIMING = `globalThis.awslambda = { streamifyResponse: (handler) => handler };
  const start = performance.now();
  await import(process.argv[1]);
  console.log(performance.now() - start);
  process.exit();`;

/** The part of a cold start that is the product's own: reading and running a function's code, in a new process. */
export async function bundles(folder: string): Promise<void> {
  for (const service of SERVICES) {
    const out = join(folder, 'bundles', service);
    bundleService(service, out);
    const args = ['--input-type=module', '-e', TIMING, pathToFileURL(join(out, 'index.mjs')).href];
    const times = await repeat(7, async () =>
      Number(execFileSync(process.env.LAMBDA_NODE ?? process.execPath, args, { env: {} })),
    );
    const megabytes = readdirSync(out).reduce((total, name) => total + statSync(join(out, name)).size / 2 ** 20, 0);
    const target = service === 'api' || service === 'chat' ? 400 : undefined;
    report(`Loading the ${service} bundle (${megabytes.toFixed(1)} MB)`, median(times), 'ms', target);
  }
}
