import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { isFolder, MEGABYTE } from '../../repository/files.js';
import { platform } from '../platform/index.js';
import type { ProcessTree } from '../platform/platform.js';
import { MachineError } from '../runner/machine.js';
import { plainRunner } from '../runner/plain.js';
import type { Program, Runner, Running, RunResult, Scratch } from '../runner/program.js';
import { runToEnd, startCommand } from '../runner/run.js';
import { movedTo, withCopy } from '../runner/scratch.js';
import { kernelLimits, MEMORY_MEGABYTES, SCRATCH_MEGABYTES } from './limits.js';
import { watchMemory } from './memory.js';
import { readOnlyMounts } from './mounts.js';
import { refusal, remedyForFailure, remedyForMissing, remedyForSystem } from './refusal.js';

const SCRATCH = '/scratch';
const FIRST_FILES = '/.first-files';
const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin'];
const START_SECONDS = 60;

// bubblewrap's own processes keep descriptors 0 to 2 open, so the output travels as 3: then a program can close it.
// If the machine runs out of memory, the kernel ends a sandbox first.
const OUTSIDE = `{ echo 1000 >/proc/self/oom_score_adj; } 2>/dev/null
exec "$@" 3>&1 >/dev/null 4<<END 5<<END 6<<END
bot:x:${process.getuid?.()}:${process.getgid?.()}::${SCRATCH}:/bin/sh
END
bot:x:${process.getgid?.()}:
END
127.0.0.1 localhost sandbox
END`;
const MADE_FILES = ['passwd', 'group', 'hosts'].flatMap((name, at) => ['--file', `${4 + at}`, `/etc/${name}`]);
// The empty line tells the referee that the sandbox is ready, so any failure after it is the program's.
const INSIDE = `[ ! -d ${FIRST_FILES} ] || /bin/cp -RP ${FIRST_FILES}/. . || exit
echo >&3; exec "$@" >&3 3>&-`;

class SetUpError extends MachineError {
  constructor(readonly reason: string) {
    super(`a sandbox could not be set up: ${reason}`);
  }
}

async function waitUntilReady(tree: ProcessTree): Promise<void> {
  const signal = AbortSignal.timeout(START_SECONDS * 1000);
  await once(tree.stdout, 'readable', { signal }).catch(() => {});
  if (tree.stdout.read(1) !== null) return;
  const said = signal.aborted ? `it was not ready after ${START_SECONDS} seconds` : await text(tree.stderr);
  await tree.close();
  if (!signal.aborted && 'timedOut' in (await tree.exited)) return;
  throw new SetUpError(said.trim().split('\n')[0] || 'bubblewrap ended without giving a reason');
}

function withMemoryLimit(tree: ProcessTree): Running {
  let isOver = false;
  const stopWatching = watchMemory(tree.pid as number, MEMORY_MEGABYTES, () => {
    isOver = true;
    // All else in the sandbox dies with it, and what it printed can still be read.
    process.kill(tree.pid as number, 'SIGKILL');
  });
  const exited = tree.exited.finally(stopWatching);
  return { ...tree, exited: exited.then((exit) => (isOver ? { overMegabytes: MEMORY_MEGABYTES } : exit)) };
}

/** Runs each program in a sandbox that holds the installed software and what the program names, and nothing else. */
export class Bubblewrap implements Runner {
  readonly sandboxed = true;
  readonly memoryMegabytes: number = MEMORY_MEGABYTES;
  private readonly limits = kernelLimits();
  /** A contest starts a built bot many times from one `Scratch`, and finding its software takes a hundred looks. */
  private readonly mounts = new WeakMap<Scratch, string[]>();

  private constructor(
    private readonly bwrap: string,
    private readonly prlimit: string,
    /** Tells which options this version has. */
    private readonly help: string,
  ) {}

