import { MEGABYTE, readStart } from '../files.js';
import { type ArchiveEntry, UnsupportedArchive } from './entry.js';

const TAR_MARK_OFFSET = 257;
const [ZIP, GZIP] = [/^504b/, /^1f8b/];
const SEVEN_ZIP_RAR_XZ_OR_BZIP2 = /^(377abcaf271c|526172211a07|fd377a585a00|425a68)/;

/** The format is told by the first bytes, since people rename a rar to get it past a site that wants a zip. */
export async function* entriesOf(archive: string): AsyncGenerator<ArchiveEntry> {
  const start = readStart(archive, TAR_MARK_OFFSET + 5);
  const hex = start.toString('hex');
  if (start.toString('latin1', TAR_MARK_OFFSET) === 'ustar' || GZIP.test(hex))
    yield* (await import('./tar.js')).tarEntries(archive);
  else if (ZIP.test(hex)) yield* (await import('./zip.js')).zipEntries(archive);
  else if (SEVEN_ZIP_RAR_XZ_OR_BZIP2.test(hex)) yield* (await import('./libarchive.js')).libarchiveEntries(archive);
  else throw new UnsupportedArchive(hex === '' ? 'the file is empty' : 'it is not a zip, tar, 7z or rar archive');
}

/** A quick look. An archive that cannot be read shows what it can, and is refused when it is unpacked. */
export async function firstNamesIn(archive: string, count: number): Promise<string[]> {
  const names: string[] = [];
  try {
    for await (const { name, size } of entriesOf(archive)) {
      // In a tar, the next name comes only after all of this content.
      if (names.push(name) === count || size > 64 * MEGABYTE) break;
    }
  } catch {
    return names;
  }
  return names;
}
