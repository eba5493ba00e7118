import { type ChildProcess, type SpawnOptions, spawn as spawnBare } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import { PassThrough } from 'node:stream';
import type { Options, Result } from 'execa';
import { errorCode } from '../../repository/files.js';
import type { Exit, ProcessTree } from './platform.js';

/** Three pairs of pipe ends, and a pair by which Node learns whether the program started. */
const DESCRIPTORS_TO_START = 8;
const HELPER_TIMEOUT_MS = 20_000;

/** Output is read from real pipes where execa's would be sockets, and the watchdog cleans up. */
const FOR_A_TREE: Options = { buffer: false, reject: false, cleanup: false, extendEnv: false, killSignal: 'SIGKILL' };

export type Pipes = Pick<ProcessTree, 'stdin' | 'stdout' | 'stderr'>;

export interface Spawned extends Pick<ProcessTree, 'pid' | 'exited'> {
  readonly child: ChildProcess;
}

/** Starts a process. Only a lack of descriptors is thrown; any other failure to start is told by `exited`. */
export type Spawn = (argv: readonly string[], options: Options) => Spawned;

/** execa crashes the whole program when a process cannot be started for lack of them. */
function requireDescriptors(): void {
  const opened: number[] = [];
  try {
    while (opened.length < DESCRIPTORS_TO_START) opened.push(fs.openSync(os.devNull, 'r'));
  } finally {
    for (const descriptor of opened) fs.closeSync(descriptor);
  }
}

/** execa is large, so it is loaded only when a process is needed, and while the helpers start. */
export async function loadSpawn(): Promise<Spawn> {
  const { execa } = await import('execa');
  return ([file, ...args], options) => {
    if (process.platform !== 'win32') requireDescriptors();
    const child = execa(file, args, { ...FOR_A_TREE, ...options });
    const exited = new Promise<Exit>((resolve) => {
      // execa's own promise also waits for the pipes, which a child of the process may hold.
      child.once('exit', (status, signal) =>
        resolve(signal ? { signal, ...(child.killed && { timedOut: true }) } : { status: status ?? 0 }),
      );
      child.then(({ cause }) => resolve({ startError: errorCode(cause) ?? 'UNKNOWN' }));
    });
    return { child: child as unknown as ChildProcess, pid: child.pid, exited };
  };
}

/** The pipes that Node made. A process that could not be started may have none. */
export function pipesOf({ child }: Spawned): Pipes {
  const empty = (): PassThrough => new PassThrough().end();
  return { stdin: child.stdin ?? empty(), stdout: child.stdout ?? empty(), stderr: child.stderr ?? empty() };
}

export function closePipes({ stdin, stdout, stderr }: Pipes): void {
  for (const pipe of [stdin, stdout, stderr]) pipe.destroy();
}

async function runHelper([file, ...args]: readonly string[], options: Options): Promise<Result> {
  const { execa } = await import('execa');
  if (process.platform !== 'win32') requireDescriptors();
  return execa(file, args, { timeout: HELPER_TIMEOUT_MS, reject: false, cleanup: false, ...options });
}

/** Runs one of the system's own programs. It gets no pipes, which a service that it starts could hold for ever. */
export async function helperSucceeds(argv: readonly string[]): Promise<boolean> {
  return !(await runHelper(argv, { stdio: 'ignore', detached: true })).failed;
}

/** Empty if it failed. Its input is closed, since wmic and PowerShell wait for the end of it. */
export async function helperOutput(argv: readonly string[]): Promise<string> {
  const { failed, stdout } = await runHelper(argv, { input: '', stderr: 'ignore', encoding: 'latin1' });
  return failed ? '' : String(stdout);
}

/** Starts a helper that stays, and throws the system's error if it cannot. Both start while execa is still loading. */
export async function spawnHelper([file, ...args]: readonly string[], options: SpawnOptions): Promise<ChildProcess> {
  const child = spawnBare(file, args, { detached: true, windowsHide: true, ...options });
  if (child.pid === undefined) await once(child, 'spawn');
  child.stdin?.on('error', () => {});
  return child;
}
