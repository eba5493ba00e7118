import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { isWithin } from '../../../repository/files.js';
import type { Program, Runner } from '../../runner/program.js';
import { argumentFor } from '../build.js';
import { extensionOf } from '../files.js';
import type { BuildJob } from '../toolchain.js';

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

export function startsInRoot({ source }: BuildJob): boolean {
  return source.kind === 'folder' || source.needsCopy;
}

export function javaProgram({ runner }: BuildJob, java: string, args: readonly string[]): Program {
  return { argv: [java, ...javaOptions(runner), ...args], env: javaLocale(), tools: [java] };
}
