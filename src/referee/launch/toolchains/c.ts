import fs from 'node:fs';
import path from 'node:path';
import { isFile, readText, replaceFile } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import type { Program } from '../../runner/program.js';
import { argumentFor, BuildError, type BuildFolders, type BuildStep, build, orElseBuild } from '../builds/build.js';
import { executableIn, nativeProgram } from '../builds/native.js';
import { markersAbove } from '../builds/project-file.js';
import type { BuildJob, Toolchain } from '../builds/toolchain.js';
import { findTool, MissingToolError, toolFromFile } from '../builds/tools.js';
import { type Code, captures, FileSet, readCode } from '../sources/code.js';
import { extensionOf, stemOf } from '../sources/files.js';
import { C_FILE, withAllInOneHeader } from './c-headers.js';
import { buildWithCmake, buildWithMake, CMAKE_FILES, MAKE_FILES } from './c-projects.js';

// C and C++.

const MAIN = /\bmain\s*\(/;
const CPP_ENDINGS = ['.cpp', '.cc', '.cxx'];
const UNIT_EXTENSIONS = ['.c', ...CPP_ENDINGS];
const OPTIONS = ['-O2', '-pipe', '-pthread'];
const CMAKE_FAILURE = 'cmake-failure.txt';
const [C_COMPILERS, CPP_COMPILERS] = [
  ['gcc', 'cc', 'clang'],
  ['g++', 'c++', 'clang++'],
];

function read(file: string): Code {
  return readCode(file, 'c');
}

function isUnit(file: string): boolean {
  return UNIT_EXTENSIONS.includes(extensionOf(file));
}

function isC(file: string): boolean {
  return extensionOf(file) === '.c';
}

function includeFolders(root: string, files: FileSet): string[] {
  const folders = (files.listed ?? []).flatMap((file) => {
    const parts = path.relative(root, path.dirname(file)).split(path.sep);
    return parts.includes('include') ? path.join(root, ...parts.slice(0, parts.indexOf('include') + 1)) : [];
  });
  return [...new Set(folders)];
}

/** Each header that a file includes. One that is only found elsewhere in the folder has the `folder` to look in. */
function headersOf(file: string, files: FileSet): { header: string; folder?: string }[] {
  const folders = [path.dirname(file), ...files.read(files.root, includeFolders)];
  return captures(files.read(file, read).text, /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)/gm).flatMap((name) => {
    const header = folders.map((folder) => path.resolve(folder, name)).find(files.has);
    if (header) return { header };
    const tail = path.sep + path.normalize(name);
    const others = files.withStem(stemOf(name)).filter((other) => C_FILE.test(other) && other.endsWith(tail));
    return others.length === 1 ? { header: others[0], folder: others[0].slice(0, -tail.length) } : [];
  });
}

function includesOf(file: string, files: FileSet): string[] {
  return files.read(file, headersOf).map(({ header }) => header);
}

function hasMain(file: string, files: FileSet): boolean {
  return MAIN.test(files.read(file, read).bare);
}

/** What a file includes, and the code that goes with each of those headers. */
function usedBy(file: string, files: FileSet): string[] {
  const includes = files.read(file, includesOf);
  const beside = (header: string): string[] =>
    UNIT_EXTENSIONS.map((extension) => path.join(path.dirname(header), stemOf(header) + extension)).filter(files.has);
  const units = includes.flatMap((header) => [...beside(header), ...files.withStem(stemOf(header)).filter(isUnit)]);
  return [...includes, ...units.filter((unit) => !hasMain(unit, files))];
}

/** In a folder, also the files with no main, unless they lie beside another program and not beside this one. */
function partsOf(entry: string, files: FileSet): string[] {
  const units = files.listed?.filter(isUnit) ?? [];
  const otherFolders = new Set(units.filter((unit) => hasMain(unit, files)).map((unit) => path.dirname(unit)));
  otherFolders.delete(path.dirname(entry));
  const shared = units.filter((unit) => !hasMain(unit, files) && !otherFolders.has(path.dirname(unit)));
  return [...new Set([entry, ...shared].flatMap((unit) => files.reachable(unit, usedBy)))];
}

async function knowsCpp20(compiler: string, { work, run }: BuildFolders): Promise<boolean> {
  const empty = path.join(work, 'empty.cpp');
  fs.writeFileSync(empty, '');
  return run([compiler, '-std=gnu++20', '-fsyntax-only', empty]).then(
    () => true,
    (error) => (error instanceof BuildError ? false : Promise.reject(error)),
  );
}

