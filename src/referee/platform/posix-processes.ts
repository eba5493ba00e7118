import fs from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { exists, namesIn } from '../../repository/files.js';
import { openRealPipes, preparePipes } from './linux-pipes.js';
import { procText } from './linux-threads.js';
import type { Command, ProcessTree } from './platform.js';
import { closePipes, loadSpawn, pipesOf, type Spawned } from './spawn.js';
import { REFEREE_ID, temporaryPrefix, Watchdog } from './watchdog.js';

const HAS_PROC = process.platform === 'linux' && exists('/proc/self/fd');
const DYING_MS = 5000;
const SEARCHES_FOR_STRAYS = 5;
const FEW_PROCESSES = 200;
/** Too short for the ids to run out and start again. */
const SHORT_WHILE_MS = 10_000;

// A process that left its group still has the mark in its environment, by which it is found where there is a /proc.
const WATCHDOG = `
PATH=/usr/bin:/bin:$PATH
while read -r line; do groups=$line; done
for group in $groups; do kill -9 "-$group"; done
for pass in 1 2 3 4 5; do
  strays=$(grep -lsaF -e "$1" /proc/[0-9]*/environ)
  [ -n "$strays" ] || break
  for file in $strays; do file=\${file#/proc/}; kill -9 "\${file%/*}"; done
done
rm -rf -- "$2"* || { sleep 1; chmod -R u+rwx -- "$2"*; rm -rf -- "$2"*; }`;

function kill(target: number): void {
  try {
    process.kill(target, 'SIGKILL');
  } catch {
    // It had ended already.
  }
}

export const watchdog: Watchdog = new Watchdog(() => [
  '/bin/sh',
  '-c',
  WATCHDOG,
  'blastdeck-watchdog',
  `BLASTDECK_MARK=${REFEREE_ID}-`,
  temporaryPrefix(),
]);
let treesStarted = 0;

function hasMark(pid: string, mark: string): boolean {
  try {
    return fs.readFileSync(`/proc/${pid}/environ`, 'latin1').includes(`BLASTDECK_MARK=${mark}\0`);
  } catch {
    return false;
  }
}

/** Those that may have been started after `first`. Ids are given out in order, so after a short while that is a few. */
function processesAfter(first: number, ageMs: number): string[] {
  const count = Number(procText('loadavg').split(' ').at(-1)) - first;
  if (!(count >= 0 && count <= FEW_PROCESSES && ageMs < SHORT_WHILE_MS)) return namesIn('/proc');
  return Array.from({ length: count }, (_, index) => `${first + 1 + index}`).filter((pid) =>
    fs.existsSync(`/proc/${pid}`),
  );
}

/** Ends the processes that left the group of `first`. */
function killStrays(mark: string, first: number, ageMs: number): void {
  const seen = new Set<string>();
  for (let search = 0; search < SEARCHES_FOR_STRAYS; search++) {
    const strays = processesAfter(first, ageMs).filter((pid) => !seen.has(pid) && seen.add(pid) && hasMark(pid, mark));
    if (strays.length === 0) return;
    for (const pid of strays) kill(Number(pid));
  }
}

/** Starts a process in a group of its own. */
export async function startGroup({ argv, cwd, env, timeoutMs, endsWhole }: Command): Promise<ProcessTree> {
  const [spawn] = await Promise.all([loadSpawn(), watchdog.start(), HAS_PROC && preparePipes()]);
  const realPipes = HAS_PROC ? await openRealPipes() : undefined;
  const mark = `${REFEREE_ID}-${++treesStarted}`;
  const startedAt = performance.now();
  const stdio = (realPipes?.programEnds ?? 'pipe') as 'pipe';
  let spawned: Spawned;
  try {
    spawned = spawn(argv, { cwd, env: { ...env, BLASTDECK_MARK: mark }, detached: true, stdio, timeout: timeoutMs });
  } catch (error) {
    if (realPipes) closePipes(realPipes);
    throw error;
  } finally {
    for (const end of realPipes?.programEnds ?? []) fs.closeSync(end);
  }
  const { pid, exited } = spawned;
  const { stdin, stdout, stderr } = realPipes ?? pipesOf(spawned);
  // A program need not read its input.
  stdin.on('error', () => {});

  let group = pid;
  const killGroup = (): void => {
    if (group === undefined) return;
    kill(-group);
    group = undefined;
    // It stays watched, for the processes that left the group.
    watchdog.watch(watched, '');
  };
  const watched = { kill: killGroup };
  watchdog.watch(watched, `${group ?? ''}`);
  // At once, since the group's number may be given to a stranger after this.
  exited.then(killGroup);
  let closed: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    killGroup();
    closePipes({ stdin, stdout, stderr });
    // A program that has taken another user's rights cannot be killed.
    await Promise.race([exited, pause(DYING_MS, null, { ref: false })]);
    if (HAS_PROC && pid !== undefined && !endsWhole) killStrays(mark, pid, performance.now() - startedAt);
    watchdog.forget(watched);
  };
  return {
    pid,
    stdin,
    stdout,
    stderr,
    exited,
    hasUnreadInput: () => stdin.writableLength > 0 || (realPipes?.hasUnreadInput() ?? false),
    close: () => (closed ??= close()),
  };
}
