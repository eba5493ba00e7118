import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type Options, type ZipFile } from 'yauzl';
import { type ArchiveEntry, NEEDS_PASSWORD, UnsupportedArchive } from './entry.js';

const UTF8_FLAG = 0x800;
const [STORED, DEFLATED] = [0, 8];

function nameOf({ generalPurposeBitFlag: flags, fileNameRaw: bytes, extraFields }: Entry): string {
  // The zip programs of macOS and Linux write UTF-8 without setting its flag.
  return yauzl.getFileNameLowLevel(isUtf8(bytes) ? flags | UTF8_FLAG : flags, bytes, extraFields, false);
}

async function* contentOf(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  if (entry.isEncrypted()) throw new UnsupportedArchive(NEEDS_PASSWORD);
  if (![STORED, DEFLATED].includes(entry.compressionMethod))
    throw new UnsupportedArchive('it uses an unusual compression method; zip it again with the default one (Deflate)');
  let checksum = 0;
  for await (const piece of await promisify<Entry, Readable>(zip.openReadStream.bind(zip))(entry)) {
    checksum = crc32(piece, checksum);
    yield piece;
  }
  if (checksum !== entry.crc32) throw new Error(`${nameOf(entry)} does not match its checksum`);
}

function nextEntry(zip: ZipFile): Promise<Entry | undefined> {
  return new Promise((resolve, reject) => {
    zip.removeAllListeners().on('entry', resolve).on('end', resolve).on('error', reject).readEntry();
  });
}

export async function* zipEntries(archive: string): AsyncGenerator<ArchiveEntry> {
  // Left to decode names, yauzl refuses the whole archive for a single "..".
  const options = { lazyEntries: true, autoClose: false, decodeStrings: false };
  const zip = await promisify<string, Options, ZipFile>(yauzl.open)(archive, options);
  try {
    for (let next = await nextEntry(zip); next; next = await nextEntry(zip)) {
      const entry = next;
      const name = nameOf(entry);
      const mode = entry.externalFileAttributes >>> 16;
      const isLink = (mode & fs.constants.S_IFMT) === fs.constants.S_IFLNK;
      yield {
        name,
        kind: isLink ? 'link' : name.endsWith('/') ? 'folder' : 'file',
        size: entry.uncompressedSize,
        isExecutable: (mode & 0o100) !== 0,
        content: () => contentOf(zip, entry),
      };
    }
  } finally {
    zip.close();
  }
}
