import fs from 'node:fs';
import path from 'node:path';
import { isWithin, pathsIn } from '../../../repository/files.js';
import type { Program } from '../../runner/program.js';
import { type BuildStep, build, executableIn, PROJECT_SECONDS } from '../build.js';
import { type Code, captures, type FileSet, readCode, wordsIn } from '../code.js';
import { copyFiles, extensionOf } from '../files.js';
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
  const embedded = captures(fs.readFileSync(file, 'utf8'), /^\/\/go:embed (\S+)/gm).map((name) =>
    path.join(folder, name),
  );
  return [
    ...sources.filter((other) => !hasMain(files.read(other, read)) && isUsed(other)),
    ...embedded.filter(files.has),
  ];
}

/** The sandbox has no network, but can use the modules that have been fetched on this machine. */
async function inSandbox(go: Tool, work: string): Promise<BuildStep> {
  const [GOROOT = '', GOMODCACHE = ''] = (await askTool(go.path, 'env', 'GOROOT', 'GOMODCACHE'))?.split('\n') ?? [];
  const env = {
    GOROOT,
    GOMODCACHE,
    GOCACHE: path.join(work, '.cache'),
    GOPROXY: 'off',
    GOSUMDB: 'off',
    GOMAXPROCS: '2',
  };
  return { env, readable: [GOROOT, GOMODCACHE].filter(Boolean) };
}

async function compile(job: BuildJob): Promise<Program> {
  const { source, entry, parts, runner } = job;
  const go = await findTool(job.label, ['go'], 'version');
  const module = markersAbove(entry, [MODULE_FILE], source.files).at(0);
  const root = path.dirname(module ?? entry);
  const inputs = (module ? source.files : parts).filter((file) => isWithin(file, root));
  const built = await build(
    job,
    { tools: [go], inputs, settings: path.relative(root, entry) },
    async ({ output, work, run }) => {
      // In a copy, since Go writes go.sum, and passes over a file whose name starts with _ or ends in _linux.
      copyFiles(inputs, root, work);
      const cwd = path.join(work, path.relative(root, path.dirname(entry)));
      const units = parts.filter((part) => isSource(part) && path.dirname(part) === path.dirname(entry));
      const names = units.map((unit) => {
        const name = path
          .basename(unit)
          .replace(/^[^\p{L}\d]/u, 'x')
          .replace(/\.go$/i, '.go');
        fs.renameSync(path.join(cwd, path.basename(unit)), path.join(cwd, name));
        return name;
      });
      const step = runner.sandboxed ? await inSandbox(go, work) : {};
      const mayFetch = module && !inputs.includes(path.join(root, 'vendor', 'modules.txt'));
      const isWholePackage =
        module &&
        inputs.filter((file) => isSource(file) && path.dirname(file) === path.dirname(entry)).length === units.length;
      const argv = [
        go.path,
        'build',
        ...(mayFetch ? ['-mod=mod'] : []),
        '-trimpath',
        '-o',
        executableIn(output),
        ...(isWholePackage ? ['.'] : names),
      ];
      await run(argv, {
        ...step,
        cwd,
        env: { ...step.env, GOWORK: 'off' },
        seconds: module ? PROJECT_SECONDS : undefined,
      });
    },
  );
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
