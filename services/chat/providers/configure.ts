import { z } from 'zod';
import { readReply } from '../../../shared/contracts/errors.ts';
import { LOCAL_PROVIDER, type LocalModelStatus } from '../../../shared/contracts/providers.ts';
import { chatCompletionsStep } from './chat-completions.ts';
import { ENDPOINTS } from './endpoints.ts';
import type { Provider } from './provider.ts';

/** Where a host serves its own model, as Chat Completions plus /status. */
export interface LocalEndpoint {
  baseUrl: string;
  apiKey: string;
  model: string;
  promptTokens: number;
}

/** Under Lambda's 15 minutes, with time left to store the turn. */
const HOSTED_TURN_SECONDS = 240;
/** The first turn includes the download. */
const LOCAL_TURN_SECONDS = 3 * 3600;
const PROMPT_TOKENS = 24_000;

export function configureProviders(env: Record<string, string | undefined>, local: LocalEndpoint | null): Provider[] {
  const hosted = ENDPOINTS.flatMap((endpoint): Provider[] => {
    const prefix = endpoint.id.toUpperCase();
    const setting = <Schema extends z.ZodType>(name: string, schema: Schema): z.output<Schema> =>
      z
        .object({ [`${prefix}_${name}`]: schema })
        .transform((one) => Object.values(one)[0])
        .parse(env) as z.output<Schema>;
    const apiKey = setting('API_KEY', z.string().optional());
    if (!apiKey) return [];
    const baseUrl = setting('BASE_URL', z.url().default(endpoint.baseUrl));
    const model = setting('MODEL', z.string().default(endpoint.model));
    const promptTokens = setting('PROMPT_TOKENS', z.coerce.number().int().min(2000).default(PROMPT_TOKENS));
    const label = baseUrl === endpoint.baseUrl ? endpoint.label : `${endpoint.label}-compatible endpoint`;
    const step = chatCompletionsStep({ ...endpoint, label, baseUrl, model }, apiKey);
    return [{ id: endpoint.id, label, model, promptTokens, turnSeconds: HOSTED_TURN_SECONDS, step }];
  });
  return local ? [...hosted, localProvider(local)] : hosted;
}

function localProvider({ baseUrl, apiKey, model, promptTokens }: LocalEndpoint): Provider {
  const identity = { id: LOCAL_PROVIDER, label: 'The model on this machine', model };
  return {
    ...identity,
    promptTokens,
    turnSeconds: LOCAL_TURN_SECONDS,
    isConstrained: true,
    step: chatCompletionsStep({ ...identity, baseUrl, tokenField: 'max_tokens' }, apiKey),
    status: async () =>
      readReply<LocalModelStatus>(await fetch(`${baseUrl}/status`, { headers: { authorization: `Bearer ${apiKey}` } })),
  };
}
