import { readFileSync } from 'node:fs';

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export async function repeat(times: number, measure: () => Promise<number>): Promise<number[]> {
  const values: number[] = [];
  while (values.length < times) values.push(await measure());
  return values;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))] as number;
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

/** The high-water mark that Linux keeps for a process. Elsewhere it is not measured. */
export function peakMegabytes(pid: number | undefined): number {
  if (process.platform !== 'linux') return Number.NaN;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

/** Prints one line of a Markdown table. `atMost` is the target, if there is one. */
export function report(what: string, value: number, unit: string, atMost?: number): void {
  const figure = `${value.toFixed(value < 20 && !Number.isInteger(value) ? 2 : 0)} ${unit}`;
  const verdict = atMost === undefined ? '' : `${atMost} ${unit}: ${value <= atMost ? 'met' : 'MISSED'}`;
  console.log(`| ${what} | ${figure} | ${verdict} |`);
}

export function reportSpread(what: string, times: readonly number[]): void {
  const [p50, p95] = [0.5, 0.95].map((share) => (1000 * percentile(times, share)).toFixed(0));
  console.log(`| ${what}: p50, p95 | ${p50}, ${p95} ms | |`);
}
