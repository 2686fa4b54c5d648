import { setTimeout as sleep } from 'node:timers/promises';
import type { ChatEvent } from '../../shared/contracts/chat.ts';
import { AppError, readReply } from '../../shared/contracts/errors.ts';
import { readEvents } from '../../shared/contracts/events.ts';
import type { Job } from '../../shared/contracts/jobs.ts';
import type { UploadTicket } from '../../shared/contracts/sources.ts';

/** One user of a running Tablespeak, over HTTP: with an API token, or else with a cookie as a browser would be. */
export class Client {
  readonly url: string;
  cookie = '';

  protected pollMs = { first: 20, longest: 100 };
  private readonly token: string | undefined;

  constructor(url: string, token?: string) {
    this.url = new URL(url).origin;
    this.token = token;
  }

  static async guest(url: string): Promise<Client> {
    const client = new Client(url);
    await client.post('/api/auth/sign-in/anonymous');
    return client;
  }

  async fetch(
    method: string,
    path: string,
    body?: unknown,
    init: { headers?: Record<string, string>; signal?: AbortSignal } = {},
  ): Promise<Response> {
    const response = await fetch(this.url + path, {
      ...init,
      method,
      headers: {
        ...(this.token ? { authorization: `Bearer ${this.token}` } : { origin: this.url, cookie: this.cookie }),
        'content-type': 'application/json',
        ...init.headers,
      },
      body: body === undefined ? undefined : JSON.stringify(body),
    }).catch((error: Error) => {
      throw error.cause instanceof Error
        ? new Error(`${this.url} could not be reached: ${error.cause.message}`)
        : error;
    });
    const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]);
    if (cookies.length > 0) this.cookie = cookies.join('; ');
    return response;
  }

  async send<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
    return readReply<Reply>(await this.fetch(method, path, body));
  }

  get<Reply>(path: string): Promise<Reply> {
    return this.send('GET', path);
  }

  post<Reply>(path: string, body: unknown = {}): Promise<Reply> {
    return this.send('POST', path, body);
  }

  /** Waits until the job is done or has failed. */
  async job(jobId: string, onProgress?: (fraction: number) => void): Promise<Job> {
    for (let wait = this.pollMs.first; ; wait = Math.min(1.2 * wait, this.pollMs.longest)) {
      await sleep(wait);
      const job = await this.get<Job>(`/api/jobs/${jobId}`);
      if (job.status === 'done' || job.status === 'failed') return job;
      onProgress?.(job.progress);
    }
  }

  /** Waits for the job's result, and throws its error. */
  async finish<Result>(jobId: string, onProgress?: (fraction: number) => void): Promise<Result> {
    const { error, result } = await this.job(jobId, onProgress);
    if (error) throw AppError.from(error);
    return result as Result;
  }

  /** Resolves with the job's id once the file is stored. */
  async upload(sourceId: string, fileName: string, content: Blob, more: object = {}): Promise<string> {
    const ticket = await this.post<UploadTicket>(`/api/sources/${sourceId}/uploads`, {
      fileName,
      size: content.size,
      ...more,
    });
    const response = await postForm(ticket, content);
    if (!response.ok) await readReply(response);
    return ticket.jobId;
  }

  async *chat(request: object, signal?: AbortSignal): AsyncGenerator<ChatEvent> {
    yield* await readEvents<ChatEvent>(await this.fetch('POST', '/api/chat', request, { signal }));
  }

  async ask(conversationId: string, message: string, more: object = {}): Promise<ChatEvent[]> {
    const events: ChatEvent[] = [];
    for await (const event of this.chat({ conversationId, message, ...more })) events.push(event);
    return events;
  }
}

export function postForm({ url, fields }: Omit<UploadTicket, 'jobId'>, content: Blob): Promise<Response> {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  form.append('file', content);
  return fetch(url, { method: 'POST', body: form });
}
