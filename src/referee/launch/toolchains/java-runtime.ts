import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { exists, isFile, isWithin, readText } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import type { Program, Runner } from '../../runner/program.js';
import { argumentFor } from '../builds/build.js';
import type { BuildJob } from '../builds/toolchain.js';
import { askTool, findTool, isStandIn, MissingToolError, requireProgram, type Tool } from '../builds/tools.js';
import { extensionOf } from '../sources/files.js';
import { interpreterLineOf } from './project-copy.js';

// What Java's sources, classes and jars share.

const HEAP_SHARE = 0.625;

export const JAVA_FINDS_OWN_NAME: RegExp =
  /(?:\.class|(?<!\.)getClass\(\)|this\.getClass\(\))\s*\.get(?:Simple)?Name\(/;
export const JAVA_FLUSH: string = 'Print with System.out.println, or call flush() on your writer after each move.';

export function javaOptions({ memoryMegabytes }: Runner): string[] {
  // Left alone, Java sizes its heap and its thread pools for the whole machine, and would not start under a cap.
  const caps = memoryMegabytes ? [`-Xmx${memoryMegabytes * HEAP_SHARE}m`, '-Xms32m', '-XX:ActiveProcessorCount=2'] : [];
  // A killed JVM would leave its performance counters behind in the temporary folder.
  return ['-XX:-UsePerfData', ...caps];
}

/** For a script or a build tool that starts Java itself. */
export function javaEnvironment(runner: Runner): Record<string, string> {
  return runner.sandboxed ? { JAVA_TOOL_OPTIONS: javaOptions(runner).join(' ') } : {};
}

/** In the C locale, Java cannot open a file whose name has a letter beyond ASCII. */
export function javaLocale(): Record<string, string> {
  const { LC_ALL, LC_CTYPE, LANG } = process.env;
  return process.platform !== 'linux' || /utf-?8/i.test(LC_ALL || LC_CTYPE || LANG || '') ? {} : { LC_ALL: 'C.UTF-8' };
}

export function jarsOf({ source }: BuildJob): string[] {
  return source.files.filter((file) => extensionOf(file) === '.jar');
}

/** The folder that a class's package starts in; its own folder when that is not laid out by package. */
export function packageRoot(file: string, packageName: string): string {
  const folder = path.dirname(file);
  const tail = path.sep + path.join(...packageName.split('.'));
  return packageName && folder.endsWith(tail) ? path.resolve(folder.slice(0, -tail.length) + path.sep) : folder;
}

/** A bot that starts in its own folder, or a copy, gets its own places as relative paths: the folder may have any name. */
export function classpathOf(job: BuildJob, places: readonly string[], startsInRoot: boolean): string {
  const isOwn = (place: string): boolean => startsInRoot && isWithin(place, job.source.root);
  const entries = [...new Set(places)].map((place) => (isOwn(place) ? argumentFor(job, place) : place));
  const unusable = entries.find((place) => place.includes(path.delimiter));
  if (unusable)
    throw new InputError(
      `${job.label}: Java cannot load classes from a path with "${path.delimiter}" in it: ${unusable}`,
    );
  return entries.join(path.delimiter);
}

/** The real `java` behind a version manager's script, or behind the stub that macOS has. */
export async function behindStandIn(java: string): Promise<string> {
  if (!isStandIn(java) && !interpreterLineOf(java)) return java;
  const [, home] =
    /^\s*java\.home = (.+?)\r?$/m.exec((await askTool(java, '-XshowSettings:properties', '-version')) ?? '') ?? [];
  const real = home && path.join(home, 'bin', platform.executableName('java'));
  return real && isFile(real) ? real : java;
}

function beside(program: string, name: string): string | undefined {
  const folder = path.dirname(exists(program) ? fs.realpathSync(program) : program);
  return [path.join(folder, platform.executableName(name))].find(platform.isExecutable);
}

/** From the `release` file of its JDK; NaN where there is none. */
export function releaseOf(program: string): number {
  const file = exists(program) ? path.join(fs.realpathSync(program), '..', '..', 'release') : '';
  return Number(isFile(file) ? /^JAVA_VERSION="(?:1\.)?(\d+)/m.exec(readText(file, 1))?.[1] : Number.NaN);
}

/** A compiler and its own runtime. The `java` on the PATH is often an older one. */
export async function findJdk(neededBy: string): Promise<{ javac: Tool; java: string }> {
  const onPath = requireProgram(neededBy, ['javac']);
  const launcher = beside(onPath, 'java') ?? requireProgram(neededBy, ['java']);
  const java = await behindStandIn(launcher);
  const javac = (java !== launcher && beside(java, 'javac')) || onPath;
  return { javac: await findTool(neededBy, [javac], '-version'), java };
}

/** A runtime for classes of that release: the one on the PATH, unless only the compiler's is new enough. */
export async function findJava(neededBy: string, release: number): Promise<string> {
  const javac = platform.findProgram('javac');
  const found = [platform.findProgram('java'), javac && beside(javac, 'java')].flatMap((java) => java || []);
  for (const java of found) {
    const real = await behindStandIn(java);
    if (!(releaseOf(real) < release)) return real;
  }
  throw new MissingToolError(neededBy, found.length > 0 ? `Java ${release} or later` : 'java');
}

export function javaProgram({ runner }: BuildJob, java: string, args: readonly string[]): Program {
  // Windows would otherwise use its ANSI code page.
  const unicode = platform.isWindows ? ['file', 'stdout', 'stderr'].map((what) => `-D${what}.encoding=UTF-8`) : [];
  return { argv: [java, ...javaOptions(runner), ...unicode, ...args], env: javaLocale(), tools: [java] };
}
