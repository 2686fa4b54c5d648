import { writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { Client } from '../../lib/client/client.ts';
import { CleanupStack } from '../../lib/local/cleanup-stack.ts';
import { DEFAULT_PROMPT, promptVariantSchema } from '../../shared/contracts/chat.ts';
import { evaluate, rescore } from './evaluate.ts';
import { markdownReport } from './report.ts';
import { loadRun } from './run-file.ts';
import { readSuiteFiles, type SuiteChoice } from './suites.ts';

const USAGE = `Usage: npm run eval -- [options]

  --suite DIR             questions.jsonl and a folder of CSV files for each database, instead of the demo
  --source ID             that source's verified questions, with its owner's token in TABLESPEAK_TOKEN
  --prompt-variant NAME   compare it with ${DEFAULT_PROMPT}; given twice, compare those two (${promptVariantSchema.options.join(', ')})
  --provider ID           instead of the first that is set up
  --only PATTERN          the cases whose id matches
  --validate-only         check the cases, with no database or model
  --rescore FILE          score a saved run again, with no model
  --url URL               use a Tablespeak that is running, instead of starting one
  --out DIR               where runs are kept (eval/results). An unfinished run there is resumed`;

const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const;
const OPTIONS = {
  ...{ suite: text, source: text, provider: text, only: text, rescore: text, url: text, help: flag },
  ...{
    'prompt-variant': { ...text, multiple: true },
    'validate-only': flag,
    out: { ...text, default: 'eval/results' },
  },
} as const;

const cleanup = new CleanupStack();

async function connect(url: string | undefined, suite: SuiteChoice): Promise<Client> {
  const token = process.env.TABLESPEAK_TOKEN;
  if (suite.kind === 'source' && !token) throw new Error("Put an API token of the source's owner in TABLESPEAK_TOKEN.");
  if (url === undefined) {
    const { startHost } = await import('../../lib/local/host.ts');
    const host = await startHost({ ...process.env, PORT: '0', RATE_LIMITS: 'off' });
    cleanup.defer(() => host.stop());
    return connect(host.url, suite);
  }
  if (suite.kind === 'source') return new Client(url, token);
  const guest = await Client.guest(url);
  cleanup.defer(() => guest.send('DELETE', '/api/account'));
  return guest;
}

async function main(): Promise<void> {
  const { values } = parseArgs({ options: OPTIONS });
  if (values.help) return console.log(USAGE);
  if (values.suite && values.source) throw new Error('Give --suite or --source, not both.');
  const earlier = values.rescore === undefined ? undefined : await loadRun(values.rescore);
  const suite: SuiteChoice = values.suite
    ? { kind: 'folder', path: values.suite }
    : values.source
      ? { kind: 'source', id: values.source }
      : (earlier?.setup.suite ?? { kind: 'demo' });
  const named = values['prompt-variant'] ?? [];
  const variants = [...new Set(named.length > 1 ? named : [DEFAULT_PROMPT, ...named])];
  if (variants.some((name) => !promptVariantSchema.safeParse(name).success)) throw new Error(USAGE);

  const files = suite.kind === 'source' ? null : await readSuiteFiles(suite);
  if (values['validate-only']) {
    if (!files) throw new Error('Verified questions are in the database, so --validate-only cannot check them.');
    return console.log(`All ${files.cases.length} cases are well formed.`);
  }
  const client = await connect(values.url, suite);
  const plan = { suite, variants, provider: values.provider, only: new RegExp(values.only ?? ''), folder: values.out };
  const { run, path } = await (earlier
    ? rescore(client, earlier, suite, values.out)
    : evaluate(client, plan, console.log));
  const report = markdownReport(run);
  await writeFile(path.replace(/json$/, 'md'), report);
  console.log(`\n${report}\nSaved as ${path}, and beside it as Markdown.`);
}

const interrupted = new Promise<never>((_, reject) => {
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.on(signal, () => reject(new Error('Interrupted. The same command resumes the run.')));
});
const fail = (error: Error): void => {
  console.error(error.message);
  process.exitCode = 1;
};
await Promise.race([main(), interrupted]).catch(fail);
await cleanup.run().catch(fail);
process.stdout.write('', () => process.exit());
