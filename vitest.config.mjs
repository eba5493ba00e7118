import os from 'node:os';
import { defineConfig } from 'vitest/config';

// No test uses the network, and reading a bundle of certificates triples the time that Node takes to start.
delete process.env.NODE_EXTRA_CA_CERTS;

/** These mock modules, press random keys, or depend on what the referee remembers. The rest load the source once a worker. */
const ISOLATED = ['test/{contest,referee}/**/*.test.ts', 'test/ui/**/{mash,random-keys,screens,broadcast}.test.ts'];

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
      { extends: true, test: { name: 'shared', include: ['test/**/*.test.ts'], exclude: ISOLATED, isolate: false } },
    ],
    restoreMocks: true,
    unstubEnvs: true,
    setupFiles: ['test/support/setup.ts'],
    // Most tests wait for other processes, and some for a bot's time limit, so it takes more workers than cores to keep them busy.
    maxWorkers: os.availableParallelism() + 2,
    // Generous, because tests compile Java and C++ on machines that may be busy.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true },
  },
});