/** The compiler alone, with the usual options. */
async function buildPlainly(job: BuildJob, folders: BuildFolders, compiler: string, step: BuildStep): Promise<void> {
  const { source, entry, parts } = job;
  const { output, work, run } = folders;
  const files = FileSet.of(source.root, source.files);
  const included = new Set(parts.flatMap((part) => files.read(part, includesOf)));
  const linkable = (among: readonly string[]): string[] =>
    among.filter((file) => file === entry || (isUnit(file) && !included.has(file) && !hasMain(file, files)));
  const units = linkable(parts);
  const elsewhere = new Set(parts.flatMap((part) => files.read(part, headersOf).flatMap(({ folder }) => folder ?? [])));
  const start = [
    ...[compiler, ...OPTIONS, ...includeFolders(source.root, files).map((folder) => `-I${argumentFor(job, folder)}`)],
    // After the system's folders, so that a bot's own time.h hides nothing.
    ...[...elsewhere].flatMap((folder) => ['-idirafter', argumentFor(job, folder)]),
  ];
  const paths = (among: readonly string[]): string[] => among.map((unit) => argumentFor(job, unit));
  // On Windows the compiler's own libraries are only found while it is on the PATH.
  const link = (...args: string[]): Promise<void> =>
    run([...start, '-o', executableIn(output), ...args, '-lm', ...(platform.isWindows ? ['-static'] : [])], step);
  const compileEachAsItIs = async (): Promise<void> => {
    if (units.every(isC)) return link('-x', 'c', ...paths(units));
    const objects = paths(units.filter(isC)).map((unit, index) => [unit, '-o', path.join(work, `${index}.o`)]);
    for (const object of objects) await run([...start, '-x', 'c', '-c', ...object]);
    const standard = (await knowsCpp20(compiler, folders)) ? '-std=gnu++20' : '-std=gnu++17';
    await link(standard, ...paths(units.filter((unit) => !isC(unit))), ...objects.map((object) => object[2]));
  };
  // Older code may use a word that C++20 has taken, or count on its .c files being compiled as C++.
  const plainUnits = source.kind === 'folder' ? linkable(source.files) : [entry];
  await orElseBuild(compileEachAsItIs, () =>
    link(...(isC(entry) ? ['-x', 'c'] : ['-std=gnu++17']), ...paths(plainUnits)),
  );
}

/** By CMake if the project has its file, or else by the compiler alone, or else by make. */
async function compile(job: BuildJob): Promise<Program> {
  const { source, entry, parts, label } = job;
  const compiler = await findTool(label, parts.filter(isUnit).every(isC) ? C_COMPILERS : CPP_COMPILERS);
  const [cmakeFile, makeFile] = [CMAKE_FILES, MAKE_FILES].map((names) =>
    markersAbove(entry, names, source.files).at(-1),
  );
  const [cmake, make] = [
    cmakeFile && platform.findProgram('cmake'),
    (cmakeFile ?? makeFile) && platform.findProgram('make'),
  ];
  const tools = [compiler, ...[cmake, make].flatMap((tool) => (tool ? toolFromFile(tool) : []))];
  const inputs = source.files.filter((file) => (cmakeFile ?? makeFile) || parts.includes(file) || C_FILE.test(file));
  const recipe = { tools, inputs, settings: [OPTIONS, argumentFor(job, entry)] };
  const built = await build(job, recipe, async (folders) => {
    const step = await withAllInOneHeader(inputs);
    const plainly = (): Promise<void> => buildPlainly(job, folders, compiler.path, step);
    if (cmakeFile && cmake) {
      const byCmake = (): Promise<void> => buildWithCmake(job, folders, { tool: cmake, marker: cmakeFile, step });
      // A project often asks for a newer CMake than it needs.
      const failure = await orElseBuild(byCmake, plainly);
      if (failure) replaceFile(path.join(folders.output, CMAKE_FAILURE), failure.output);
    } else if (makeFile && make)
      await orElseBuild(plainly, () => buildWithMake(job, folders, { tool: make, marker: makeFile, step }));
    else
      await plainly().catch((error) => {
        // Whether the project is sound cannot be known without its own tool.
        throw cmakeFile && error instanceof BuildError ? new MissingToolError(label, 'cmake') : error;
      });
  });
  const program = await nativeProgram(job, executableIn(built), [compiler.path]);
  const failure = path.join(built, CMAKE_FAILURE);
  const why = cmake
    ? isFile(failure) && `CMake failed: ${readText(failure, 1).replace(/\s+/g, ' ').trim().slice(0, 300)}`
    : 'cmake is not installed';
  return cmakeFile && why ? { ...program, notes: [`built without CMakeLists.txt, because ${why}`] } : program;
}

const SHARED = {
  kind: 'source',
  isProgram: (_: string, code: () => Code): boolean => MAIN.test(code().bare),
  read,
  partsOf,
  build: compile,
} as const;
const CRASH = 'Compile it with -g -fsanitize=address,undefined to see the line.';

export const c: Toolchain = {
  ...SHARED,
  endings: { programs: ['.c'], sources: ['.c', '.h'], headers: ['.h'], built: ['.o', '.obj', '.d', 'CMakeCache.txt'] },
  emptyProgram: { name: 'empty.c', text: '#include <stdio.h>\nint main(void) { return 0; }\n' },
  advice: { flush: 'Call fflush(stdout) after each move.', crash: CRASH },
};

export const cpp: Toolchain = {
  ...SHARED,
  endings: { programs: CPP_ENDINGS, sources: [...CPP_ENDINGS, '.hh', '.hpp'], headers: ['.hh', '.hpp'] },
  emptyProgram: { name: 'empty.cpp', text: '#include <cstdio>\nint main() { return 0; }\n' },
  starter: { languages: ['cpp', 'c++'], extension: 'cpp' },
  advice: { flush: 'End each move with std::endl, or call fflush(stdout) after printf.', crash: CRASH },
};
