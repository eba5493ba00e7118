import fc from 'fast-check';
import { beforeEach } from 'vitest';
import { removeScratchFolders, scratchFolder } from './scratch.js';

// FUZZ_SEED and FUZZ_RUNS turn the property tests into a longer fuzz run.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 2017), numRuns: Number(process.env.FUZZ_RUNS ?? 100) });

beforeEach(({ onTestFinished }) => {
  // Registered first so that it runs last: a test's own clean-up may need its files, such as tmux's socket.
  onTestFinished(removeScratchFolders);
  process.env.BLASTDECK_HOME = scratchFolder();
});
