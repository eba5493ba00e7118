import os from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    // Most tests wait for other processes, and some for a bot's time limit, so one more worker than cores keeps them busy.
    maxWorkers: os.availableParallelism() + 1,
    // Generous, because tests compile Java and C++ on machines that may be busy.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true },
  },
});
