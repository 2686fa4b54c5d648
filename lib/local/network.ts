import { BlockList, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import type { HostSettings } from './settings.ts';

type Network = Pick<HostSettings, 'HOST' | 'PUBLIC_URL' | 'TRUSTED_PROXIES'>;

const isLoopback = (host: string): boolean => /^(?:localhost|127(?:\.\d+){3}|\[?::1]?)$/.test(host);
const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIPv6(address) ? 'ipv6' : 'ipv4');

/** Whether other machines can reach it, by themselves or through a proxy. */
export function servesNetwork({ HOST, PUBLIC_URL }: Network): boolean {
  return !isLoopback(HOST) || (PUBLIC_URL !== undefined && !isLoopback(new URL(PUBLIC_URL).hostname));
}

/** The first goes into links and signed URLs. */
export function originsOf({ HOST, PUBLIC_URL }: Network, port: number): [string, ...string[]] {
  if (PUBLIC_URL) return [PUBLIC_URL];
  const outer = Object.values(networkInterfaces()).flatMap((all = []) =>
    all.flatMap(({ internal, family, address }) => (internal || family !== 'IPv4' ? [] : address)),
  );
  const hosts =
    HOST === '0.0.0.0' || HOST === '::'
      ? [...outer, '127.0.0.1', 'localhost']
      : [HOST, ...(isLoopback(HOST) ? ['localhost'] : [])];
  return hosts.map((host) => new URL(`http://${isIPv6(host) ? `[${host}]` : host}:${port}`).origin) as [
    string,
    ...string[],
  ];
}

/** Each proxy adds its own client to X-Forwarded-For. Whatever stands before the first that is not trusted may be made up. */
export function clientAddresses({
  PUBLIC_URL,
  TRUSTED_PROXIES = PUBLIC_URL ? ['127.0.0.1', '::1'] : [],
}: Network): (peer: string, forwardedFor: string | undefined) => string {
  const trusted = new BlockList();
  for (const [address = '', bits] of TRUSTED_PROXIES.map((range) => range.split('/')))
    trusted.addSubnet(address, Number(bits ?? (isIPv6(address) ? 128 : 32)), familyOf(address));
  return (peer, forwardedFor = '') => {
    const hops = [...forwardedFor.split(',').flatMap((hop) => hop.trim() || []), peer];
    return hops.findLast((hop) => !trusted.check(hop, familyOf(hop))) ?? peer;
  };
}
