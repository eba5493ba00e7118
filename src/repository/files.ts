import fs from 'node:fs';
import path from 'node:path';
import { InputError, messageOf } from '../engine/errors.js';
import { decodeText } from './encoding.js';

export const MEGABYTE: number = 1024 * 1024;
const PIECE_BYTES = 65_536;
const BUSY_WAIT_MS = 2000;

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is too large for the disk',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of the path is not a folder',
  EEXIST: 'it already exists',
  ENAMETOOLONG: 'the name is too long',
  EBUSY: 'another program has it open',
  EMFILE: 'too many files are open',
};

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Why a system call failed, in plain words. */
export function causeOf(error: unknown): string {
  return CAUSES[errorCode(error) ?? ''] ?? messageOf(error);
}

function statusOf(place: string): fs.Stats | undefined {
  try {
    return fs.statSync(place);
  } catch {
    return undefined;
  }
}

export function exists(place: string): boolean {
  return statusOf(place) !== undefined;
}

/** 0 for a file that is not there. */
export function sizeOf(file: string): number {
  return statusOf(file)?.size ?? 0;
}

export function isFolder(place: string): boolean {
  return statusOf(place)?.isDirectory() ?? false;
}

export function isFile(place: string): boolean {
  return statusOf(place)?.isFile() ?? false;
}

/** Whether `place` is `folder` or lies in it. Both are full paths. */
export function isWithin(place: string, folder: string): boolean {
  return place === folder || place.startsWith(path.join(folder, path.sep));
}

/** The names in a folder, sorted; none when it cannot be listed. */
export function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder).sort();
  } catch {
    return [];
  }
}

export function pathsIn(folder: string): string[] {
  return namesIn(folder).map((name) => path.join(folder, name));
}

/** Up to the first `bytes` of a file. */
export function readStart(file: string, bytes: number): Buffer {
  const start = Buffer.alloc(bytes);
  const descriptor = fs.openSync(file, 'r');
  try {
    return start.subarray(0, fs.readSync(descriptor, start));
  } finally {
    fs.closeSync(descriptor);
  }
}

function unreadable(file: string, error: unknown): InputError {
  return new InputError(`${file}: cannot be read: ${causeOf(error)}`, { cause: error });
}

function tooLarge(file: string, maxMegabytes: number): InputError {
  return new InputError(`${file}: the file is over the limit of ${maxMegabytes} MB`);
}

/** Counts as it reads rather than trusting the size, so that a pipe or a device obeys the limit too. */
export function readBytes(file: string, maxMegabytes: number): Buffer {
  const limit = maxMegabytes * MEGABYTE;
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, 'r');
    const statedSize = fs.fstatSync(descriptor).size;
    const chunks: Buffer[] = [];
    for (let total = 0; Math.max(total, statedSize) <= limit; ) {
      const chunk = Buffer.allocUnsafe(Math.max(statedSize - total, PIECE_BYTES));
      const length = fs.readSync(descriptor, chunk);
      if (length === 0) return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, length));
      total += length;
    }
  } catch (error) {
    throw unreadable(file, error);
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
  throw tooLarge(file, maxMegabytes);
}

/** A file a piece at a time, so that it is never in memory whole. */
export function* readPieces(file: string, maxMegabytes: number): Generator<Buffer> {
  if (sizeOf(file) > maxMegabytes * MEGABYTE) throw tooLarge(file, maxMegabytes);
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, 'r');
    for (;;) {
      const piece = Buffer.allocUnsafe(PIECE_BYTES);
      const length = fs.readSync(descriptor, piece);
      if (length === 0) return;
      yield piece.subarray(0, length);
    }
  } catch (error) {
    throw unreadable(file, error);
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

export function* piecesOf(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) yield bytes.subarray(start, start + PIECE_BYTES);
}

export function readText(file: string, maxMegabytes: number): string {
  return decodeText(readBytes(file, maxMegabytes));
}

/** A rename that waits a little on Windows, which refuses while a reader or a virus scanner has either file open. */
export function renamePath(from: string, to: string): void {
  for (let waited = 0, pause = 5; ; waited += pause, pause *= 1.5) {
    try {
      return fs.renameSync(from, to);
    } catch (error) {
      const isBusy = process.platform === 'win32' && /^(EPERM|EACCES|EBUSY)$/.test(errorCode(error) ?? '');
      // Windows gives the same codes for a folder that is in the way, which no wait would change.
      if (!isBusy || isFolder(to)) throw error;
      if (waited > BUSY_WAIT_MS) throw Object.assign(error as Error, { code: 'EBUSY' });
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
}

/** Makes a folder, and those above it, that no other user of the machine can enter. */
export function makePrivateFolder(folder: string): void {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
}

/** Instead of `rmSync`, which early versions of Node 24 get wrong for a Windows path beyond ASCII. */
export function removeFile(file: string): void {
  try {
    fs.unlinkSync(file);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
  }
}

/**
 * Replaces a file as one step, creating its folder: a reader finds the old content or the new, never a part. It is
 * private unless it is made to be posted, and never more open than the file before it.
 * write-file-atomic and atomically do not notice a short write, so on a disk that fills they put a part in place.
 */
export function replaceFile(
  file: string,
  content: string | Uint8Array,
  access: 'private' | 'public' = 'private',
): void {
  const draft = path.join(path.dirname(file), `.${path.basename(file)}.${process.pid}.tmp`);
  const mode = (access === 'public' ? 0o666 : 0o600) & (statusOf(file)?.mode ?? 0o666);
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: access === 'public' ? 0o777 : 0o700 });
  try {
    fs.writeFileSync(draft, content, { flush: true, mode });
    renamePath(draft, file);
  } catch (error) {
    if (exists(draft)) removeFile(draft);
    throw error;
  }
}

/** Removes what `replaceFile` left beside `file` in a run that was killed. */
export function removeDraftsOf(file: string): void {
  for (const name of namesIn(path.dirname(file))) {
    const [, base] = /^\.(.*)\.\d+\.tmp$/s.exec(name) ?? [];
    if (base === path.basename(file)) removeFile(path.join(path.dirname(file), name));
  }
}

/** Renames `game.jsonl` to the first free `game.earlier-N.jsonl`, and gives that path. */
export function setAside(file: string): string {
  const kept = earlierPath(file, earlierVersionsOf(file).length + 1);
  renamePath(file, kept);
  return kept;
}

/** What was set aside, oldest first. */
export function earlierVersionsOf(file: string): string[] {
  const files: string[] = [];
  while (exists(earlierPath(file, files.length + 1))) files.push(earlierPath(file, files.length + 1));
  return files;
}

export function earlierPath(file: string, number: number): string {
  const { dir, name, ext } = path.parse(file);
  return path.join(dir, `${name}.earlier-${number}${ext}`);
}
