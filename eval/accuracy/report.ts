import { median } from '../speed/measure.ts';
import type { Outcome, Run } from './run-file.ts';
import { MEASURES, type Measure } from './score.ts';

const Z_95 = 1.96;

/** Wilson's 95% interval, which stays honest near 0% and 100% and for few cases. */
export function interval(right: number, of: number): [number, number] {
  const centre = right + Z_95 ** 2 / 2;
  const spread = Z_95 * Math.sqrt((right * (of - right)) / of + Z_95 ** 2 / 4);
  return [Math.max(0, centre - spread) / (of + Z_95 ** 2), (centre + spread) / (of + Z_95 ** 2)];
}

function share(outcomes: readonly Outcome[], measure: Measure): string {
  const marks = outcomes.flatMap(({ score }) => score[measure] ?? []);
  if (marks.length === 0) return '';
  const right = marks.filter(Boolean).length;
  const [low, high] = interval(right, marks.length).map((bound) => Math.round(100 * bound));
  return `${right}/${marks.length}, ${Math.round((100 * right) / marks.length)}% (${low}–${high})`;
}

function table(title: string, head: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replace(/[|<[\\]/g, '\\$&').replace(/\s+/g, ' ')).join(' | ')} |`;
  return rows.length === 0 ? '' : [`## ${title}\n`, ...[head, head.map(() => '---'), ...rows].map(line)].join('\n');
}

const total = (outcomes: Outcome[], of: (attempt: Outcome['attempt']) => number): string =>
  outcomes.reduce((sum, { attempt }) => sum + of(attempt), 0).toLocaleString('en-US');

export function markdownReport({ name, setup, commit, startedAt, finishedAt, rescored, outcomes }: Run): string {
  const { provider, model, variants, hashes } = setup;
  const scored = outcomes.filter(({ diagnostic }) => !diagnostic);
  const row = (label: string, among: Outcome[], cell: (arm: Outcome[]) => string): string[] => [
    label,
    ...variants.map((variant) => cell(among.filter((outcome) => outcome.variant === variant))),
  ];
  const groups = (key: (outcome: Outcome) => string | null, among: Outcome[]): [string, Outcome[]][] =>
    [...new Set(among.flatMap((outcome) => key(outcome) ?? []))].map((label) => [
      label,
      among.filter((outcome) => key(outcome) === label),
    ]);
  const slices = [...groups(({ category }) => category, scored), ...groups(({ language }) => language, scored)];
  const verdicts = (among: Outcome[]): string[][] =>
    groups(({ id }) => id, among).map(([id, arms]) =>
      row(`${id}: ${arms[0]?.attempt.messages.at(-1)}`, arms, ([one]) => (one ? (one.score.failure ?? 'right') : '')),
    );
  const differing = groups(({ id }) => id, scored).filter(([, arms]) =>
    arms.some(({ score }) =>
      (['endToEnd', 'contractMatch'] as const).some((key) => score[key] !== arms[0]?.score[key]),
    ),
  );
  const measures = Object.entries(MEASURES) as [Measure, string][];
  const head = (first: string): string[] => [first, ...variants];

  const sections = [
    `# Accuracy on ${name}`,
    `${model} through ${provider}, at commit ${commit}, from ${startedAt}${finishedAt ? '' : ', **unfinished**'}.
Hashes: source ${hashes.source}, cases ${hashes.cases}, data ${hashes.data}. In brackets: the 95% interval.`,
    rescored && `Scored again from the saved SQL at ${rescored.at}, commit ${rescored.commit}.`,
    rescored?.adjudicated[0] &&
      `**Adjudicated after the run:** the contract has changed for ${rescored.adjudicated.join(', ')}.`,
    table(
      'Score',
      head('measure'),
      measures.map(([measure, label]) => row(label, scored, (arm) => share(arm, measure))),
    ),
    table(
      'By category and language',
      ['cases', 'prompt', ...Object.values(MEASURES)],
      slices.flatMap(([label, among]) =>
        groups(({ variant }) => variant, among).map(([variant, arm]) => [
          label,
          variant,
          ...measures.map(([measure]) => share(arm, measure)),
        ]),
      ),
    ),
    table('Cost', head('measure'), [
      row('Median seconds', outcomes, (arm) => median(arm.map(({ attempt }) => attempt.seconds))?.toFixed(1) ?? ''),
      row('Model steps', outcomes, (arm) => total(arm, ({ steps }) => steps)),
      row('Retries', outcomes, (arm) => total(arm, ({ retries }) => retries)),
      row('Input tokens', outcomes, (arm) => total(arm, ({ usage }) => usage.inputTokens)),
      row('Output tokens', outcomes, (arm) => total(arm, ({ usage }) => usage.outputTokens)),
    ]),
    table(
      'Failures',
      head('kind'),
      groups(({ score }) => score.failure, scored).map(([kind, among]) => row(kind, among, (arm) => `${arm.length}`)),
    ),
    table('Where the prompts differ', head('case'), verdicts(differing.flatMap(([, arms]) => arms))),
    table('Diagnostic, not scored', head('case'), verdicts(outcomes.filter(({ diagnostic }) => diagnostic))),
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}
