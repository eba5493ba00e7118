import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { PassThrough, Writable } from 'node:stream';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry } from 'yauzl';
import { type ArchiveEntry, NEEDS_PASSWORD, UnsupportedArchive } from './entry.js';

const UTF8_FLAG = 0x800;
const [STORED, DEFLATE, DEFLATE64] = [0, 8, 9];
const UNUSUAL_METHOD = 'it uses an unusual compression method; zip it again with the default one (Deflate)';

function nameOf({ generalPurposeBitFlag: flags, fileNameRaw: bytes, extraFields }: Entry): string {
  // The zip programs of macOS and Linux write UTF-8 without setting its flag.
  return yauzl.getFileNameLowLevel(isUtf8(bytes) ? flags | UTF8_FLAG : flags, bytes, extraFields, false);
}

/** Node's zlib cannot read Deflate64, which Windows and 7-Zip may write. Gives what reads the entry at an index. */
async function openForDeflate64(archive: string): Promise<(index: number) => AsyncIterable<Uint8Array>> {
  const { BlobReader, ZipReader } = await import('@zip.js/zip.js/lib/zip-core-native.js');
  const reader = new ZipReader(new BlobReader(await fs.openAsBlob(archive)), { useWebWorkers: false });
  const entries = await reader.getEntries({ filenameValidation: 'tolerant' });
  return (index) => {
    const [entry, content] = [entries[index], new PassThrough()];
    const writing = entry.directory ? Promise.resolve(content.end()) : entry.getData(Writable.toWeb(content));
    writing.catch((error) => content.destroy(error));
    return content;
  };
}

export async function* zipEntries(archive: string): AsyncGenerator<ArchiveEntry> {
  // Left to decode names, yauzl refuses the whole archive for a single "..".
  const zip = await yauzl.openPromise(archive, { lazyEntries: true, autoClose: false, decodeStrings: false });
  let readDeflate64: Awaited<ReturnType<typeof openForDeflate64>> | undefined;

  async function piecesOf(entry: Entry, index: number): Promise<AsyncIterable<Uint8Array>> {
    if (entry.isEncrypted()) throw new UnsupportedArchive(NEEDS_PASSWORD);
    if ([STORED, DEFLATE].includes(entry.compressionMethod)) return zip.openReadStreamPromise(entry);
    if (entry.compressionMethod !== DEFLATE64) throw new UnsupportedArchive(UNUSUAL_METHOD);
    readDeflate64 ??= await openForDeflate64(archive);
    return readDeflate64(index);
  }

  async function* contentOf(entry: Entry, index: number): AsyncGenerator<Uint8Array> {
    let checksum = 0;
    for await (const piece of await piecesOf(entry, index)) {
      checksum = crc32(piece, checksum);
      yield piece;
    }
    if (checksum !== entry.crc32) throw new Error(`${nameOf(entry)} does not match its checksum`);
  }

  try {
    let count = 0;
    for await (const entry of zip.eachEntry()) {
      const [name, index] = [nameOf(entry), count++];
      const mode = entry.externalFileAttributes >>> 16;
      const isLink = (mode & fs.constants.S_IFMT) === fs.constants.S_IFLNK;
      yield {
        name,
        kind: isLink ? 'link' : name.endsWith('/') ? 'folder' : 'file',
        size: entry.uncompressedSize,
        isExecutable: (mode & 0o100) !== 0,
        modified: entry.getLastModDate(),
        content: () => contentOf(entry, index),
      };
    }
  } finally {
    zip.close();
  }
}
