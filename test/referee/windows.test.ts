// What can be checked on any system. `.ci/windows` runs the rest under Wine.
import { describe, expect, it } from 'vitest';
import { windows } from '../../src/referee/platform/windows.js';
import { descendantsOf, parseProcessList } from '../../src/referee/platform/windows-tree.js';

describe("Windows's list of processes", () => {
  it('is read with its dates, in any time zone, and without', () => {
    const withDates = `CreationDate               ParentProcessId  ProcessId  \r\r
20240131235959.123456+060  4                120        \r\r
20240131175959.123456-300  120              7          \r\r\n`;
    const startedAt = Date.UTC(2024, 0, 31, 22, 59, 59, 123);
    expect(parseProcessList(withDates)).toEqual([
      { pid: 120, parent: 4, startedAt },
      { pid: 7, parent: 120, startedAt },
    ]);
    expect(parseProcessList('ParentProcessIDProcessID\r\n40   56   \r\n')).toEqual([{ pid: 56, parent: 40 }]);
  });

  it("gives a bot's children and theirs, but not those of others that had its id before or after", () => {
    const listed = [
      { pid: 2, parent: 1, startedAt: 1500 },
      { pid: 3, parent: 2, startedAt: 2500 },
      { pid: 4, parent: 1, startedAt: 100 },
      { pid: 5, parent: 1, startedAt: 2900 },
      { pid: 6, parent: 2, startedAt: 1200 },
      { pid: 7, parent: 9, startedAt: 1500 },
    ];
    const found = descendantsOf([{ pid: 1, startedAt: 1000, endedAt: 2000 }], listed, 3000);
    expect(found.map(({ pid }) => pid)).toEqual([2, 3]);
  });
});

describe('a Windows command line', () => {
  it('keeps its backslashes when it is split', () => {
    const line = String.raw`"C:\Program Files\py.exe" bots\bot.py --name="a b"`;
    expect(windows.splitCommandLine(line)).toEqual([String.raw`C:\Program Files\py.exe`, 'bots\\bot.py', '--name=a b']);
  });

  it.each([
    ['C:\\bots\\a.py', 'C:\\bots\\a.py'],
    ['a & b\\', '"a & b\\\\"'],
    ['say "hi"', '"say ""hi"""'],
    ['%PATH%', '""^%"PATH"^%""'],
  ])('holds %s as %s', (word, quoted) => {
    expect(windows.quote(word)).toBe(quoted);
  });
});
