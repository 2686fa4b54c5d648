import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { z } from 'zod';

export type Env = Record<string, string | undefined>;

export const hostSettingsSchema = z.object({
  HOST: z
    .union([z.ipv4(), z.ipv6(), z.literal('localhost')], 'must be an address, such as 0.0.0.0')
    .default('127.0.0.1'),
  PUBLIC_URL: z
    .url({ protocol: /^https?$/ })
    .refine(
      (url) => URL.canParse(url) && new URL(url).href === `${new URL(url).origin}/`,
      'must be an origin, with no path',
    )
    .transform((url) => new URL(url).origin)
    .optional(),
  TRUSTED_PROXIES: z
    .string()
    .transform((list) => list.split(',').map((one) => one.trim()))
    .pipe(
      z.array(
        z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], 'must be addresses or ranges, separated by commas'),
      ),
    )
    .optional(),
  PORT: z.coerce.number().int().min(0).max(65535).default(3000),
  DATA_DIR: z
    .string()
    .default(() => join(homedir(), '.tablespeak'))
    .transform((path) => resolve(path)),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(?:ql)?:\/\//, 'must start with postgres://')
    .optional(),
  POSTGRES_BIN: z.string().optional(),
  LOCAL_MODEL: z.string().optional(),
});
export type HostSettings = z.infer<typeof hostSettingsSchema>;

/** `NAME=` in a shell or an env file means that the setting is not given. */
export function withoutBlanks(env: Env): Env {
  return Object.fromEntries(Object.entries(env).filter(([, value]) => value?.trim()));
}
