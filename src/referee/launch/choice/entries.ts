import path from 'node:path';
import { isFile, isWithin } from '../../../repository/files.js';
import type { Project } from '../builds/toolchain.js';
import { FileSet } from '../sources/code.js';
import { extensionOf, isHidden, stemOf } from '../sources/files.js';
import { codeOf, isProgram, partsOf, printsMoves } from '../sources/parts.js';
import { TOOLCHAINS, toolchainOf } from '../toolchains/index.js';

// The programs in a folder, as far as reading it can tell.

const USUAL_STEMS = ['run', 'main', 'bot', 'mybot', 'index'];
const PROJECTS: readonly Project[] = TOOLCHAINS.flatMap(({ project }) => project ?? []);

/** A file that a folder's bot might start from. */
export interface Entry {
  readonly file: string;
  /** The file, and then those that it uses. */
  readonly parts: readonly string[];
  /** The folder is a project, which names it. */
  readonly isDeclared: boolean;
  /** Another script imports it. */
  readonly isModule: boolean;
  readonly printsMoves: boolean;
  /** It, or a file that it uses. */
  readonly leadsToMoves: boolean;
}

export type Preference<Item> = (item: Item) => boolean;

/** Applies each preference that leaves something. */
export function narrowed<Item>(items: readonly Item[], preferences: readonly Preference<Item>[]): Item[] {
  return preferences.reduce(
    (left, isPreferred) => (left.some(isPreferred) ? left.filter(isPreferred) : left),
    [...items],
  );
}

/** The names that tell a folder's program, the most telling first. */
export function usualNames(folderName: string): Preference<string>[] {
  return [...USUAL_STEMS, folderName.toLowerCase()].map((stem) => (file) => stemOf(file).toLowerCase() === stem);
}

export function isProjectFolder(folder: string, ignored: readonly string[] = []): boolean {
  return PROJECTS.some(({ markers }) =>
    markers.some((name) => !ignored.includes(name) && isFile(path.join(folder, name))),
  );
}

/** Each project's own programs, and the other files that may be programs. */
function splitByProject(
  root: string,
  files: readonly string[],
): { declared: string[]; nested: string[]; rest: string[] } {
  const found = { declared: [] as string[], nested: [] as string[], rest: [...files] };
  const markers = PROJECTS.flatMap((project) =>
    files.filter((file) => project.markers.includes(path.basename(file))).map((file) => ({ project, file })),
  );
  const taken: string[] = [];
  for (const { project, file } of markers.sort((a, b) => path.dirname(a.file).length - path.dirname(b.file).length)) {
    const folder = path.dirname(file);
    if (taken.some((other) => isWithin(folder, other))) continue;
    const programs = project.programsOf(
      file,
      files.filter((other) => isWithin(other, folder)),
    );
    if (programs.length === 0) continue;
    taken.push(folder);
    (folder === root ? found.declared : found.nested).push(...programs);
    if (!project.allowsOthers) found.rest = found.rest.filter((other) => !isWithin(other, folder));
  }
  return found;
}

/** What was built may be stale, or for another machine. A class with no source is its own source. */
function withoutBuilt(programs: readonly string[], files: FileSet, isOwnWork: Preference<string>): string[] {
  const hasSource = (file: string, extension: RegExp): boolean =>
    files.withStem(stemOf(file)).some((other) => extension.test(other));
  const sources = programs.filter((file) => toolchainOf(file)?.kind !== 'built');
  const declaredTypes = new Set(
    sources.map((file) => extensionOf(file) === '.java' && toolchainOf(file)?.nameOf?.(file)),
  );
  const hasOwnSource = sources.length < programs.length && sources.some(isOwnWork);
  const isNoLibrary = (file: string): boolean => !/[\\/]libs?[\\/][^\\/]+\.jar$/i.test(file);
  return narrowed(programs, [isNoLibrary]).filter((file) => {
    if (/\.[cm]?js$/.test(file)) return !hasSource(file, /(?<!\.d)\.[cm]?ts$/);
    if (extensionOf(file) === '.class') return !hasSource(file, /\.java$/) && !declaredTypes.has(stemOf(file));
    return sources.includes(file) || (!hasOwnSource && (sources.length === 0 || isOwnWork(file)));
  });
}

export function entriesIn(
  root: string,
  listed: readonly string[],
  isHandOut: (parts: readonly string[]) => boolean = () => false,
): Entry[] {
  const files = FileSet.of(root, listed);
  const visible = listed.filter((file) => !path.relative(root, file).split(path.sep).some(isHidden));
  const { declared, nested, rest } = splitByProject(root, visible);
  const loose = withoutBuilt(rest.filter(isProgram), files, (file) => !isHandOut(partsOf(file, files)));
  const programs = [...new Set([...declared, ...nested, ...loose])];
  const parts = new Map(programs.map((file) => [file, partsOf(file, files)]));
  const scripts = programs.filter((file) => toolchainOf(file)?.kind === 'script');
  const modules = new Set(scripts.flatMap((file) => parts.get(file)?.slice(1) ?? []));
  const prints = (file: string): boolean => printsMoves(codeOf(file));
  return [...parts].map(([file, used]) => ({
    file,
    parts: used,
    isDeclared: declared.includes(file),
    isModule: modules.has(file),
    printsMoves: files.read(file, prints),
    leadsToMoves: used.some((part) => files.read(part, prints)),
  }));
}
