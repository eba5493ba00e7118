import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { isFolder, isWithin, MEGABYTE } from '../../repository/files.js';
import { dataPath } from '../../repository/places.js';
import { findProgram } from '../launch/programs.js';
import { execa } from '../process/execa.js';
import { installation, SYSTEM_PATH, systemPlaces, toolchainOf } from './system.js';

export const MEMORY_MEGABYTES = 1024;
// The kernel's limit also counts memory that is only reserved, and Node 24 reserves this much for code.
const RESERVED_MEGABYTES = 512;
const SCRATCH_MEGABYTES = 128;
const MAX_THREADS = 256;
export const SCRATCH = '/scratch';
const PROBE_SECONDS = 30;

const PASSED_ON = ['SEAT', 'NAME', 'SEED', 'TIMEOUT', 'MARK'].map((name) => `BLASTDECK_${name}`);
// Cleared before bubblewrap starts, since a bot can read bubblewrap's own environment in /proc.
const CLEAN_START = `exec env -i ${PASSED_ON.map((name) => `${name}="$${name}"`).join(' ')} "$@"`;
const COPY_AND_START = 'cp -RP "$0"/* . && chmod -R u+w . && exec "$@"';
// Left alone, Java sizes its heap and its thread pools for the whole machine, and would not start under the cap.
const JAVA_OPTIONS = [`-Xmx${MEMORY_MEGABYTES * 0.625}m`, '-Xms32m', '-XX:+UseSerialGC', '-XX:ActiveProcessorCount=2'];

/** bubblewrap and the limits, as this machine supports them. */
interface Tools {
  readonly bwrap: string;
  readonly prlimit: string;
  readonly help: string;
}

export interface Confinement {
  /** Where it starts. Any folder but the usual one is a scratch folder too, with what was shown in it. */
  readonly cwd?: string;
  readonly writable?: string;
  /** A folder that was shown, whose files the scratch folder starts with. */
  readonly copyOf?: string;
}

function refusal(reason: string): InputError {
  return new InputError(`--sandbox cannot be set up, so nothing was run: ${reason}`);
}

function limits(): string[] {
  const [major, minor] = os.release().split('.').map(Number);
  // Older kernels count all the user's threads against this limit, not only the sandbox's.
  const countsApart = major > 5 || (major === 5 && minor >= 14);
  const bytes = MEMORY_MEGABYTES * MEGABYTE;
  const data = bytes + RESERVED_MEGABYTES * MEGABYTE;
  return [`--data=${data}`, `--fsize=${bytes}`, '--core=0', ...(countsApart ? [`--nproc=${MAX_THREADS}`] : [])];
}

function withJavaOptions([program, ...args]: readonly string[]): string[] {
  const name = path.basename(program);
  if (name === 'java') return [program, ...JAVA_OPTIONS, ...args];
  if (name === 'javac') return [program, ...JAVA_OPTIONS.map((option) => `-J${option}`), ...args];
  // For a script that starts Java. Not for all, since Java announces this variable on standard error.
  return ['env', `JAVA_TOOL_OPTIONS=${JAVA_OPTIONS.join(' ')}`, program, ...args];
}

/** One bot's view of the machine: the installed software, and what it is shown. Nothing else exists for it. */
export class Sandbox {
  private static tools: Promise<Tools> | undefined;
  private static readonly pythons = new Map<string, Promise<string[]>>();
  private readonly shown = new Set<string>();
  private readonly toolchains = new Set<string>();
  private readonly programFolders = new Set<string>();

  private constructor(private readonly tools: Tools) {}

  /** Refuses, with the reason, where a sandbox does not work. */
  static async create(): Promise<Sandbox> {
    Sandbox.tools ??= Sandbox.probe();
    return new Sandbox(await Sandbox.tools);
  }

  private static async probe(): Promise<Tools> {
    if (process.platform !== 'linux') throw refusal('it needs Linux');
    const [bwrap, prlimit] = [findProgram('bwrap'), findProgram('prlimit')];
    if (!bwrap) throw refusal('bubblewrap (bwrap) is not installed or not on the PATH');
    if (!prlimit) throw refusal('prlimit, from util-linux, is not installed or not on the PATH');
    const options = { reject: false, timeout: PROBE_SECONDS * 1000, stdin: 'ignore' } as const;
    const tools = { bwrap, prlimit, help: (await execa(bwrap, ['--help'], options)).stdout };
    const sandbox = new Sandbox(tools);
    const [file, ...args] = sandbox.confine([await sandbox.admit(process.execPath), '-p', 'process.cwd()']);
    const { stdout, stderr, exitCode } = await execa(file, args, options);
    if (stdout === SCRATCH) return tools;
    throw refusal(stderr.trim().split('\n')[0] || `a trial run of ${bwrap} ended with status ${exitCode}`);
  }

