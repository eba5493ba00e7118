import fs from 'node:fs';
import path from 'node:path';
import { InputError, JobError, messageOf } from '../../engine/errors.js';
import { causeOf, errorCode, exists, MEGABYTE, removeFile } from '../files.js';
import { type ArchiveEntry, UnsupportedArchive } from './entry.js';
import { entriesOf } from './formats.js';
import { archiveStem, isArchive } from './names.js';
import { safePartsOf } from './paths.js';

const MAX_ARCHIVE_DEPTH = 3;

export interface UnpackOptions {
  /** Files and folders, with those of the archives inside. */
  readonly maxFiles: number;
  readonly maxMegabytes: number;
  /** How many archives deep to open, the outer one included. Three by default. */
  readonly depth?: number;
  /** What is neither written nor counted, given the parts of its path in the folder. */
  skip?(parts: readonly string[]): boolean;
  /** What messages call the archive, if not its path. */
  readonly label?: string;
}

export interface SkippedFile {
  readonly path: string;
  readonly reason: string;
}

const MACHINE_TROUBLE = /^E(NOSPC|DQUOT|FBIG|ROFS|MFILE|NFILE|NOMEM|IO)$/;
const BAD_NAME = /^E(NAMETOOLONG|ILSEQ|INVAL|NOTDIR|ISDIR|EXIST)$/;

/** `place`, or else `place (2)` and so on. */
function unusedPath(place: string): string {
  const { dir, name, ext } = path.parse(place);
  let unused = place;
  for (let number = 2; exists(unused); number++) unused = path.join(dir, `${name} (${number})${ext}`);
  return unused;
}

function whyUnreadable(error: unknown): string {
  if (error instanceof UnsupportedArchive) return error.message;
  return (error as NodeJS.ErrnoException).syscall ? causeOf(error) : `it is damaged or cut short (${messageOf(error)})`;
}

/** Only plain files and folders are ever created, so no later entry can be written through a link. */
class Unpacker {
  readonly skipped: SkippedFile[] = [];
  private readonly folders = new Set<string>();
  private files = 0;
  private bytes = 0;

  constructor(
    private readonly root: string,
    private readonly label: string,
    private readonly options: UnpackOptions,
  ) {}

  async unpack(archive: string, folder: readonly string[], depth: number): Promise<void> {
    const written = new Map<string, string>();
    for await (const entry of entriesOf(archive)) {
      const ownParts = safePartsOf(entry.name);
      const parts = [...folder, ...(ownParts ?? [entry.name])];
      const skipBecause = (reason: string): unknown => this.skipped.push({ path: parts.join('/'), reason });
      if (ownParts && (ownParts.length === 0 || this.options.skip?.(parts))) continue;
      if (entry.kind !== 'folder' || !ownParts) this.count(1, 0);
      if (!ownParts) skipBecause('its name leads out of the archive');
      else if (entry.kind === 'link') skipBecause('it is a link, and links are not followed');
      else if (entry.kind === 'unnamed') skipBecause('its name is not in Unicode');
      else if (entry.kind === 'special') skipBecause('it is not a file or a folder');
      else {
        await this.write(entry, parts, written).catch((error) => {
          if (!BAD_NAME.test(errorCode(error) ?? '')) throw error;
          skipBecause(`no file can be made with its name: ${causeOf(error)}`);
        });
      }
    }
    // The Finder's "._x.zip" only describes x.zip.
    const inner = [...written.values()].filter((file) => isArchive(file) && !path.basename(file).startsWith('._'));
    for (const file of inner) await this.unpackInner(file, depth + 1);
  }

  private async unpackInner(archive: string, depth: number): Promise<void> {
    const maxDepth = this.options.depth ?? MAX_ARCHIVE_DEPTH;
    const partsOf = (place: string): string[] => path.relative(this.root, place).split(path.sep);
    const skipBecause = (reason: string): unknown => this.skipped.push({ path: partsOf(archive).join('/'), reason });
    if (maxDepth === 1) return;
    const folder = unusedPath(
      path.join(path.dirname(archive), archiveStem(path.basename(archive)).replace(/^\.+$/, '_')),
    );
    try {
      if (depth > maxDepth) skipBecause(`archives are opened only ${maxDepth} deep`);
      else if (!this.options.skip?.(partsOf(folder))) await this.unpack(archive, partsOf(folder), depth);
    } catch (error) {
      if (error instanceof OverLimit || MACHINE_TROUBLE.test(errorCode(error) ?? '')) throw error;
      await fs.promises.rm(folder, { recursive: true, force: true });
      skipBecause(`it cannot be unpacked: ${whyUnreadable(error)}`);
    }
    removeFile(archive);
  }

  private async write(entry: ArchiveEntry, parts: readonly string[], written: Map<string, string>): Promise<void> {
    const folders = entry.kind === 'folder' ? parts : parts.slice(0, -1);
    for (let length = 1; length <= folders.length; length++) this.makeFolder(folders.slice(0, length));
    if (entry.kind === 'folder') return;
    this.requireRoom(entry.size);
    // An entry that is added again replaces the first. Names that only this disk takes for the same are both kept.
    const file = written.get(entry.name) ?? unusedPath(path.join(this.root, ...parts));
    const descriptor = fs.openSync(file, 'w', entry.isExecutable ? 0o755 : 0o644);
    written.set(entry.name, file);
    try {
      for await (const piece of entry.content()) {
        this.count(0, piece.length);
        fs.writeFileSync(descriptor, piece);
      }
      if (entry.modified && entry.modified.getTime() > 0) fs.futimesSync(descriptor, entry.modified, entry.modified);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  private makeFolder(parts: readonly string[]): void {
    const folder = path.join(this.root, ...parts);
    if (this.folders.has(folder)) return;
    this.count(1, 0);
    fs.mkdirSync(folder, { recursive: true });
    this.folders.add(folder);
  }

  private count(files: number, bytes: number): void {
    this.files += files;
    this.bytes += bytes;
    this.requireRoom(0);
  }

  private requireRoom(moreBytes: number): void {
    const { maxFiles, maxMegabytes } = this.options;
    if (this.files > maxFiles) throw new OverLimit(`${this.label}: it holds more than the limit of ${maxFiles} files`);
    if (this.bytes + moreBytes > maxMegabytes * MEGABYTE)
      throw new OverLimit(`${this.label}: unpacked, it is over the limit of ${maxMegabytes} MB`);
  }
}

class OverLimit extends InputError {}

/**
 * Unpacks into `folder`, which is new or empty, and says what was skipped. An archive inside, `a/x.zip`, becomes
 * the folder `a/x`. A bad archive is an InputError and the machine's trouble a JobError; either removes the folder.
 */
export async function unpackArchive(archive: string, folder: string, options: UnpackOptions): Promise<SkippedFile[]> {
  const label = options.label ?? archive;
  const unpacker = new Unpacker(path.resolve(folder), label, options);
  let canWrite = false;
  try {
    fs.mkdirSync(folder, { recursive: true });
    canWrite = true;
    await unpacker.unpack(archive, [], 1);
    return unpacker.skipped;
  } catch (error) {
    if (canWrite) await fs.promises.rm(folder, { recursive: true, force: true });
    if (error instanceof InputError || error instanceof JobError) throw error;
    if (!canWrite || MACHINE_TROUBLE.test(errorCode(error) ?? ''))
      throw new JobError(`${label} could not be unpacked into ${folder}: ${causeOf(error)}`);
    throw new InputError(`${label}: cannot be unpacked: ${whyUnreadable(error)}`);
  }
}
