/** One item of an archive. Its content can only be read before the next item is asked for. */
export interface ArchiveEntry {
  /** As the archive spells it, so not yet safe to use as a path. */
  readonly name: string;
  /** An `unnamed` one has a name that cannot be read. */
  readonly kind: 'file' | 'folder' | 'link' | 'special' | 'unnamed';
  /** What the archive claims, which may be untrue. */
  readonly size: number;
  readonly isExecutable: boolean;
  readonly modified: Date | undefined;
  content(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/** An archive that is sound but cannot be read. The message goes after the archive's name. */
export class UnsupportedArchive extends Error {}

export const NEEDS_PASSWORD = 'it is locked with a password';