  /** Makes files or folders readable, at their own paths. */
  show(...places: string[]): void {
    for (const place of places) this.shown.add(path.resolve(place));
  }

  /** Lets one of the user's compilers or interpreters in. Gives the path to start it by. */
  async admit(program: string): Promise<string> {
    const [runnable, ...prefixes] = /^python[\d.]*$/.test(path.basename(program))
      ? await Sandbox.locatePython(program)
      : [program];
    for (const place of [...toolchainOf(runnable), ...prefixes.flatMap(installation)]) this.toolchains.add(place);
    this.programFolders.add(path.dirname(runnable));
    return runnable;
  }

  /** pyenv and its kind put a script on the PATH, so only Python itself can tell where it is. */
  private static locatePython(program: string): Promise<string[]> {
    const ask = async (): Promise<string[]> => {
      const question = 'import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep="\\n")';
      const { stdout, failed } = await execa(program, ['-I', '-c', question], { reject: false, stdin: 'ignore' });
      return failed ? [program] : stdout.split('\n');
    };
    const answer = Sandbox.pythons.get(program) ?? ask();
    Sandbox.pythons.set(program, answer);
    return answer;
  }

  /** The command that runs `argv` inside. */
  confine(argv: readonly string[], { cwd = SCRATCH, writable, copyOf }: Confinement = {}): string[] {
    const { bwrap, prlimit, help } = this.tools;
    const size = help.includes('--size') ? ['--size', `${SCRATCH_MEGABYTES * MEGABYTE}`] : [];
    const scratchFolders = new Set(['/tmp', '/dev/shm', SCRATCH, cwd === '/' ? SCRATCH : cwd]);
    const searchPath = [...this.programFolders, SYSTEM_PATH].join(':');
    return [
      ...['/bin/sh', '-c', CLEAN_START, 'sandbox', `PATH=${searchPath}`, `HOME=${SCRATCH}`, 'LANG=C.UTF-8'],
      ...['PYTHONUNBUFFERED=1', 'OPENBLAS_NUM_THREADS=1'],
      ...[bwrap, '--unshare-all', '--unshare-user', '--die-with-parent', '--cap-drop', 'ALL'],
      ...(help.includes('--disable-userns') ? ['--disable-userns'] : []),
      ...['--proc', '/proc', '--dev', '/dev'],
      ...[...scratchFolders].flatMap((folder) => [...size, '--tmpfs', folder]),
      ...this.mounts(size),
      ...(writable ? ['--bind', writable, writable] : []),
      ...['--dir', cwd, '--chdir', cwd, '--remount-ro', '/dev', '--remount-ro', '/', '--'],
      ...[prlimit, ...limits(), '--', ...(copyOf ? ['/bin/sh', '-c', COPY_AND_START, copyOf] : [])],
      ...withJavaOptions(argv),
    ];
  }

  private mounts(size: readonly string[]): string[] {
    const software = [...new Set([...systemPlaces(), this.tools.prlimit, ...this.toolchains])];
    const isInside = (place: string, folders: readonly string[]): boolean =>
      folders.some((folder) => folder !== place && isWithin(place, folder));
    // A home folder or a class's submissions may lie among the software, in /usr/local/share for one.
    const privateFolders = [os.homedir(), dataPath(), process.cwd(), ...[...this.shown].map(path.dirname)];
    const covered = [...new Set(privateFolders.filter(isFolder).map((folder) => fs.realpathSync(folder)))].filter(
      (folder) => isInside(folder, software),
    );
    const outermost = (places: readonly string[]): string[] => places.filter((place) => !isInside(place, places));
    const isInView = (place: string): boolean => isInside(place, software) && !isInside(place, covered);
    const bind = (place: string): string[] => ['--ro-bind', place, place];
    return [
      ...outermost(software).flatMap(bind),
      ...outermost(covered).flatMap((folder) => [...size, '--tmpfs', folder]),
      ...outermost([
        ...software.filter((place) => isInside(place, covered)),
        ...[...this.shown].filter((place) => !isInView(place)),
      ]).flatMap(bind),
    ];
  }
}
