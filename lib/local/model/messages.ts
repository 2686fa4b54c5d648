import type { LocalModelStatus } from '../../../shared/contracts/providers.ts';
import type { ModelChoice } from './choice.ts';
import type { CompletionRequest } from './completion-request.ts';

export type ToModel =
  | { kind: 'load'; choice: ModelChoice; runtimeFolder: string; modelFolder: string }
  | { kind: 'complete'; id: string; request: CompletionRequest }
  | { kind: 'abort'; id: string };

/** `chunk` is a Chat Completions chunk or error, and null ends the reply. */
export type FromModel =
  { kind: 'status'; status: LocalModelStatus } | { kind: 'chunk'; id: string; chunk: object | null };
