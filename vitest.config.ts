import { defineConfig } from 'vitest/config';

const common = {
  globalSetup: 'test/support/cluster.ts',
  testTimeout: 60_000,
  hookTimeout: 120_000,
  env: { POWERTOOLS_LOG_LEVEL: 'ERROR', AWS_EC2_METADATA_DISABLED: 'true' },
};

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { ...common, name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/e2e/**'] } },
      { test: { ...common, name: 'e2e', include: ['test/e2e/**/*.test.ts'] } },
    ],
  },
});
