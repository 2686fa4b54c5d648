import { expect, test } from 'vitest';
import { clientAddresses, originsOf, servesNetwork } from '../../../lib/local/network.ts';
import { hostSettingsSchema } from '../../../lib/local/settings.ts';

const settings = (env) => hostSettingsSchema.parse(env);

test.each([
  [{}, false, 'http://127.0.0.1:3000'],
  [{ HOST: '::1' }, false, 'http://[::1]:3000'],
  [{ HOST: '192.0.2.5' }, true, 'http://192.0.2.5:3000'],
  [{ PUBLIC_URL: 'https://Data.example.com:443/' }, true, 'https://data.example.com'],
  [{ HOST: '0.0.0.0', PUBLIC_URL: 'http://localhost:8080' }, true, 'http://localhost:8080'],
])('%j serves a network: %s, at %s', (env, isOpen, origin) => {
  expect([servesNetwork(settings(env)), originsOf(settings(env), 3000)[0]]).toEqual([isOpen, origin]);
});

test.each([
  { HOST: 'everywhere' },
  { PUBLIC_URL: 'data.example.com' },
  { PUBLIC_URL: 'https://example.com/data' },
  { TRUSTED_PROXIES: 'all' },
])('%j is refused', (env) => expect(hostSettingsSchema.safeParse(env).success).toBe(false));

test.each([
  [{}, '127.0.0.1', '127.0.0.1'],
  [{ PUBLIC_URL: 'https://example.com' }, '::ffff:127.0.0.1', '10.1.1.1'],
  [{ PUBLIC_URL: 'https://example.com' }, '192.0.2.9', '192.0.2.9'],
  [{ TRUSTED_PROXIES: '10.0.0.0/8, 192.0.2.9' }, '192.0.2.9', '198.51.100.7'],
])('with %j, a request from %s counts as from %s', (env, peer, client) => {
  expect(clientAddresses(settings(env))(peer, 'made up, 198.51.100.7, 10.1.1.1')).toBe(client);
});
