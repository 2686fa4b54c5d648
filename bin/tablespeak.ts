#!/usr/bin/env node
import { z } from 'zod';
import { startHost } from '../lib/local/host.ts';

async function serve(): Promise<void> {
  // Heard from the first moment and every time: npm passes on a Ctrl-C that this process has had already.
  const interrupted = new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
  const host = await startHost(process.env);
  console.log(`Tablespeak is ready at ${host.url}`);
  await interrupted;
  await host.stop();
}

try {
  await serve();
  process.exit(0);
} catch (error) {
  console.error(
    error instanceof z.ZodError ? `A setting is not valid:\n${z.prettifyError(error)}` : (error as Error).message,
  );
  process.exit(1);
}
