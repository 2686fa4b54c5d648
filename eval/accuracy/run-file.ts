import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Attempt } from './attempt.ts';
import type { Score } from './score.ts';
import type { SuiteChoice } from './suites.ts';

export interface Outcome {
  id: string;
  variant: string;
  category: string;
  language: string;
  diagnostic: boolean;
  /** Of its references and contract when it was asked. Scoring it again leaves this as it was. */
  contractHash: string;
  attempt: Attempt;
  score: Score;
}

/** Two runs with the same setup measure the same thing, so one may finish the other. */
export interface Setup {
  suite: SuiteChoice;
  provider: string;
  model: string;
  variants: string[];
  hashes: { source: string; cases: string; data: string };
}

export interface Run {
  format: 1;
  name: string;
  setup: Setup;
  commit: string;
  startedAt: string;
  finishedAt: string | null;
  /** Set by --rescore. `adjudicated` lists the cases whose references or contract have changed since they were asked. */
  rescored?: { at: string; commit: string; adjudicated: string[] };
  outcomes: Outcome[];
}

export function runPath(folder: string, time: string, name: string): string {
  return join(folder, `${time.replace(/[:.]/g, '-')}-${name}.json`);
}

/** Written beside its place and then moved there, so that an interruption leaves the last whole state. */
export async function saveRun(path: string, run: Run): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(`${path}.new`, `${JSON.stringify(run, null, 1)}\n`);
  await rename(`${path}.new`, path);
}

export async function loadRun(path: string): Promise<Run> {
  const run: Run = JSON.parse(await readFile(path, 'utf8'));
  if (run.format !== 1) throw new Error(`${path} is not a saved run.`);
  return run;
}

export async function findUnfinished(folder: string, setup: Setup): Promise<Run | undefined> {
  for (const name of (await readdir(folder).catch(() => [])).sort().reverse()) {
    const run = name.endsWith('.json') ? await loadRun(join(folder, name)).catch(() => null) : null;
    if (run && !run.finishedAt && !run.rescored && isDeepStrictEqual(run.setup, setup)) return run;
  }
}
