import { ArchiveReader, type LibarchiveWasm, libarchiveWasm } from 'libarchive-wasm';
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

function* contentOf(reader: ArchiveReader, first: Int8Array): Generator<Buffer> {
  for (let piece = first; piece.length > 0; piece = reader.readData(PIECE_BYTES)) yield Buffer.from(piece.buffer);
}

/**
 * This build has no `setlocale`, so it spells names in the C locale, with `*` for each letter beyond ASCII. It finds
 * that locale's character set by name, so the name is changed. package.json pins the build that this was tested with.
 */
function spellNamesInUtf8({ module }: LibarchiveWasm): void {
  const memory = Buffer.from(module.HEAP8.buffer);
  memory.write('UTF-8', memory.indexOf('ASCII\0'));
}

/** 7z, rar, tar.xz and tar.bz2. This build of libarchive gives no run bits. */
export async function* libarchiveEntries(archive: string): AsyncGenerator<ArchiveEntry> {
  const bytes = readBytes(archive, MAX_ARCHIVE_MEGABYTES);
  // A new instance each time: a damaged archive can spoil its memory.
  const library = await libarchiveWasm();
  spellNamesInUtf8(library);
  const reader = new ArchiveReader(library, new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length));
  let isEmpty = true;
  for (let entry = reader.nextEntry(); entry; entry = reader.nextEntry()) {
    const name = entry.getPathname();
    if (entry.isEncrypted()) throw new UnsupportedArchive(NEEDS_PASSWORD);
    isEmpty = false;
    const kind = entry.getHardlinkTarget() ? 'link' : (KINDS[entry.getFiletype()] ?? 'special');
    const first = kind === 'file' ? reader.readData(PIECE_BYTES) : new Int8Array();
    yield {
      name: name || '?',
      kind: name ? kind : 'unnamed',
      size: entry.getSize(),
      isExecutable: PROGRAM_START.test(Buffer.from(first.buffer).toString('hex', 0, 4)),
      modified: new Date(entry.getModificationTime()),
      content: () => contentOf(reader, first),
    };
  }
  if (reader.hasEncryptedData()) throw new UnsupportedArchive(NEEDS_PASSWORD);
  // The list of entries ends in the same way whether or not it could be read to its end.
  const failure = library.error_string(reader.archive);
  if (failure || isEmpty) throw new Error(failure || 'no file can be found in it');
}
