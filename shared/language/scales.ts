import { kindOfName } from './concepts.ts';

const SCALES_IN_NAMES: [RegExp, number][] = [
  [/(?<![a-z])(?:billions?|bn)(?![a-z])|[($€£ ]b\)/i, 1e9],
  [/亿/, 1e8],
  [/(?<![a-z])(?:millions?|mn|mil)(?![a-z])|百万|(?:[$€£]|usd_|eur_)m\b|\(M\)/i, 1e6],
  [/万|(?<![a-z])wan(?![a-z])/i, 1e4],
  [/(?<![a-z])(?:thousands?|k|000s)(?![a-z])|千元|[$€£'’ (]000\)/i, 1e3],
  [/(?<![a-z])cents(?![a-z])/i, 0.01],
];

export function scaleInName(name: string): number | undefined {
  // An m alone is metres too.
  return (
    SCALES_IN_NAMES.find(([sign]) => sign.test(name))?.[1] ??
    (/_m$/.test(name) && kindOfName(name) === 'money' ? 1e6 : undefined)
  );
}
