import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { platform } from '../../src/referee/platform/index.js';
import { plainRunner } from '../../src/referee/runner/runner.js';

describe.skipIf(platform.isWindows)('a POSIX command line', () => {
  it.each([
    ['python3 bot#2.py "a b" # fast', ['python3', 'bot#2.py', 'a b']],
    ['java -cp lib/*:. $MAIN ${', ['java', '-cp', 'lib/*:.', '$MAIN', '${']],
  ])('%s is split into words as they were typed', (line, words) => {
    expect(platform.splitCommandLine(line)).toEqual(words);
  });

  const word = fc.string({ unit: fc.constantFrom(...`ab é'"\\$#~*?!;&|<>(){}[]=%\`\n\t`) });

  it('holds any quoted word as that word', async () => {
    const words = fc.sample(word);
    const line = ['printf', '%s\\0', ...words].map(platform.quote).join(' ');
    const { stdout } = await plainRunner.run({ argv: platform.shellCommand(line) });
    expect(stdout.split('\0').slice(0, -1)).toEqual(words);
  });

  it('never fails to be split', () => {
    fc.assert(fc.property(word, (line) => void expect(platform.splitCommandLine(line).join('')).not.toContain('\0')));
  });
});
