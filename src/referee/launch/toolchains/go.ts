import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { isWithin, namesIn, pathsIn, readText } from '../../../repository/files.js';
import type { Program } from '../../runner/program.js';
import { type BuildStep, build } from '../builds/build.js';
import { executableIn, nativeProgram } from '../builds/native.js';
import { markersAbove } from '../builds/project-file.js';
import type { BuildJob, Toolchain } from '../builds/toolchain.js';
import { askTool, findTool, type Tool } from '../builds/tools.js';
import { type Code, captures, type FileSet, readCode, SOURCE_MEGABYTES, wordsIn } from '../sources/code.js';
import { copyFiles, extensionOf, stemOf } from '../sources/files.js';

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

/** The sources in a folder that are no programs of their own. */
function librarySourcesIn(folder: string, files: FileSet): string[] {
  return pathsIn(folder).filter((file) => isSource(file) && files.has(file) && !hasMain(files.read(file, read)));
}

/** Beside a single file there may be other people's, so only those are taken that declare what it lacks. */
function neighboursUsedBy(file: string, files: FileSet): string[] {
  const lacks = wordsIn(files.read(file, read).bare);
  for (const name of files.read(file, declaredIn)) lacks.delete(name);
  const neighbours = files.read(path.dirname(file), librarySourcesIn);
  return neighbours.filter((other) => files.read(other, declaredIn).some((name) => lacks.has(name)));
}

function packageFolders(_: string, files: FileSet): string[] {
  return [...new Set(files.listed?.filter(isSource).map((file) => path.dirname(file)))];
}

function packagesImportedBy(file: string, files: FileSet): string[] {
  const names = new Set(files.read(file, read).strings.map((text) => /\/([^/]+)$/.exec(text)?.[1]));
  return files.read(files.root, packageFolders).filter((folder) => names.has(path.basename(folder)));
}

function packagesImportedIn(folder: string, files: FileSet): string[] {
  return [...new Set(files.read(folder, librarySourcesIn).flatMap((file) => packagesImportedBy(file, files)))];
}

function embeddedIn(file: string, files: FileSet): string[] {
  const names = captures(readText(file, SOURCE_MEGABYTES), /^\/\/go:embed (\S+)/gm);
  return names.map((name) => path.join(path.dirname(file), name)).filter(files.has);
}

function partsOf(entry: string, files: FileSet): string[] {
  const packages = [path.dirname(entry), ...packagesImportedBy(entry, files)];
  const sources = files.listed
    ? packages
        .flatMap((start) => files.reachable(start, packagesImportedIn))
        .flatMap((folder) => files.read(folder, librarySourcesIn))
    : files.reachable(entry, neighboursUsedBy);
  const all = [...new Set([entry, ...sources])];
  return [...new Set([...all, ...all.flatMap((file) => files.read(file, embeddedIn))])];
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
    // Go skips a file whose name starts with _, and takes one that starts with - for an option.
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
  return nativeProgram(job, executableIn(built));
}

export const go: Toolchain = {
  kind: 'source',
  endings: { programs: ['.go'], sources: ['.go'] },
  isProgram: (file: string, code: () => Code): boolean => isSource(file) && hasMain(code()),
  read,
  partsOf,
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
