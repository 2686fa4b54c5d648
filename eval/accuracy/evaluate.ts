import type { Client } from '../../lib/client/client.ts';
import type { ProviderList } from '../../shared/contracts/providers.ts';
import { attemptCase } from './attempt.ts';
import { type Case, languageOf } from './case.ts';
import type { Reference } from './compare.ts';
import { currentCommit, dataHash, hashOf, sourceHash } from './provenance.ts';
import { findUnfinished, type Outcome, type Run, runPath, type Setup, saveRun } from './run-file.ts';
import { runReferences, scoreAttempt } from './score.ts';
import { openSuite, type Suite, type SuiteChoice } from './suites.ts';

export interface Plan {
  suite: SuiteChoice;
  provider: string | undefined;
  variants: string[];
  /** Picks cases by id. */
  only: RegExp;
  folder: string;
}

export interface Saved {
  run: Run;
  path: string;
}

const contractHash = ({ expects, references, contract, diagnostic }: Case): string =>
  hashOf([expects, references, contract, diagnostic]);

const sourceIdOf = ({ sources }: Suite, { database }: Case): string => sources.get(database)?.id ?? '';

export async function evaluate(client: Client, plan: Plan, tell: (line: string) => void): Promise<Saved> {
  const { providers } = await client.get<ProviderList>('/api/chat/providers');
  const provider = providers.find(({ id }) => id === (plan.provider ?? id));
  if (!provider) throw new Error(`No such model is set up. There are: ${providers.map(({ id }) => id).join(', ')}`);
  const suite = await openSuite(client, plan.suite);
  const cases = suite.cases.filter(({ id }) => plan.only.test(id));
  if (cases.length === 0) throw new Error('No case has such an id.');
  // All of them first, so that a broken reference costs no tokens.
  const references = new Map<Case, Reference[]>();
  for (const one of cases) references.set(one, await runReferences(client, sourceIdOf(suite, one), one));

  const hashes = { source: sourceHash(), cases: hashOf(cases), data: await dataHash(client, suite.sources.values()) };
  const setup: Setup = {
    suite: plan.suite,
    provider: provider.id,
    model: provider.model,
    variants: plan.variants,
    hashes,
  };
  const run: Run = (await findUnfinished(plan.folder, setup)) ?? {
    ...{ format: 1, name: suite.name, setup, commit: currentCommit() },
    ...{ startedAt: new Date().toISOString(), finishedAt: null, outcomes: [] },
  };
  const path = runPath(plan.folder, run.startedAt, run.name);
  if (run.outcomes.length > 0) tell(`Resuming ${path}`);

  // One variant at a time, since a model that keeps its prompt in a cache then reads it once.
  const all = plan.variants.flatMap((variant) => cases.map((one) => ({ variant, one })));
  for (const { variant, one } of all.slice(run.outcomes.length)) {
    const sourceId = sourceIdOf(suite, one);
    const attempt = await attemptCase(client, one, {
      sourceId,
      provider: provider.id,
      promptVariant: variant,
      hiddenQuestionIds: suite.hiddenQuestionIds(one),
    });
    const score = await scoreAttempt(client, sourceId, one, references.get(one) ?? [], attempt);
    const { id, category, diagnostic } = one;
    const language = languageOf(one);
    run.outcomes.push({ id, variant, category, language, diagnostic, contractHash: contractHash(one), attempt, score });
    await saveRun(path, run);
    const verdict = score.failure ?? 'right';
    tell(`${run.outcomes.length}/${all.length} ${variant} ${id}: ${verdict} (${attempt.seconds.toFixed(1)} s)`);
  }
  run.finishedAt = new Date().toISOString();
  await saveRun(path, run);
  return { run, path };
}

/** Scores the saved SQL against today's cases, into a new file. */
export async function rescore(client: Client, earlier: Run, choice: SuiteChoice, folder: string): Promise<Saved> {
  const suite = await openSuite(client, choice);
  if ((await dataHash(client, suite.sources.values())) !== earlier.setup.hashes.data) {
    throw new Error('The data has changed since that run, so its answers cannot be scored again.');
  }
  const outcomes: Outcome[] = [];
  const adjudicated = new Set<string>();
  for (const outcome of earlier.outcomes) {
    const one = suite.cases.find(({ id }) => id === outcome.id);
    if (!one || hashOf(one.messages) !== hashOf(outcome.attempt.messages)) {
      throw new Error(`The question of ${outcome.id} has changed since that run. Run it again.`);
    }
    if (contractHash(one) !== outcome.contractHash) adjudicated.add(one.id);
    const sourceId = sourceIdOf(suite, one);
    const score = await scoreAttempt(
      client,
      sourceId,
      one,
      await runReferences(client, sourceId, one),
      outcome.attempt,
    );
    outcomes.push({ ...outcome, diagnostic: one.diagnostic, score });
  }
  const at = new Date().toISOString();
  const run = { ...earlier, outcomes, rescored: { at, commit: currentCommit(), adjudicated: [...adjudicated] } };
  const path = runPath(folder, at, `${run.name}-rescored`);
  await saveRun(path, run);
  return { run, path };
}
