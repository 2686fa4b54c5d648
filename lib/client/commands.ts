// The commands that talk to a running Tablespeak. Each returns whether it succeeded.
import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import type { ChatEvent } from '../../shared/contracts/chat.ts';
import { readEvents } from '../../shared/contracts/events.ts';
import { mergeModeSchema } from '../../shared/contracts/imports.ts';
import type { CheckEvent } from '../../shared/contracts/model-check.ts';
import type { Created } from '../../shared/contracts/sources.ts';
import { choose, listSources, missing } from './choose.ts';
import { Client } from './client.ts';
import { smoke } from './smoke.ts';
import { checkText, eventText, fileText, printable } from './terminal-text.ts';
import { update } from './update.ts';
import { uploadFiles } from './upload-files.ts';

const [text, flag] = [{ type: 'string' }, { type: 'boolean', default: false }] as const;
const COMMON = { url: text, token: text, source: text, json: flag };

/** Without a token, `asGuest` decides. A guest's data would be lost with the cookie, so that suits only throwaway work. */
async function connect(given: { url?: string; token?: string }, asGuest: boolean): Promise<Client> {
  const url = given.url ?? process.env.TABLESPEAK_URL;
  const token = given.token ?? process.env.TABLESPEAK_TOKEN;
  if (!url || !/^https?:\/\//.test(url))
    throw new Error('Give the address of the site, as in --url https://example.com');
  if (token) return new Client(url, token);
  if (asGuest) return Client.guest(url);
  throw new Error('Make an API token on the account page, and put it in TABLESPEAK_TOKEN.');
}

async function upload(args: string[]): Promise<boolean> {
  const options = { ...COMMON, table: text, mode: text, recipe: text, apply: flag };
  const { values, positionals: paths } = parseArgs({ args, options, allowPositionals: true });
  const mode = mergeModeSchema.default('append').safeParse(values.mode).data;
  if (paths.length === 0) throw new Error('Name at least one file.');
  if (!mode || (values.mode && !values.table)) throw new Error('--mode is append or replace, and needs --table.');
  if (values.table && values.recipe) throw new Error("With --table, that table's own recipe runs. Leave out --recipe.");
  if (mode === 'replace' && paths.length > 1) throw new Error('A table can be replaced by one file only.');

  const told = new Map<string, string>();
  const outcome = await uploadFiles(await connect(values, false), { ...values, paths, mode }, (file, doing) => {
    if (told.get(file) !== doing)
      console.error(printable(`[${paths.indexOf(file) + 1}/${paths.length}] ${file}: ${doing}`));
    told.set(file, doing);
  });
  console.log(values.json ? JSON.stringify(outcome) : printable(outcome.files.map(fileText).join('\n')));
  return outcome.files.every(({ error }) => !error);
}

async function updateCommand(args: string[]): Promise<boolean> {
  const many = { type: 'string', multiple: true } as const;
  const { values, tokens } = parseArgs({
    args,
    tokens: true,
    options: { url: text, token: text, source: text, append: many, replace: many, export: many },
  });
  const pairs = tokens.flatMap((token) => {
    if (token.kind !== 'option' || !['append', 'replace', 'export'].includes(token.name)) return [];
    const [, table, path] = /^([^=]+)=(.+)$/.exec(token.value ?? '') ?? [];
    if (!table || !path) throw new Error(`--${token.name} takes TABLE=FILE.`);
    if (token.name !== 'export' && !existsSync(path)) throw new Error(`There is no file ${path}.`);
    return { table, path, mode: mergeModeSchema.safeParse(token.name).data };
  });
  if (pairs.length === 0) throw new Error('Give at least one of --append, --replace and --export.');
  const client = await connect(values, false);
  const files = pairs.flatMap(({ mode, ...pair }) => (mode ? { ...pair, mode } : []));
  const exports = pairs.filter(({ mode }) => !mode);
  await update(client, { sourceId: await chooseSource(client, values.source), files, exports }, (line) =>
    console.log(printable(line)),
  );
  return true;
}

async function ask(args: string[]): Promise<boolean> {
  const options = { ...COMMON, provider: text, conversation: text };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (positionals.length === 0) throw new Error('Write the question after "ask".');
  const client = await connect(values, false);
  const conversationId = values.conversation ?? (await startConversation(client, values.source));

  const events: ChatEvent[] = [];
  for await (const event of client.chat({
    conversationId,
    message: positionals.join(' '),
    provider: values.provider,
  })) {
    events.push(event);
    if (!values.json) process.stdout.write(printable(eventText(event)));
  }
  if (values.json) console.log(JSON.stringify({ conversationId, events }));
  const last = events.at(-1);
  if (last?.event !== 'done') throw new Error(last?.event === 'error' ? last.data.message : 'The answer broke off.');
  console.error(`To follow up, add: --conversation ${conversationId}`);
  return true;
}

async function startConversation(client: Client, wanted: string | undefined): Promise<string> {
  return (await client.post<Created>('/api/conversations', { sourceId: await chooseSource(client, wanted) })).id;
}

async function chooseSource(client: Client, wanted: string | undefined): Promise<string> {
  const sources = await listSources(client);
  const own = sources.filter(({ kind }) => kind !== 'demo');
  const only = own.length > 1 ? undefined : (own[0] ?? sources[0]);
  const source = wanted === undefined ? only : choose('source', sources, wanted);
  return (source ?? missing('source', sources, wanted ?? 'named with --source')).id;
}

async function smokeTest(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({ args, options: { token: text }, allowPositionals: true });
  const client = await connect({ ...values, url: positionals[0] }, true).catch((error: Error) => {
    throw new Error(`${error.message} Where guests are off, put an API token in TABLESPEAK_TOKEN.`);
  });
  await smoke(client, console.log).finally(() => client.cookie && client.send('DELETE', '/api/account'));
  return true;
}

/** Checks the model of this machine's settings, with no site. */
type CheckHere = (provider: string | undefined, send: (event: CheckEvent) => void) => Promise<void>;

export async function checkModelCommand(args: string[], checkHere: CheckHere): Promise<boolean> {
  const { values } = parseArgs({ args, options: { url: text, token: text, provider: text, json: flag } });
  const events: CheckEvent[] = [];
  const show = (event: CheckEvent): void => {
    events.push(event);
    if (!values.json) console.log(printable(checkText(event)));
  };
  if (values.url ?? process.env.TABLESPEAK_URL) {
    const client = await connect(values, true);
    try {
      const response = await client.fetch('POST', '/api/chat/check', { provider: values.provider });
      for await (const event of await readEvents<CheckEvent>(response)) show(event);
    } finally {
      if (client.cookie) await client.send('DELETE', '/api/account');
    }
  } else await checkHere(values.provider, show);
  const last = events.at(-1);
  if (last?.event !== 'done') throw new Error('The check broke off.');
  const probes = events.flatMap(({ event, data }) => (event === 'probe' ? data : []));
  if (values.json) console.log(JSON.stringify({ ...last.data, probes }));
  return last.data.ok;
}

export const CLIENT_COMMANDS = new Map([
  ['upload', upload],
  ['update', updateCommand],
  ['ask', ask],
  ['smoke', smokeTest],
]);
