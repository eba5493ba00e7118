import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { InputError, JobError } from '../../../src/engine/errors.js';
import { safePartsOf } from '../../../src/repository/archives/paths.js';
import { type UnpackOptions, unpackArchive } from '../../../src/repository/archives/unpack.js';
import { has } from '../../support/command.js';
import { scratchFolder } from '../../support/scratch.js';
import { zipOf } from '../../support/zip.js';

const MEGABYTE = 1024 * 1024;
const WRITTEN = new Date('2021-03-04T05:06:08Z');
const NOISE = createHash('shake256', { outputLength: 150_000 }).digest('hex');

afterEach(() => vi.restoreAllMocks());

async function unpacked(bytes: Buffer, options: Partial<UnpackOptions> = {}) {
  const parent = scratchFolder({ 'bot.zip': bytes });
  const folder = path.join(parent, 'into');
  const limits = { maxFiles: 100, maxMegabytes: 1, label: 'bot.zip', ...options };
  const skipped = await unpackArchive(path.join(parent, 'bot.zip'), folder, limits).catch((error) => {
    expect(fs.readdirSync(parent)).toEqual(['bot.zip']);
    throw error;
  });
  expect(fs.readdirSync(parent)).toEqual(['bot.zip', 'into']);
  const files = (fs.readdirSync(folder, { recursive: true }) as string[])
    .filter((name) => !fs.lstatSync(path.join(folder, name)).isDirectory())
    .map((name) => [name.replaceAll(path.sep, '/'), fs.readFileSync(path.join(folder, name), 'utf8')]);
  return { folder, files: Object.fromEntries(files), skipped };
}

function madeBy(command: string) {
  const cwd = scratchFolder({ 'bot/run.sh': '#!/bin/sh\n', 'bot/José/李.py': 'x', 'bot/big': NOISE, 'bot/empty': '' });
  fs.chmodSync(path.join(cwd, 'bot/run.sh'), 0o755);
  fs.utimesSync(path.join(cwd, 'bot/big'), WRITTEN, WRITTEN);
  fs.symlinkSync('big', path.join(cwd, 'bot/link'));
  execSync(command, { cwd, env: { ...process.env, LC_ALL: 'C.UTF-8' } });
  return fs.readFileSync(path.join(cwd, fs.readdirSync(cwd).find((name) => name.startsWith('made')) ?? ''));
}

describe.for([
  ['zip', 'zip -qry made.zip bot'],
  ['7z', '7z a -snl made.zip bot'],
  ['7z', '7z a -snl -mm=Deflate64 made.zip bot'],
  ['tar', 'tar czf made bot'],
  ['tar', 'tar --format=pax -cf made bot'],
  ['python3', 'python3 -m tarfile -c made.tar.gz bot'],
  ['7z', '7z a -snl made.7z bot'],
  ['xz', 'tar cJf made bot'],
  ['xz', 'tar --format=pax -cJf made bot'],
])('%s: %s', ([program, command]) => {
  it.skipIf(!has(program))('gives its files with their names, dates and run bits, and no link', async () => {
    const { folder, files, skipped } = await unpacked(madeBy(command));
    expect(files).toEqual({ 'bot/run.sh': '#!/bin/sh\n', 'bot/José/李.py': 'x', 'bot/big': NOISE, 'bot/empty': '' });
    expect(['run.sh', 'big'].map((name) => fs.statSync(path.join(folder, 'bot', name)).mode & 0o100)).toEqual([64, 0]);
    expect(fs.statSync(path.join(folder, 'bot/big')).mtime).toEqual(WRITTEN);
    expect(skipped).toEqual([{ path: 'bot/link', reason: 'it is a link, and links are not followed' }]);
  });

  it.skipIf(!has(program))('is refused when it is cut short', async () => {
    const whole = madeBy(command);
    for (const share of [0.1, 0.5, 0.9])
      await expect(unpacked(whole.subarray(0, whole.length * share))).rejects.toThrow(/^bot.zip: .*damaged or cut/);
  });
});

it('reads a rar, whatever it is called', async () => {
  const block = (hex: string, name = '') => {
    const header = Buffer.concat([Buffer.from(hex.replaceAll(' ', ''), 'hex'), Buffer.from(name)]);
    return [Buffer.from([crc32(header), crc32(header) >> 8]), header];
  };
  const file = block('74 0080 2800 01000000 01000000 02 8316dc8c 00002100 14 30 0800 20000000', 'a\\bot.py');
  const rar = [Buffer.from('Rar!\x1a\x07\0'), ...block('73 0000 0d00 0000 00000000'), ...file, Buffer.from('x')];
  expect((await unpacked(Buffer.concat([...rar, ...block('7b 0040 0700')]))).files).toEqual({ 'a/bot.py': 'x' });
});

it('keeps the Unicode name of a file in a RAR 5', async () => {
  const block = (...parts: Buffer[]) => {
    const header = Buffer.concat([Buffer.from([Buffer.concat(parts).length]), ...parts]);
    return [Buffer.from(new Uint32Array([crc32(header)]).buffer), header];
  };
  const [hex, name] = [(text: string) => Buffer.from(text, 'hex'), Buffer.from('stratégie.txt')];
  const file = block(hex('0202010001200000'), Buffer.from([name.length]), name);
  const rar = [hex('526172211a070100'), ...block(hex('010000')), ...file, Buffer.from('x'), ...block(hex('050000'))];
  expect((await unpacked(Buffer.concat(rar))).files).toEqual({ 'stratégie.txt': 'x' });
});

