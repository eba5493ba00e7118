import { on } from 'node:events';
import fs from 'node:fs';
import { Parser, type ReadEntry } from 'tar';
import type { ArchiveEntry } from './entry.js';

const KINDS: Readonly<Record<string, ArchiveEntry['kind']>> = {
  File: 'file',
  OldFile: 'file',
  ContiguousFile: 'file',
  Directory: 'folder',
  SymbolicLink: 'link',
  Link: 'link',
};

/** Plain or gzipped. */
export async function* tarEntries(archive: string): AsyncGenerator<ArchiveEntry> {
  const parser = new Parser({ strict: true });
  const file = fs.createReadStream(archive);
  let current: ReadEntry | undefined;
  let failure: Error | undefined;
  const fail = (error: Error): void => {
    failure ??= error;
    // The parser never ends an entry that a damaged archive cuts short.
    if (current && !current.emittedEnd) current.emit('end');
  };
  async function* contentOf(entry: ReadEntry): AsyncGenerator<Buffer> {
    if (!failure) yield* entry;
    if (failure) throw failure;
  }
  const entries = on(parser, 'entry', { close: ['end'] });
  parser.on('error', fail);
  file.on('error', (error) => parser.abort(error)).pipe(parser as NodeJS.WritableStream & Parser);
  try {
    for await (const [entry] of entries as AsyncIterable<[ReadEntry]>) {
      current = entry;
      yield {
        name: entry.path,
        kind: KINDS[entry.type] ?? 'special',
        size: entry.size,
        isExecutable: ((entry.mode ?? 0) & 0o100) !== 0,
        modified: entry.mtime,
        content: () => contentOf(entry),
      };
      entry.resume();
    }
  } finally {
    file.destroy();
  }
}
