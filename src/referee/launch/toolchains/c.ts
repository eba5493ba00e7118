import fs from 'node:fs';
import path from 'node:path';
import { platform } from '../../platform/index.js';
import type { Program } from '../../runner/program.js';
import { argumentFor, BuildError, type BuildFolders, build, executableIn, orElseBuild } from '../build.js';
import { type Code, captures, FileSet, readCode } from '../code.js';
import { extensionOf, stemOf } from '../files.js';
import type { BuildJob, Toolchain } from '../toolchain.js';
import { findTool } from '../tools.js';

// C and C++.

const MAIN = /\bmain\s*\(/;
const UNIT_EXTENSIONS = ['.c', '.cc', '.cpp', '.cxx'];
const OPTIONS = ['-O2', '-pipe', '-pthread'];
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

function includesOf(file: string, files: FileSet): string[] {
  const folders = [path.dirname(file), ...files.read(files.root, includeFolders)];
  return captures(files.read(file, read).text, /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)/gm).flatMap(
    (name) => folders.map((folder) => path.resolve(folder, name)).find(files.has) ?? [],
  );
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

async function compile(job: BuildJob): Promise<Program> {
  const { source, entry, parts } = job;
  const files = FileSet.of(source.root, source.files);
  const included = new Set(parts.flatMap((part) => files.read(part, includesOf)));
  const linkable = (among: readonly string[]): string[] =>
    among.filter((file) => file === entry || (isUnit(file) && !included.has(file) && !hasMain(file, files)));
  const units = linkable(parts);
  const isCpp = !units.every(isC);
  const compiler = await findTool(job.label, isCpp ? CPP_COMPILERS : C_COMPILERS);
  const includes = includeFolders(source.root, files).map((folder) => `-I${argumentFor(job, folder)}`);
  const start = [compiler.path, ...OPTIONS, ...includes];
  const paths = (among: readonly string[]): string[] => among.map((unit) => argumentFor(job, unit));
  const inputs = source.files.filter((file) => parts.includes(file) || isUnit(file) || /\.(h|hh|hpp|inc)$/i.test(file));
  const built = await build(job, { tools: [compiler], inputs, settings: [start, paths(units)] }, async (folders) => {
    const { output, work, run } = folders;
    // On Windows the compiler's own libraries are only found while it is on the PATH.
    const link = (...args: string[]): Promise<void> =>
      run([...start, '-o', executableIn(output), ...args, '-lm', ...(platform.isWindows ? ['-static'] : [])]);
    const compileEachAsItIs = async (): Promise<void> => {
      if (!isCpp) return link('-x', 'c', ...paths(units));
      const objects = paths(units.filter(isC)).map((unit, index) => [unit, '-o', path.join(work, `${index}.o`)]);
      for (const object of objects) await run([...start, '-x', 'c', '-c', ...object]);
      const standard = (await knowsCpp20(compiler.path, folders)) ? '-std=gnu++20' : '-std=gnu++17';
      await link(standard, ...paths(units.filter((unit) => !isC(unit))), ...objects.map((object) => object[2]));
    };
    // Older code may use a word that C++20 has taken, or count on its .c files being compiled as C++.
    const plainUnits = source.kind === 'folder' ? linkable(source.files) : [entry];
    await orElseBuild(compileEachAsItIs, () =>
      link(...(isC(entry) ? ['-x', 'c'] : ['-std=gnu++17']), ...paths(plainUnits)),
    );
  });
  return { argv: [executableIn(built)], readable: [built], tools: [compiler.path] };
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
  recognises: isC,
  emptyProgram: { name: 'empty.c', text: '#include <stdio.h>\nint main(void) { return 0; }\n' },
  advice: { flush: 'Call fflush(stdout) after each move.', crash: CRASH },
};

export const cpp: Toolchain = {
  ...SHARED,
  recognises: (file: string): boolean => isUnit(file) && !isC(file),
  emptyProgram: { name: 'empty.cpp', text: '#include <cstdio>\nint main() { return 0; }\n' },
  starter: { languages: ['cpp', 'c++'], extension: 'cpp' },
  advice: { flush: 'End each move with std::endl, or call fflush(stdout) after printf.', crash: CRASH },
};
