// Most files only act as new guests, and so can use one host, which ends with their vitest worker. Starting a host and
// warming its code up cost several seconds of CPU for each file.
import { beforeAll, beforeEach } from 'vitest';
import { newApp } from './app.ts';
import { newScriptedModel } from './scripted-model.ts';

const { model, server } = newScriptedModel();
const [plain, scripted] = [newApp(() => ({})), newApp(() => model.settings())];
let plainStart;
let scriptedStart;

/** Not for a file that restarts the host, or counts what the whole database holds. */
export function useSharedApp() {
  beforeAll(() => {
    plainStart ??= plain.start();
    return plainStart;
  });
  return plain;
}

export function useSharedAppWithModel() {
  beforeAll(() => {
    scriptedStart ??= server.start().then(() => scripted.start());
    return scriptedStart;
  });
  beforeEach(() => model.script());
  return { app: scripted, model };
}
