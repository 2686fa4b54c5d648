import { execFileSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { AssetHashType, type AssetOptions, DockerImage } from 'aws-cdk-lib';
import { buildSync } from 'esbuild';
import { PROJECT_ROOT } from './project-root.ts';

export const SERVICES = ['api', 'chat', 'profiler', 'cleaner', 'exporter', 'maintenance'] as const;
export type Service = (typeof SERVICES)[number];

const inProject = (...path: string[]): string => join(PROJECT_ROOT, ...path);

/** What CommonJS dependencies expect to find. */
const BANNER = [
  "import { createRequire as requireFrom } from 'node:module';",
  'const require = requireFrom(import.meta.url), __dirname = import.meta.dirname, __filename = import.meta.filename;',
].join('');

/** Writes index.mjs, and beside it the chunks that are loaded on demand and the files that are read at run time. */
export function bundleService(service: Service, folder: string): void {
  const { metafile } = build({ index: inProject('services', service, 'handler.ts') }, folder);
  const uses = (path: string): boolean => Object.keys(metafile.inputs).some((input) => input.includes(path));
  if (uses('shared/profile/background-profiler.ts')) {
    build({ 'profile-thread': inProject('shared/profile/profile-thread.ts') }, folder);
  }
  if (uses('libpg-query')) {
    copyFileSync(inProject('node_modules/libpg-query/wasm/libpg-query.wasm'), join(folder, 'libpg-query.wasm'));
  }
}

function build(entryPoints: Record<string, string>, outdir: string): { metafile: { inputs: object } } {
  return buildSync({
    entryPoints,
    outdir,
    absWorkingDir: PROJECT_ROOT,
    outExtension: { '.js': '.mjs' },
    banner: { js: BANNER },
    ...{ bundle: true, splitting: true, metafile: true, platform: 'node', format: 'esm', target: 'node24' },
    // The AWS SDK's ES modules can be shaken, and its CommonJS cannot.
    mainFields: ['module', 'main'],
    external: ['pg-native'],
    ...{ minify: true, keepNames: true, lineLimit: 500 },
  });
}

export function buildSite(folder: string): void {
  const vite = inProject('node_modules/vite/bin/vite.js');
  execFileSync(process.execPath, [vite, 'build', inProject('web'), '--outDir', folder], {
    env: { ...process.env, NODE_ENV: 'production' },
    stdio: ['ignore', 2, 2],
  });
}

/** Makes an asset on this machine during synthesis. CDK demands an image's name, and never pulls it. */
export function builtBy(make: (folder: string) => void): AssetOptions {
  const tryBundle = (folder: string): boolean => {
    make(folder);
    return true;
  };
  return {
    assetHashType: AssetHashType.OUTPUT,
    bundling: { image: DockerImage.fromRegistry('unused'), local: { tryBundle } },
  };
}