  static async create(): Promise<Bubblewrap> {
    if (process.platform !== 'linux') throw refusal('it needs Linux', remedyForSystem());
    const [bwrap, prlimit] = [platform.findProgram('bwrap'), platform.findProgram('prlimit')];
    if (!bwrap) throw refusal('bubblewrap (bwrap) is not installed or not on the PATH', remedyForMissing('bubblewrap'));
    if (!prlimit) throw refusal('prlimit is not installed or not on the PATH', remedyForMissing('util-linux'));
    const sandbox = new Bubblewrap(bwrap, prlimit, (await plainRunner.run({ argv: [bwrap, '--help'] })).stdout);
    await sandbox.run({ argv: ['true'] }).catch((error) => {
      throw error instanceof SetUpError ? refusal(error.reason, remedyForFailure(fs.realpathSync(bwrap))) : error;
    });
    return sandbox;
  }

  run(program: Program): Promise<RunResult> {
    return runToEnd(this, program);
  }

  start(program: Program): Promise<Running> {
    const { scratch, argv, readable = [] } = program;
    if (!scratch) return this.startConfined(program);
    const moved = { argv: movedTo(SCRATCH, scratch, argv), readable: [...readable, ...(scratch.links ?? [])] };
    return withCopy(scratch, (copy) => this.startConfined({ ...program, ...moved, cwd: SCRATCH }, copy));
  }

  private async startConfined(program: Program, firstFiles?: string): Promise<Running> {
    const inside = [this.prlimit, ...this.limits, '--', '/bin/sh', '-c', INSIDE, 'sandbox', ...program.argv];
    const argv = ['/bin/sh', '-c', OUTSIDE, 'sandbox', this.bwrap, ...this.options(program, firstFiles), ...inside];
    // Empty, since a program can read bubblewrap's own environment in /proc.
    const tree = await startCommand({ argv, env: {}, timeoutMs: program.timeoutMs, endsWhole: true });
    await waitUntilReady(tree);
    return withMemoryLimit(tree);
  }

  private options(program: Program, firstFiles?: string): string[] {
    const { cwd = SCRATCH, tools = [], writable = [], scratch } = program;
    const size = this.help.includes('--size') ? ['--size', `${SCRATCH_MEGABYTES * MEGABYTE}`] : [];
    const emptyFolder = (folder: string): string[] => [...size, '--tmpfs', folder];
    const toolFolders = tools.filter((tool) => !isFolder(tool)).map((tool) => path.dirname(tool));
    // The system's folders come last, since they may hold another version of a tool that lies elsewhere.
    const ownFolders = toolFolders.filter((folder) => !SYSTEM_PATH.includes(folder));
    const PATH = [...new Set([...ownFolders, ...toolFolders, ...SYSTEM_PATH])].join(':');
    const env = { PATH, HOME: SCRATCH, LANG: 'C.UTF-8', ...program.env };
    const mounts =
      (scratch && this.mounts.get(scratch)) ??
      readOnlyMounts({ ...program, tools: [this.prlimit, ...tools] }, emptyFolder);
    if (scratch) this.mounts.set(scratch, mounts);
    return [
      ...['--unshare-all', '--unshare-user', '--die-with-parent', '--cap-drop', 'ALL', '--hostname', 'sandbox'],
      ...(this.help.includes('--disable-userns') ? ['--disable-userns'] : []),
      ...Object.entries(env).flatMap(([name, value]) => ['--setenv', name, value]),
      ...['--proc', '/proc', '--dev', '/dev', ...MADE_FILES],
      ...[...new Set(['/tmp', '/dev/shm', SCRATCH, cwd === '/' ? SCRATCH : cwd])].flatMap(emptyFolder),
      ...mounts,
      ...writable.flatMap((folder) => ['--bind', folder, folder]),
      ...(firstFiles ? ['--ro-bind', firstFiles, FIRST_FILES] : []),
      ...['--dir', cwd, '--chdir', cwd, '--remount-ro', '/dev', '--remount-ro', '/', '--'],
    ];
  }
}
