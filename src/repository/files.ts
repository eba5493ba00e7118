import { isAscii, isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { InputError, messageOf } from '../engine/errors.js';

export const MEGABYTE: number = 1024 * 1024;
const PIECE_BYTES = 65_536;
const MAX_LINE_MEGABYTES = 4;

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

/** Counts as it reads rather than trusting the size, so that a pipe or a device obeys the limit too. */
export function readBytes(file: string, maxMegabytes: number): Buffer {
  const limit = maxMegabytes * MEGABYTE;
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, 'r');
    const statedSize = fs.fstatSync(descriptor).size;
    const chunks: Buffer[] = [];
    for (let total = 0; Math.max(total, statedSize) <= limit; ) {
      const chunk = Buffer.allocUnsafe(Math.max(statedSize - total, 65_536));
      const length = fs.readSync(descriptor, chunk);
      if (length === 0) return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, length));
      total += length;
    }
  } catch (error) {
    throw new InputError(`${file}: cannot be read: ${causeOf(error)}`);
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
  throw new InputError(`${file}: the file is over the limit of ${maxMegabytes} MB`);
}

// Node's own windows-1252 decoder reads these 32 bytes as Latin-1 controls in several releases.
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

type Decode = (piece: Buffer) => string;

/** For text as people save it: UTF-8 with or without a BOM, UTF-16 in either byte order, or Windows-1252. */
function decoderFor(bytes: Buffer): Decode {
  const streaming = (encoding: string): Decode => {
    const decoder = new TextDecoder(encoding);
    return (piece) => decoder.decode(piece, { stream: true });
  };
  const [first, second, third, fourth] = bytes;
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0 && third > 0 && fourth === 0))
    return streaming('utf-16le');
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0 && third === 0 && fourth > 0))
    return streaming('utf-16be');
  // A file that was cut short may end in half a character, which counts for nothing if there are whole ones before it.
  const before = bytes.subarray(
    0,
    Math.max(0, bytes.length - 3 + bytes.subarray(-3).findLastIndex((byte) => byte >= 0xc0)),
  );
  if (isUtf8(bytes) || (isUtf8(before) && !isAscii(before))) return streaming('utf-8');
  return (piece) => piece.toString('latin1').replace(/[\x80-\x9f]/g, (byte) => WINDOWS_1252[byte.charCodeAt(0) - 0x80]);
}

export function decodeText(bytes: Buffer): string {
  return decoderFor(bytes)(bytes);
}

/** What splitting `decodeText` at line ends would give, without holding all of it. An absurdly long line is cut. */
export function* linesOf(bytes: Buffer): Generator<string> {
  const decode = decoderFor(bytes);
  let unfinished = '';
  let endedInReturn = false;
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    const text = decode(bytes.subarray(start, start + PIECE_BYTES));
    const lines = text.slice(endedInReturn && text[0] === '\n' ? 1 : 0).split(/\r\n?|\n/);
    endedInReturn = text.endsWith('\r');
    lines[0] = unfinished.length < MAX_LINE_MEGABYTES * MEGABYTE ? unfinished + lines[0] : unfinished;
    unfinished = lines.pop() ?? '';
    yield* lines;
  }
  yield unfinished;
}

export function readText(file: string, maxMegabytes: number): string {
  return decodeText(readBytes(file, maxMegabytes));
}

/** Replaces a file as one step, creating its folder: a reader finds the old content or the new, never a part. */
export function replaceFile(file: string, content: string): void {
  const draft = path.join(path.dirname(file), `.${path.basename(file)}.${process.pid}.tmp`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  try {
    fs.writeFileSync(draft, content, { flush: true });
    fs.renameSync(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