it.skipIf(!has('xz'))('one name that is not Unicode does not keep the rest out', async () => {
  const { files, skipped } = await unpacked(
    madeBy(`: > "$(printf 'bot/caf\\351')"; tar cJf made bot/run.sh bot/caf*; rm bot/caf*`),
  );
  expect([files, skipped]).toEqual([
    { 'bot/run.sh': '#!/bin/sh\n' },
    [{ path: '?', reason: 'its name is not in Unicode' }],
  ]);
});

it.skipIf(!has('7z')).for(['made.zip', 'made.7z', '-mhe made.7z'])('names a password as the cause: %s', async (how) => {
  await expect(unpacked(madeBy(`7z a -psecret ${how} bot`))).rejects.toThrow('locked with a password');
});

it('opens archives three deep, and lists those that are deeper or broken', async () => {
  const third = zipOf({ 'c.py': 'c', 'fourth.zip': zipOf({ 'd.py': 'd' }) });
  const { files, skipped } = await unpacked(
    zipOf({ 'a/second.zip': zipOf({ 'third.zip': third }), 'a/second/b.py': 'b', 'notes.rar': 'text' }),
  );
  expect(files).toEqual({ 'a/second/b.py': 'b', 'a/second (2)/third/c.py': 'c' });
  expect(skipped).toEqual([
    { path: 'a/second (2)/third/fourth.zip', reason: 'archives are opened only 3 deep' },
    { path: 'notes.rar', reason: 'it cannot be unpacked: it is not a zip, tar, 7z or rar archive' },
  ]);
});

it('keeps every file inside the folder, whatever its name', async () => {
  const { files, skipped } = await unpacked(
    zipOf([
      { name: '../up' },
      { name: '/etc/full', content: '1' },
      { name: 'C:\\src\\Bot.java', content: '2' },
      { name: 'link', content: '..', mode: 0o120777 },
      { name: 'link/through', content: '3' },
      { name: Buffer.from('caf\x82.py', 'latin1'), content: '4' },
      { name: `${'é'.repeat(300)}.py`, content: '5' },
      { name: 'twice', content: 'old' },
      { name: 'twice', content: 'new' },
      { name: 'twice/below' },
      { name: '...zip', content: zipOf({ dots: '6' }) },
    ]),
  );
  expect(files).toEqual({
    'etc/full': '1',
    'src/Bot.java': '2',
    'link/through': '3',
    'café.py': '4',
    [`${'é'.repeat(118)}.py`]: '5',
    twice: 'new',
    '_/dots': '6',
  });
  expect(skipped.map(({ path }) => path)).toEqual(['../up', 'link', 'twice/below']);
});

it('no name leads out of the folder, on any system', () => {
  const piece = fc.constantFrom('..', '.', '/', '\\', 'C:', 'a', ' ', '\0', 'nul', '?');
  fc.assert(
    fc.property(fc.string({ unit: piece }), fc.constantFrom('win32' as const, 'posix' as const), (name, system) => {
      const place = path[system].resolve('/in', ...(safePartsOf(name, system) ?? []));
      expect(`${place}${path[system].sep}`).toMatch(/^[\\/]in[\\/][^\0]*$/);
    }),
  );
});

it('renames what Windows reserves, only there', () => {
  expect(safePartsOf('aux/con.py/a:b?/end./console', 'win32')).toEqual(['_aux', '_con.py', 'a_b_', 'end_', 'console']);
  expect(safePartsOf('aux/a:b', 'linux')).toEqual(['aux', 'a:b']);
});

it('applies the limits to all depths together, and not to what is skipped', async () => {
  const inner = zipOf({ b: '', c: '' });
  await unpacked(zipOf({ 'a.zip': inner }), { maxFiles: 4 });
  await expect(unpacked(zipOf({ 'a.zip': inner }), { maxFiles: 3 })).rejects.toThrow('limit of 3 files');
  await unpacked(zipOf({ a: Buffer.alloc(MEGABYTE) }));
  const tooLarge = zipOf({ a: 'x', 'target/b': Buffer.alloc(MEGABYTE) });
  await expect(unpacked(tooLarge)).rejects.toThrow('limit of 1 MB');
  expect((await unpacked(tooLarge, { skip: (parts) => parts.includes('target') })).files).toEqual({ a: 'x' });
});

it('does not believe a stated size, or content that fails its checksum', async () => {
  await expect(unpacked(zipOf([{ name: 'a', content: Buffer.alloc(9 * MEGABYTE), size: 1 }]))).rejects.toThrow(
    'damaged',
  );
  const zip = zipOf({ a: 'x' });
  zip[zip.indexOf('PK\x01\x02') + 16] ^= 1;
  await expect(unpacked(zip)).rejects.toThrow('checksum');
});

it("a full disk is the machine's trouble, and a bad archive is not", async () => {
  await expect(unpacked(Buffer.alloc(0))).rejects.toThrow(
    new InputError('bot.zip: cannot be unpacked: the file is empty'),
  );
  const write = fs.writeFileSync;
  vi.spyOn(fs, 'writeFileSync').mockImplementation((file, content) => {
    if (`${content}` === 'inner') throw Object.assign(new Error(), { code: 'ENOSPC', syscall: 'write' });
    write(file, content);
  });
  const failure = await unpacked(zipOf({ 'a.zip': zipOf({ b: 'inner' }) })).catch((error) => error);
  expect(failure).toBeInstanceOf(JobError);
  expect(failure.message).toContain('the disk is full');
});
