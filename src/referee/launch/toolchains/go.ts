import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { isWithin, namesIn, pathsIn, readText } from '../../../repository/files.js';
import type { Program } from '../../runner/program.js';
import { type BuildStep, build, executableIn } from '../build.js';
import { type Code, captures, type FileSet, readCode, SOURCE_MEGABYTES, wordsIn } from '../code.js';
import { copyFiles, extensionOf, stemOf } from '../files.js';
import { markersAbove } from '../project-file.js';
import type { BuildJob, Toolchain } from '../toolchain.js';
import { askTool, findTool, type Tool } from '../tools.js';

const MODULE_FILE = 'go.mod';

function read(file: string): Code {
  return readCode(file, 'javascript');
}

function isSource(file: string): boolean {
  return extensionOf(file) === '.go' && !file.endsWith('_test.go');
}

function hasMain({ bare }: Code): boolean {
  return /^\s*package\s+main\b/.test(bare) && /\bfunc\s+main\s*\(/.test(bare);
}

/** The names that a file declares for its whole package, methods included. */
function declaredIn(file: string, files: FileSet): string[] {
  const { bare } = files.read(file, read);
  const grouped = captures(bare, /^(?:type|var|const)\s*\(([\s\S]*?)^\)/gm).flatMap((group) =>
    captures(group, /^\s*(\w+)/gm),
  );
  return [...captures(bare, /^(?:func(?:\s*\([^)]*\))?|type|var|const)\s+(\w+)/gm), ...grouped];
}

/** Beside a single file there may be other people's, so only those are taken that declare what it lacks. */
function usedBy(file: string, files: FileSet): string[] {
  if (!isSource(file)) return [];
  const { bare, strings } = files.read(file, read);
  const folder = path.dirname(file);
  const lacks = wordsIn(bare);
  for (const name of files.read(file, declaredIn)) lacks.delete(name);
  const isImported = (other: string): boolean =>
    strings.some((name) => name.endsWith(`/${path.basename(path.dirname(other))}`));
  const isUsed = (other: string): boolean =>
    files.listed
      ? path.dirname(other) === folder || isImported(other)
      : files.read(other, declaredIn).some((name) => lacks.has(name));
  const sources = (files.listed ?? pathsIn(folder)).filter((other) => isSource(other) && files.has(other));
  const embedded = captures(readText(file, SOURCE_MEGABYTES), /^\/\/go:embed (\S+)/gm).map((name) =>
    path.join(folder, name),
  );
  return [
    ...sources.filter((other) => !hasMain(files.read(other, read)) && isUsed(other)),
    ...embedded.filter(files.has),
  ];
}

/** The sandbox has no network, but can use the modules that have been fetched on this machine. */
async function inSandbox(go: Tool, work: string): Promise<BuildStep> {
  const [GOROOT = '', modules = ''] = (await askTool(go.path, 'env', 'GOROOT', 'GOMODCACHE'))?.split('\n') ?? [];
  const fetched = path.join('/', modules, 'cache', 'download');
  const places = { GOROOT, GOPATH: path.join(work, '.path'), GOCACHE: path.join(work, '.cache') };
  const env = {
    ...places,
    GOPROXY: pathToFileURL(fetched).href,
    GOSUMDB: 'off',
    GOFLAGS: '-modcacherw',
    GOMAXPROCS: '2',
  };
  return { env, readable: [GOROOT, fetched].filter(Boolean) };
}

/** What to build: the entry's package, or where other programs lie beside it, its files one by one. */
function targetsIn(copy: string, { entry, parts }: BuildJob, isModule: boolean): string[] {
  const units = parts.filter((part) => isSource(part) && path.dirname(part) === path.dirname(entry));
  if (isModule && namesIn(copy).filter(isSource).length === units.length) return ['.'];
  return units.map((unit) => {
    // Go passes over a file whose name starts with _, and takes one that starts with - for an option.
    const name = `${stemOf(unit).replace(/^[^\p{L}\d]/u, 'x')}.go`;
    fs.renameSync(path.join(copy, path.basename(unit)), path.join(copy, name));
    return name;
  });
}

async function compile(job: BuildJob): Promise<Program> {
  const { source, entry, parts, runner } = job;
  const go = await findTool(job.label, ['go'], 'version');
  const module = markersAbove(entry, [MODULE_FILE], source.files).at(0);
  const root = path.dirname(module ?? entry);
  const inputs = (module ? source.files : parts).filter((file) => isWithin(file, root));
  const mayFetch = module !== undefined && !inputs.includes(path.join(root, 'vendor', 'modules.txt'));
  const recipe = { tools: [go], inputs, settings: path.relative(root, entry) };
  const built = await build(job, recipe, async ({ output, work, run, fetch }) => {
    // In a copy, since Go writes go.sum.
    copyFiles(inputs, root, work);
    const cwd = path.join(work, path.relative(root, path.dirname(entry)));
    const confined = runner.sandboxed ? await inSandbox(go, work) : {};
    const step = { ...confined, cwd, env: { ...confined.env, GOWORK: 'off' } };
    if (mayFetch && /\brequire\b/.test(read(module).bare)) await fetch([go.path, 'mod', 'download'], step);
    const options = [...(mayFetch ? ['-mod=mod'] : []), '-trimpath', '-o', executableIn(output)];
    await run([go.path, 'build', ...options, ...targetsIn(cwd, job, module !== undefined)], step);
  });
  return { argv: [executableIn(built)], readable: [built] };
}

export const go: Toolchain = {
  kind: 'source',
  recognises: (file: string): boolean => extensionOf(file) === '.go',
  isProgram: (file: string, code: () => Code): boolean => isSource(file) && hasMain(code()),
  read,
  partsOf: (entry: string, files: FileSet): string[] => files.reachable(entry, usedBy),
  project: {
    markers: [MODULE_FILE],
    programsOf: (marker: string, files: readonly string[]): string[] =>
      files.filter(
        (file) => isSource(file) && !isWithin(file, path.join(path.dirname(marker), 'vendor')) && hasMain(read(file)),
      ),
  },
  build: compile,
  emptyProgram: { name: 'empty.go', text: 'package main\n\nfunc main() {}\n' },
  starter: {
    languages: ['go', 'golang'],
    extension: 'go',
    problemWithName: (name: string): string | undefined =>
      isSource(`${name}.go`) ? undefined : 'Go takes a file of that name for a test',
  },
  advice: {
    flush:
      'Read with a bufio.Scanner, since io.ReadAll waits for the end, and call Flush on a bufio.Writer after each move.',
  },
};
