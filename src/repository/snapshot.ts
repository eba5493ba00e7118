import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { InputError, JobError, messageOf } from '../engine/errors.js';
import { copyNow } from './copy.js';
import { isFile, makePrivateFolder, readPieces, readText, renamePath } from './files.js';
import { checkJson } from './json.js';

// A snapshot is a plain folder: a bot's files, and one more that says how they are started.

export const SNAPSHOT_FILE = '.blastdeck-snapshot.json';
const FILE_MEGABYTES = 512;

/** What was decided about a bot when it was imported. */
export interface SnapshotNote {
  /** Null while no program is chosen. */
  readonly entry: string | null;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** It came in a class, so it is confined wherever it plays. */
  readonly isSubmission: boolean;
  /** What was taken and what was skipped, for its log. */
  readonly notes: readonly string[];
}

/** What a snapshot holds, and where that is now. Each place is relative to `root`, with `/` between its parts. */
export interface SnapshotFiles {
  readonly root: string;
  /** The hash of each file, by its place. */
  readonly files: ReadonlyMap<string, string>;
  readonly folders: readonly string[];
  /** Installed packages stay where they are. A target is a full path, or relative to its link. */
  readonly links: ReadonlyMap<string, string>;
  /** Packages that came with the bot, and would be lost with its download. */
  readonly packages: readonly string[];
}

export interface Snapshot extends SnapshotFiles {
  readonly note: SnapshotNote;
}

const NOTE = v.object({
  entry: v.nullable(v.string()),
  args: v.array(v.string()),
  env: v.record(v.string(), v.string()),
  isSubmission: v.boolean(),
  notes: v.array(v.string()),
});

export function isSnapshot(folder: string): boolean {
  return isFile(path.join(folder, SNAPSHOT_FILE));
}

export function readSnapshotNote(folder: string): SnapshotNote {
  const file = path.join(folder, SNAPSHOT_FILE);
  const text = readText(file, 1);
  try {
    return checkJson(NOTE, JSON.parse(text));
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}`);
  }
}

export function hashOfFile(file: string): string {
  const hash = createHash('sha256');
  for (const piece of readPieces(file, FILE_MEGABYTES)) hash.update(piece);
  return hash.digest('hex');
}

function tryLink(from: string | undefined, to: string): boolean {
  try {
    if (from !== undefined) fs.linkSync(from, to);
    return from !== undefined;
  } catch {
    // Not every file system has links, and each limits their number.
    return false;
  }
}

/** Writes snapshots. Equal files are stored once, and read-only, so that editing one cannot change another. */
export class SnapshotWriter {
  private readonly stored = new Map<string, string>();

  /** Lets later snapshots share the files of one that is in `folder`. */
  remember({ files }: SnapshotFiles, folder: string): void {
    for (const [place, hash] of files) {
      const file = path.join(folder, place);
      this.stored.set(`${hash} ${fs.statSync(file).mode & 0o100}`, file);
    }
  }

  /** The folder appears whole or not at all. `draft` is a free path on the same disk. */
  write(snapshot: Snapshot, folder: string, draft: string): void {
    const { root, files, folders, links, packages, note } = snapshot;
    const parents = [...files.keys(), ...links.keys()].map((place) => path.posix.dirname(place));
    for (const place of new Set(['.', ...folders, ...parents])) makePrivateFolder(path.join(draft, place));
    for (const [place, hash] of files) this.copy(path.join(root, place), path.join(draft, place), hash);
    for (const [place, target] of links) fs.symlinkSync(target, path.join(draft, place), 'junction');
    for (const place of packages) copyNow(path.join(root, place), path.join(draft, place));
    fs.writeFileSync(path.join(draft, SNAPSHOT_FILE), `${JSON.stringify(note, null, 2)}\n`, { mode: 0o600 });
    makePrivateFolder(path.dirname(folder));
    renamePath(draft, folder);
    this.remember(snapshot, folder);
  }

  private copy(from: string, to: string, hash: string): void {
    const { mode, mtime } = fs.statSync(from);
    if (tryLink(this.stored.get(`${hash} ${mode & 0o100}`), to)) return;
    fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
    fs.chmodSync(to, 0o600);
    fs.utimesSync(to, mtime, mtime);
    fs.chmodSync(to, 0o400 | (mode & 0o100));
    if (hashOfFile(to) !== hash) throw new JobError(`${from}: it changed while it was being copied; run this again`);
  }
}
