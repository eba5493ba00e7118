import fs from 'node:fs';
import os from 'node:os';
import { defineConfig } from 'vitest/config';

// No test uses the network, and reading a bundle of certificates triples the time that Node takes to start.
delete process.env.NODE_EXTRA_CA_CERTS;

// A module that is loaded while a spy is in place keeps that spy for ever, as Node's own `cpSync` does.
const MOCKING = fs
  .readdirSync(new URL('test', import.meta.url), { recursive: true })
  .map((name) => `test/${name.replaceAll('\\', '/')}`)
  .filter((file) => file.endsWith('.test.ts'))
  .filter((file) => /\bvi\.(mock|spyOn)\(/.test(fs.readFileSync(new URL(file, import.meta.url), 'utf8')));

/** These mock, press random keys, or depend on what the referee remembers. The rest load the source once a worker. */
const ISOLATED = [...MOCKING, 'test/{contest,referee}/**/*.test.ts', 'test/ui/rpg/mash.test.ts'];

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
