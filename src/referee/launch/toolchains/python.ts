import path from 'node:path';
import { isFile, namesIn, pathsIn } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import type { Program } from '../../runner/program.js';
import { build, checkSyntax } from '../build.js';
import { type Code, captures, type FileSet, readCode } from '../code.js';
import { copyFiles, extensionOf, stemOf } from '../files.js';
import type { BuildJob, Toolchain } from '../toolchain.js';
import { askTool, requireProgram, toolFromFile } from '../tools.js';

const SYNTAX_CHECK = `import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')`;
const WHERE_INSTALLED = 'import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep="\\n")';
// On Windows, `python3` is often only a pointer to the app store.
const NAMES = platform.isWindows ? ['py', 'python', 'python3'] : ['python3', 'python'];
/** Python would import a bot of such a name in place of its own module. */
const STANDARD_MODULE =
  /^(abc|array|bisect|code|collections|copy|dataclasses|datetime|enum|functools|heapq|inspect|json|keyword|logging|math|numbers|operator|pathlib|queue|random|re|select|signal|statistics|string|struct|threading|token|traceback|types|typing|warnings)$/;

function read(file: string): Code {
  return readCode(file, 'script');
}

function hidesStandardModule(file: string): boolean {
  return (
    extensionOf(file) === '.py' &&
    STANDARD_MODULE.test(stemOf(file)) &&
    isFile(file) &&
    /\b(stdin|input\()/.test(read(file).bare)
  );
}

/** Each as the parts of its dotted name. `from a import b` may mean the module a.b. */
function modulesImportedBy({ bare, text }: Code): string[][] {
  const namesOf = (list: string): string[] => list.split(',').map((item) => item.trim().split(/\s/)[0]);
  const plain = captures(bare, /(?:^|[;:])[ \t]*import[ \t]+(.{1,500})/gm).flatMap(namesOf);
  const members = [
    ...bare.matchAll(/(?:^|[;:])[ \t]*from[ \t]+([\p{L}\d_.]+)[ \t]+import\s*(\([^)]{0,2000}|.{1,500})/gmu),
  ];
  const named = captures(text, /(?:import_module|__import__)\(\s*['"]([\w.]+)/g);
  return [
    ...[...plain, ...named].map((name) => name.split('.')),
    ...members.flatMap(([, from, list]) => namesOf(list.replace('(', '')).map((name) => [...from.split('.'), name])),
  ];
}

function importsOf(file: string, files: FileSet): string[] {
  const folders = [path.dirname(file), path.dirname(path.dirname(file)), files.root].filter(
    (folder) => folder.length >= files.root.length,
  );
  return modulesImportedBy(files.read(file, read)).flatMap((parts) => {
    const modules = folders.flatMap((folder) => parts.map((_, last) => path.join(folder, ...parts.slice(0, last + 1))));
    const exact = modules.flatMap((module) => [`${module}.py`, path.join(module, '__init__.py')]);
    // A folder's bot may add any of its subfolders to the search path.
    const anywhere = files.withStem(parts[0]).filter((other) => extensionOf(other) === '.py');
    return [...exact.filter(files.has), ...anywhere].filter((other) => files.listed || !hidesStandardModule(other));
  });
}

/** One that was made on another machine has no working interpreter. */
function virtualEnvironmentIn(root: string): string | undefined {
  return pathsIn(root)
    .filter((folder) => isFile(path.join(folder, 'pyvenv.cfg')))
    .map((folder) => path.join(folder, ...(platform.isWindows ? ['Scripts', 'python.exe'] : ['bin', 'python'])))
    .find(platform.isExecutable);
}

/** The interpreter and the folders that it is installed under. pyenv and its kind hide them behind a script. */
export async function pythonInstallation(python: string): Promise<string[]> {
  return (await askTool(python, '-I', '-c', WHERE_INSTALLED))?.split('\n') ?? [python];
}

async function findPython({ source, runner, label }: BuildJob): Promise<string[]> {
  if (runner.sandboxed) return pythonInstallation(requireProgram(label, NAMES));
  return [(source.kind === 'folder' && virtualEnvironmentIn(source.root)) || requireProgram(label, NAMES)];
}

/** A script's own folder comes first in Python's search, so one beside `random.py` has to run from a copy. */
async function apartFromNeighbours(job: BuildJob): Promise<string> {
  const { source, entry, runner } = job;
  const seesNeighbours = source.kind === 'file' && !source.needsCopy && !runner.sandboxed;
  const isHiding = (name: string): boolean =>
    name !== path.basename(entry) && hidesStandardModule(path.join(source.root, name));
  if (!seesNeighbours || !namesIn(source.root).some(isHiding)) return entry;
  const inputs = [...source.files, ...source.data.filter((file) => file.startsWith(source.root))];
  const copy = await build(job, { tools: [], inputs, settings: 'copy' }, async ({ output }) => {
    copyFiles(inputs, source.root, output);
  });
  return path.join(copy, path.basename(entry));
}

export const python: Toolchain = {
  kind: 'script',
  recognises: (file: string): boolean => extensionOf(file) === '.py',
  isProgram: (file: string): boolean => path.basename(file) !== '__init__.py',
  read,
  partsOf: (entry: string, files: FileSet): string[] => files.reachable(entry, importsOf),
  findsOwnName: /(?:splitext\(.{0,40}|basename\(|Path\()(?:__file__|sys\.argv\[0\])\)*(?:\.stem|\[|\.split|\.replace)/,
  async build(job: BuildJob): Promise<Program> {
    const tools = await findPython(job);
    await checkSyntax(job, toolFromFile(tools[0]), ['-I', '-c', SYNTAX_CHECK], { tools });
    return { argv: [tools[0], '-u', await apartFromNeighbours(job)], tools };
  },
  emptyProgram: { name: 'empty.py', text: '' },
  // numpy would start a thread for each core, and pass the sandbox's limits.
  environment: ({ sandboxed }): Record<string, string> => ({
    PYTHONUNBUFFERED: '1',
    ...(sandboxed && { OPENBLAS_NUM_THREADS: '1' }),
  }),
  starter: { languages: ['python', 'py'], extension: 'py' },
  advice: {
    flush:
      'Read with input() or sys.stdin.readline(), since sys.stdin.read() waits for the end, and print with flush=True.',
  },
};
