import fc from 'fast-check';
import { afterEach, beforeEach } from 'vitest';
import { removeScratchFolders, scratchFolder } from './scratch.js';

// FUZZ_SEED and FUZZ_RUNS turn the property tests into a longer fuzz run.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 2017), numRuns: Number(process.env.FUZZ_RUNS ?? 100) });

beforeEach(() => {
  process.env.BLASTDECK_HOME = scratchFolder();
});
afterEach(removeScratchFolders);
