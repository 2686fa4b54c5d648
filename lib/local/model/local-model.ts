import type { ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { LocalModelStatus } from '../../../shared/contracts/providers.ts';
import { endChild, forkModule } from '../child-process.ts';
import type { ModelChoice } from './choice.ts';
import type { CompletionRequest } from './completion-request.ts';
import type { FromModel, ToModel } from './messages.ts';
import { installRuntime, runtimeFolder } from './runtime.ts';

const WHAT_TO_DO =
  'To ask questions, restart Tablespeak with a key such as OPENAI_API_KEY, or with LOCAL_MODEL set to a GGUF file.';

/** Fetches and loads the model when it is first asked something. After a failure, the next question tries again. */
export class LocalModel {
  private readonly choice: ModelChoice;
  private readonly dataDir: string;
  private readonly stopping = new AbortController();
  private readonly listeners = new Map<string, (chunk: object | null) => void>();
  private current: LocalModelStatus | undefined;
  private child: ChildProcess | undefined;
  private loading: Promise<void> | undefined;

  constructor(choice: ModelChoice, dataDir: string) {
    this.choice = choice;
    this.dataDir = dataDir;
  }

  async status(): Promise<LocalModelStatus> {
    if (this.current) return this.current;
    const { isFile, location, bytes } = this.choice;
    const stored = await readdir(join(this.dataDir, 'models')).catch(() => []);
    const isAtHand = isFile || stored.some((name) => name.endsWith(basename(location)));
    return isAtHand ? { state: 'ready' } : { state: 'absent', totalBytes: bytes };
  }

  async complete(request: CompletionRequest, signal: AbortSignal, send: (chunk: object) => void): Promise<void> {
    this.loading ??= this.load();
    await this.loading;
    if (signal.aborted) return;
    const id = randomUUID();
    signal.addEventListener('abort', () => this.post({ kind: 'abort', id }));
    await new Promise<void>((resolve) => {
      this.listeners.set(id, (chunk) => (chunk ? send(chunk) : resolve()));
      this.post({ kind: 'complete', id, request });
    });
    this.listeners.delete(id);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await endChild(this.child);
  }

  private async load(): Promise<void> {
    try {
      await this.install();
      await this.startChild();
    } catch (error) {
      await endChild(this.child);
      throw new AppError('MODEL_UNAVAILABLE', `${this.fail((error as Error).message)} ${WHAT_TO_DO}`);
    }
  }

  private async install(): Promise<void> {
    const { isFile, location } = this.choice;
    if (isFile && !existsSync(location))
      throw new Error(`The file that LOCAL_MODEL names, ${basename(location)}, does not exist`);
    this.current = { state: existsSync(runtimeFolder(this.dataDir)) ? 'loading' : 'installing' };
    await installRuntime(runtimeFolder(this.dataDir), this.stopping.signal).catch((error: Error) => {
      throw new Error(`The model's runtime could not be installed from npm: ${error.message}`);
    });
  }

  private startChild(): Promise<void> {
    this.stopping.signal.throwIfAborted();
    const child = forkModule('model/model-process');
    this.child = child;
    return new Promise((resolve, reject) => {
      child.on('message', (message: FromModel) => {
        if (message.kind === 'chunk') return this.listeners.get(message.id)?.(message.chunk);
        if (message.status.state === 'failed') return reject(new Error(message.status.reason));
        this.current = message.status;
        if (message.status.state === 'ready') resolve();
      });
      child.on('error', reject).once('exit', () => {
        const reason = `${this.choice.name} stopped unexpectedly, perhaps for lack of memory`;
        if (this.current?.state !== 'ready') return reject(new Error(reason));
        const message = this.fail(reason);
        for (const listener of this.listeners.values()) {
          listener({ error: { message } });
          listener(null);
        }
      });
      this.post({
        kind: 'load',
        choice: this.choice,
        runtimeFolder: runtimeFolder(this.dataDir),
        modelFolder: join(this.dataDir, 'models'),
      });
    });
  }

  private fail(cause: string): string {
    const reason = cause.replace(/\.?$/, '.');
    this.current = { state: 'failed', reason };
    this.loading = undefined;
    return reason;
  }

  private post(message: ToModel): void {
    this.child?.send(message, () => {});
  }
}
