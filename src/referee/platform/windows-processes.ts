import { packagePath } from '../../repository/places.js';
import type { Command, Exit, ProcessTree } from './platform.js';
import { closePipes, helperSucceeds, loadSpawn, pipesOf } from './spawn.js';
import { temporaryPrefix, Watchdog } from './watchdog.js';
import { killDescendants, systemProgram } from './windows-tree.js';

/** Its one further argument is the command line, which must reach it without any quoting added. */
export const SHELL: readonly string[] = [systemProgram('cmd.exe'), '/d', '/s', '/c'];

/** Where other systems send a signal, Windows ends a process with a status. */
const CRASHES: ReadonlyMap<number, string> = new Map([
  [0xc0000005, 'an access violation'],
  [0xc0000094, 'a division by zero'],
  [0xc00000fd, 'a stack overflow'],
  [0xc0000135, 'a missing DLL'],
]);

export const watchdog: Watchdog = new Watchdog(() => [
  process.execPath,
  packagePath('dist', 'src', 'referee', 'platform', 'windows-watchdog.entry.js'),
  temporaryPrefix(),
]);

function withCrashNamed(exit: Exit): Exit {
  const signal = 'status' in exit ? CRASHES.get(exit.status >>> 0) : undefined;
  return signal ? { signal } : exit;
}

/** Tells whether it ended the tree. */
function taskkill(pid: number): Promise<boolean> {
  return helperSucceeds([systemProgram('taskkill.exe'), '/t', '/f', '/pid', `${pid}`]);
}

export async function startTree({ argv, cwd, env, timeoutMs }: Command): Promise<ProcessTree> {
  const [spawn] = await Promise.all([loadSpawn(), watchdog.start()]);
  const startedAt = Date.now();
  const isShell = SHELL.every((word, index) => argv[index] === word);
  // Not detached: each console program that it starts would then open a window.
  const spawned = spawn(argv, { cwd, env, timeout: timeoutMs, windowsHide: true, windowsVerbatimArguments: isShell });
  const { pid, child } = spawned;
  const pipes = pipesOf(spawned);
  const watched = {};
  if (pid !== undefined) watchdog.watch(watched, `${pid}@${startedAt}`);
  const endedAt = spawned.exited.then(() => Date.now());

  const killTree = async (root: number): Promise<void> => {
    // taskkill is much quicker than a search, but needs the first process to be running.
    const isRunning = child.exitCode === null && child.signalCode === null;
    if (isRunning && (await taskkill(root))) return;
    child.kill('SIGKILL');
    await killDescendants([{ pid: root, startedAt, endedAt: await endedAt }]);
  };
  let closed: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    if (pid !== undefined) await killTree(pid);
    watchdog.forget(watched);
    closePipes(pipes);
    await spawned.exited;
  };
  return {
    pid,
    ...pipes,
    exited: spawned.exited.then(withCrashNamed),
    hasUnreadInput: () => pipes.stdin.writableLength > 0,
    close: () => (closed ??= close()),
  };
}
