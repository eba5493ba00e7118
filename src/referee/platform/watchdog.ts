import fs from 'node:fs';
import type { Socket } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { onShutdown } from '../shutdown.js';
import { spawnHelper } from './spawn.js';

/** Tells this referee's processes and temporary folders from another's. */
export const REFEREE_ID: string = `${process.pid}-${Math.random().toString(36).slice(2)}`;

/** How the paths of this referee's temporary folders begin. */
export function temporaryPrefix(): string {
  return path.resolve(os.tmpdir(), `blastdeck-${REFEREE_ID}-`);
}

/**
 * A helper process that cleans up after a referee that was killed. It blocks on a pipe, which closes however the
 * referee ends. Each line on that pipe lists the process trees that are running now.
 */
export class Watchdog {
  private readonly running = new Map<number, string>();
  private readonly folders = new Set<string>();
  private started: Promise<void> | undefined;
  private pipe: Socket | undefined;

  constructor(
    private readonly argv: () => string[],
    /** Ends a tree at once, for a referee that is about to exit. Without it, that is left to the watchdog. */
    private readonly kill?: (pid: number) => void,
  ) {}

  start(): Promise<void> {
    this.started ??= this.spawn().catch((error) => {
      this.started = undefined;
      throw error;
    });
    return this.started;
  }

  watch(pid: number, entry: string = `${pid}`): void {
    this.running.set(pid, entry);
    this.tell();
  }

  /** Tells whether it was watched. */
  forget(pid: number): boolean {
    if (!this.running.delete(pid)) return false;
    this.tell();
    return true;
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
      if (this.running.size + this.folders.size === 0) return void child.kill('SIGKILL');
      for (const pid of [...this.running.keys()]) if (this.kill && this.forget(pid)) this.kill(pid);
      for (const folder of this.folders) fs.rmSync(folder, { recursive: true, force: true });
    });
  }

  private tell(): void {
    this.pipe?.write(`${[...this.running.values()].join(' ')}\n`);
  }
}
