import type { ChildProcess } from 'node:child_process';
import { PassThrough } from 'node:stream';
import { execa, type Options } from 'execa';
import { errorCode } from '../../repository/files.js';
import type { Exit, ProcessTree } from './platform.js';

export type Pipes = Pick<ProcessTree, 'stdin' | 'stdout' | 'stderr'>;

export interface Spawned extends Pick<ProcessTree, 'pid' | 'exited'> {
  readonly child: ChildProcess;
}

/** Starts a process. A failure to start is told by `exited`, never thrown. */
export function spawn([file, ...args]: readonly string[], options: Options): Spawned {
  const child = execa(file, args, { buffer: false, reject: false, cleanup: false, extendEnv: false, ...options });
  const exited = new Promise<Exit>((resolve) => {
    // execa's own promise also waits for the pipes, which a child of the process may hold.
    child.once('exit', (status, signal) => resolve(signal ? { signal } : { status: status ?? 0 }));
    child.then(({ cause }) => resolve({ startError: errorCode(cause) ?? 'UNKNOWN' }));
  });
  return { child: child as unknown as ChildProcess, pid: child.pid, exited };
}

/** The pipes that Node made. A process that could not be started may have none. */
export function pipesOf({ child }: Spawned): Pipes {
  const empty = (): PassThrough => new PassThrough().end();
  return { stdin: child.stdin ?? empty(), stdout: child.stdout ?? empty(), stderr: child.stderr ?? empty() };
}

export function closePipes({ stdin, stdout, stderr }: Pipes): void {
  for (const pipe of [stdin, stdout, stderr]) pipe.destroy();
}

/** Starts one of the referee's own helpers, and throws the system's error if it cannot. */
export async function spawnHelper(argv: readonly string[], options: Options): Promise<Spawned & { pid: number }> {
  const helper = spawn(argv, { detached: true, stderr: 'ignore', ...options });
  if (helper.pid !== undefined) return { ...helper, pid: helper.pid };
  const exit = await helper.exited;
  const code = 'startError' in exit ? exit.startError : undefined;
  throw Object.assign(new Error(`${argv[0]} could not be started (${code})`), { code });
}
