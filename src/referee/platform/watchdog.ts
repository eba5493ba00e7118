import fs from 'node:fs';
import type { Socket } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { isFolder } from '../../repository/files.js';
import { removeNow } from '../../repository/remove.js';
import { onShutdown } from '../shutdown.js';
import { spawnHelper } from './spawn.js';

/** Tells this referee's processes and temporary folders from another's. */
export const REFEREE_ID: string = `${process.pid}-${Math.random().toString(36).slice(2)}`;

/** How the paths of this referee's temporary folders begin. */
export function temporaryPrefix(): string {
  // By its real path, since a program may compare the path that it was started by with the one where it finds itself.
  const folder = isFolder(os.tmpdir()) ? fs.realpathSync(os.tmpdir()) : os.tmpdir();
  return path.resolve(folder, `blastdeck-${REFEREE_ID}-`);
}

export interface WatchedTree {
  /** Ends it at once, for a referee that is about to exit. What this misses is left to the watchdog. */
  kill?(): void;
}

/**
 * A helper process that cleans up after a referee that was killed. It blocks on a pipe, which closes however the
 * referee ends. Each line on that pipe lists the process trees that are running now.
 */
export class Watchdog {
  /** Trees that have not been closed, each with its entry in the list. */
  private readonly trees = new Map<WatchedTree, string>();
  private readonly folders = new Set<string>();
  private started: Promise<void> | undefined;
  private pipe: Socket | undefined;
  private told = '';

  constructor(private readonly argv: () => string[]) {}

  start(): Promise<void> {
    this.started ??= this.spawn().catch((error) => {
      this.started = undefined;
      throw error;
    });
    return this.started;
  }

  /** Adds a tree, or changes its entry. */
  watch(tree: WatchedTree, entry: string): void {
    this.trees.set(tree, entry);
    this.tell();
  }

  forget(tree: WatchedTree): void {
    this.trees.delete(tree);
    this.tell();
  }

  makeFolder(): string {
    const folder = fs.mkdtempSync(temporaryPrefix());
    this.folders.add(folder);
    // A failure is met again, and told, when a process is started.
    this.start().catch(() => {});
    return folder;
  }

  forgetFolder(folder: string): void {
    this.folders.delete(folder);
  }

  private async spawn(): Promise<void> {
    const child = await spawnHelper(this.argv(), { cwd: path.sep, stdio: ['pipe', 'ignore', 'ignore'] });
    this.pipe = child.stdin as Socket;
    this.pipe.unref();
    child.unref();
    onShutdown(() => {
      if (this.trees.size + this.folders.size === 0) return void child.kill('SIGKILL');
      for (const tree of this.trees.keys()) tree.kill?.();
      for (const folder of this.folders) removeNow(folder);
    });
  }

  private tell(): void {
    const line = `${[...this.trees.values()].filter(Boolean).join(' ')}\n`;
    if (line !== this.told) this.pipe?.write(line);
    if (this.pipe) this.told = line;
  }
}
