import os from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    // Most tests wait for other processes, so the runner needs no core to itself.
    maxWorkers: os.availableParallelism(),
    // Generous, because tests compile Java and C++ on machines that may be busy.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true },
  },
});
