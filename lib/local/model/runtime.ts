import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

const VERSION = '3.21.1';

/** Only this machine's build: with all the GPU builds, the default install is 732 MB. */
const BUILDS: Record<string, string> = {
  'linux-x64': 'linux-x64',
  'linux-arm64': 'linux-arm64',
  'darwin-arm64': 'mac-arm64-metal',
  'darwin-x64': 'mac-x64',
};

export type ChatTurn = { type: 'system' | 'user'; text: string } | { type: 'model'; response: string[] };

interface Sequence {
  tokenMeter: { usedOutputTokens: number };
  nextTokenIndex: number;
}

export interface Chat {
  sequence: Sequence;
  generateResponse(history: ChatTurn[], options: object): Promise<{ metadata: { stopReason: string } }>;
}

interface Model {
  createContext(options: object): Promise<{ getSequence(): Sequence }>;
}

export interface Llama {
  loadModel(options: { modelPath: string }): Promise<Model>;
  createGrammar(options: { grammar: string }): Promise<unknown>;
}

/** The part of node-llama-cpp that is used. Its own types are not at hand, since it is not a dependency. */
export interface Runtime {
  getLlama(options: object): Promise<Llama>;
  resolveModelFile(location: string, options: object): Promise<string>;
  resolveChatWrapper(model: Model, options: object): unknown;
  LlamaChat: new (options: { contextSequence: Sequence; chatWrapper: unknown }) => Chat;
}

export function runtimeFolder(dataDir: string): string {
  return join(dataDir, `llama-${VERSION}`);
}

/** Installs beside the folder and then renames, so that an interrupted install never passes for a whole one. */
export async function installRuntime(folder: string, signal: AbortSignal): Promise<void> {
  if (existsSync(folder)) return;
  const build = BUILDS[`${process.platform}-${process.arch}`];
  if (!build) throw new Error(`there is no build for ${process.platform} on ${process.arch}`);

  const unfinished = `${folder}.new`;
  await rm(unfinished, { recursive: true, force: true });
  await mkdir(unfinished, { recursive: true });
  const dependencies = { 'node-llama-cpp': VERSION, [`@node-llama-cpp/${build}`]: VERSION };
  await writeFile(join(unfinished, 'package.json'), JSON.stringify({ private: true, dependencies }));
  const flags = [
    '--prefix=.',
    '--omit=optional',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
    '--fetch-retries=1',
  ];
  await promisify(execFile)('npm', ['install', ...flags], { cwd: unfinished, signal }).catch(
    (error: Error & { stderr?: string }) => {
      throw new Error(/^npm error (?!code|syscall|errno)(.+)/m.exec(error.stderr ?? '')?.[1] ?? error.message);
    },
  );
  await rename(unfinished, folder);
}

export function importRuntime(folder: string): Promise<Runtime> {
  return import(pathToFileURL(join(folder, 'node_modules/node-llama-cpp/dist/index.js')).href);
}
