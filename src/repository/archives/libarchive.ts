import { ArchiveReader, libarchiveWasm } from 'libarchive-wasm';
import { readBytes } from '../files.js';
import { type ArchiveEntry, NEEDS_PASSWORD, UnsupportedArchive } from './entry.js';

/** The whole archive is held in memory, twice. */
const MAX_ARCHIVE_MEGABYTES = 256;
const PIECE_BYTES = 65_536;
const KINDS: Readonly<Record<string, ArchiveEntry['kind']>> = {
  File: 'file',
  Directory: 'folder',
  SymbolicLink: 'link',
};
/** Of a script, and of a program for Linux and for macOS. */
const PROGRAM_START = /^(2321|7f454c46|cffaedfe)/;
const UNREADABLE_NAME = 'a name in it has letters beyond ASCII, which can only be read from a zip or a tar.gz';

function* contentOf(reader: ArchiveReader, first: Int8Array): Generator<Buffer> {
  for (let piece = first; piece.length > 0; piece = reader.readData(PIECE_BYTES)) yield Buffer.from(piece.buffer);
}

/** 7z, rar, tar.xz and tar.bz2. This build of libarchive gives no run bits, and spells a letter beyond ASCII as `*`. */
export async function* libarchiveEntries(archive: string): AsyncGenerator<ArchiveEntry> {
  const bytes = readBytes(archive, MAX_ARCHIVE_MEGABYTES);
  // A new instance each time: a damaged archive can spoil its memory.
  const library = await libarchiveWasm();
  const reader = new ArchiveReader(library, new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length));
  const names = new Set<string>();
  for (let entry = reader.nextEntry(); entry; entry = reader.nextEntry()) {
    const name = entry.getPathname();
    if (entry.isEncrypted()) throw new UnsupportedArchive(NEEDS_PASSWORD);
    if (name === '' || (name.includes('*') && names.has(name))) throw new UnsupportedArchive(UNREADABLE_NAME);
    names.add(name);
    const kind = entry.getHardlinkTarget() ? 'link' : (KINDS[entry.getFiletype()] ?? 'special');
    const first = kind === 'file' ? reader.readData(PIECE_BYTES) : new Int8Array();
    yield {
      name: name.replaceAll('*', '_'),
      kind,
      size: entry.getSize(),
      isExecutable: PROGRAM_START.test(Buffer.from(first.buffer).toString('hex', 0, 4)),
      content: () => contentOf(reader, first),
    };
  }
  if (reader.hasEncryptedData()) throw new UnsupportedArchive(NEEDS_PASSWORD);
  // The list of entries ends in the same way whether or not it could be read to its end.
  const failure = library.error_string(reader.archive);
  if (failure || names.size === 0) throw new Error(failure || 'no file can be found in it');
}
