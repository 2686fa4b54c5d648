import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Listener {
  port: number;
  /** Until this is called, requests are told to come back. */
  serve(handler: RequestListener): void;
  close(): Promise<void>;
}

export const unavailable: RequestListener = (_request, response) => {
  response.writeHead(503, { 'retry-after': '1' }).end('Tablespeak is starting or stopping.');
};

/** Takes a port at once, so that a busy one is reported before anything else starts. */
export async function listen(port: number, host = '127.0.0.1'): Promise<Listener> {
  let handler = unavailable;
  const server: Server = createServer((request, response) => handler(request, response));
  // Longer than any client keeps an idle connection, so that none sends a request into one that is closing.
  server.keepAliveTimeout = 120_000;
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EADDRNOTAVAIL') throw new Error(`HOST is ${host}, which is no address of this machine.`);
    throw error.code === 'EADDRINUSE' ? new Error(`Port ${port} is in use. Set PORT to another one.`) : error;
  });
  return {
    port: (server.address() as AddressInfo).port,
    serve(next) {
      handler = next;
    },
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
