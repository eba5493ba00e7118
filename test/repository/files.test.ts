import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { decodeWestern } from '../../src/repository/code-pages.js';
import { decodeLines } from '../../src/repository/encoding.js';
import { causeOf, removeDraftsOf, renamePath, replaceFile, setAside } from '../../src/repository/files.js';
import { dataPath } from '../../src/repository/places.js';
import { ENTRY } from '../support/command.js';
import { scratchFile } from '../support/scratch.js';

describe('text', () => {
  it.each([
    ['9;Crème;1 €', Buffer.from('9;Cr\xe8me;1 \x80', 'latin1')],
    ['café', Buffer.from('café', 'latin1')],
    ['9;Ann’s;1', Buffer.from('9;Ann’s;1')],
    ['id;é', Buffer.from('\ufeffid;é')],
    ['id;name;é', Buffer.from('id;name;é', 'utf16le')],
    ['id;name;é', Buffer.from('id;name;é', 'utf16le').swap16()],
    ['漢字', Buffer.from('\ufeff漢字', 'utf16le').swap16()],
    ['é\ufffd', Buffer.from('é漢').subarray(0, -1)],
  ])('%s is read as it was saved', (text, bytes) => {
    expect(decodeWestern(bytes)).toBe(text);
  });

  it('splits into the same lines wherever its pieces end', () => {
    fc.assert(
      fc.property(
        fc.array(fc.constantFrom('\r', '\n', '\r\n', 'é', '😀', 'a')),
        fc.integer({ min: 1, max: 9 }),
        fc.constantFrom('utf8', 'utf16le'),
        (parts, size, encoding) => {
          const text = `${'x'.repeat(20)}${parts.join('')}`;
          const bytes = Buffer.from(`\ufeff${text}`, encoding);
          const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
            bytes.subarray(index * size, (index + 1) * size),
          );
          expect([...decodeLines(pieces, bytes)]).toEqual(text.split(/\r\n?|\n/));
        },
      ),
    );
  });
});

it('a file that cannot be written whole stays as it was', async () => {
  const file = scratchFile('a.txt', 'old');
  const code = `import { replaceFile } from '${new URL('../repository/files.js', pathToFileURL(ENTRY))}';
    replaceFile(process.argv[1], 'x'.repeat(100_000));`;
  const limited = ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, '--input-type=module', '-e', code, file];
  const { stderr } = await execa('sh', limited, { reject: false });
  expect(stderr).toContain('EFBIG');
  expect([fs.readdirSync(path.dirname(file)), fs.readFileSync(file, 'utf8')]).toEqual([['a.txt'], 'old']);
});

it('on Windows, a rename is tried again while the file is open elsewhere, and then says so', ({ onTestFinished }) => {
  onTestFinished(() => void vi.restoreAllMocks());
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
  const refuse = () => {
    throw Object.assign(new Error('not permitted'), { code: 'EPERM' });
  };
  const file = scratchFile('new.txt', 'new');
  const rename = vi.spyOn(fs, 'renameSync').mockImplementationOnce(refuse).mockImplementationOnce(refuse);
  renamePath(file, `${file}.moved`);
  expect(fs.readFileSync(`${file}.moved`, 'utf8')).toBe('new');
  rename.mockImplementation(refuse);
  expect(() => renamePath(`${file}.moved`, file)).toThrow(
    expect.toSatisfy((error) => causeOf(error) === 'another program has it open'),
  );
});

it('a written file is private unless it is for posting, and never more open than it was', () => {
  const at = (name: string) => path.join(path.dirname(scratchFile('a', '')), name);
  const [secret, page] = [at('new/secret'), at('page')];
  const modeOf = (place: string) => fs.statSync(place).mode & 0o777;
  replaceFile(secret, '');
  replaceFile(page, '', 'public');
  expect([modeOf(secret), modeOf(path.dirname(secret)), modeOf(page)]).toEqual([
    0o600,
    0o700,
    0o666 & ~process.umask(),
  ]);
  replaceFile(secret, '', 'public');
  expect(modeOf(secret)).toBe(0o600);
  fs.chmodSync(process.env.BLASTDECK_HOME as string, 0o755);
  expect(modeOf(dataPath())).toBe(0o700);
});

it('a file that is set aside takes the next free number, and only its own drafts are removed', () => {
  const file = scratchFile('game.jsonl', 'first');
  setAside(file);
  for (const name of ['game.jsonl', '.game.jsonl.12.tmp', '.other.12.tmp'])
    fs.writeFileSync(path.join(file, '..', name), '');
  setAside(file);
  removeDraftsOf(file);
  expect(fs.readdirSync(path.dirname(file)).sort()).toEqual([
    '.other.12.tmp',
    'game.earlier-1.jsonl',
    'game.earlier-2.jsonl',
  ]);
});
