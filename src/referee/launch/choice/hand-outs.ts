import { createHash } from 'node:crypto';
import { readBytes } from '../../../repository/files.js';

// A course hands out files, such as its server and a sample bot, and students hand them back beside their own.

const MAX_MEGABYTES = 512;

/** Opening a file on another system can change its line ends, and nothing else. */
export function handOutHashOf(file: string): string {
  const text = readBytes(file, MAX_MEGABYTES).toString('latin1').replaceAll('\r', '').trimEnd();
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

/** The hashes of the files that most of a class of `classSize` hold unchanged. Each of `submissions` lists its own. */
export function commonFiles(submissions: readonly (readonly string[])[], classSize: number): string[] {
  const holders = new Map<string, number>();
  for (const hashes of submissions) for (const hash of new Set(hashes)) holders.set(hash, (holders.get(hash) ?? 0) + 1);
  return [...holders].flatMap(([hash, count]) => (count > Math.max(1, classSize / 2) ? hash : []));
}
