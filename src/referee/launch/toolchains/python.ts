import fs from 'node:fs';
import path from 'node:path';
import { isFile, isFolder, isWithin, namesIn, pathsIn } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import { hasOwnHome } from '../../runner/plain.js';
import type { Program } from '../../runner/program.js';
import { build, checkSyntax } from '../builds/build.js';
import type { BuildJob, Toolchain } from '../builds/toolchain.js';
import { askTool, type Installation, requireProgram, toolFromFile } from '../builds/tools.js';
import type { FileSet } from '../sources/code.js';
import { copyFiles, extensionOf, stemOf } from '../sources/files.js';
import {
  foldersUpTo,
  isPackage,
  modulesImportedBy,
  pythonProject,
  readPython,
  runningCode,
  startArguments,
} from './python-start.js';

const SYNTAX_CHECK = `import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')`;
const WHERE_INSTALLED = `import json, site, sys
print(json.dumps([site.getuserbase(), site.getusersitepackages(), sys.executable, sys.prefix, sys.base_prefix]))`;
/** Python would import a bot of such a name in place of its own module. */
const STANDARD_MODULE =
  /^(abc|array|bisect|code|collections|copy|dataclasses|datetime|enum|functools|heapq|inspect|json|keyword|logging|math|numbers|operator|pathlib|queue|random|re|select|signal|statistics|string|struct|threading|token|traceback|types|typing|warnings)$/;

function hidesStandardModule(file: string): boolean {
  return (
    extensionOf(file) === '.py' &&
    STANDARD_MODULE.test(stemOf(file)) &&
    isFile(file) &&
    /\b(stdin|input\()/.test(readPython(file).bare)
  );
}

function importsOf(file: string, files: FileSet): string[] {
  const folders = [...new Set([...foldersUpTo(files.root, file), files.root])];
  return modulesImportedBy(files.read(file, readPython)).flatMap((parts) => {
    const within = (folder: string, names: string[]): string[] =>
      names.map((_, last) => path.join(folder, ...names.slice(0, last + 1)));
    // The bot's folder may be the package that the name starts with.
    const inRoot = isPackage(files.root) ? within(files.root, ['', ...parts.slice(1)]) : [];
    const modules = [...folders.flatMap((folder) => within(folder, parts)), ...inRoot];
    const exact = modules.flatMap((module) => [`${module}.py`, path.join(module, '__init__.py')]);
    // A folder's bot may add any of its subfolders to the search path.
    const anywhere = files.withStem(parts[0]).filter((other) => extensionOf(other) === '.py');
    return [...exact.filter(files.has), ...anywhere].filter((other) => files.listed || !hidesStandardModule(other));
  });
}

/** One that was made on another machine has no working interpreter. */
function virtualEnvironmentIn(folders: readonly string[]): string | undefined {
  return folders
    .filter((folder) => isFile(path.join(folder, 'pyvenv.cfg')))
    .map((folder) => path.join(folder, ...(platform.isWindows ? ['Scripts', 'python.exe'] : ['bin', 'python'])))
    .find(platform.isExecutable);
}

/** pyenv and its kind hide the interpreter behind a script, and `pip install --user` puts packages in the home folder. */
export async function pythonInstallation(python: string): Promise<Installation> {
  const answer = await askTool(python, '-I', ...runningCode(WHERE_INSTALLED));
  if (!answer?.startsWith('[')) return { tools: [python] };
  const [userBase, userPackages, ...tools]: string[] = JSON.parse(answer);
  return isFolder(userPackages) ? { tools, readable: [userPackages], env: { PYTHONUSERBASE: userBase } } : { tools };
}

/** The interpreter that runs the bot, and the installed tools that it needs. */
async function findPython({ source, runner, label }: BuildJob): Promise<{ python: string; tools: readonly string[] }> {
  const folders = source.kind !== 'folder' ? [] : hasOwnHome(runner) ? source.installed : pathsIn(source.root);
  const own = virtualEnvironmentIn(folders);
  if (own && !runner.sandboxed) return { python: own, tools: [] };
  const installed = requireProgram(label, ['python3', 'python']);
  const { tools } = hasOwnHome(runner) ? await pythonInstallation(installed) : { tools: [installed] };
  // The sandbox shows no interpreter that only the bot's own link names.
  const isShown = own && [fs.realpathSync(tools[0]), '/usr/bin'].some((place) => isWithin(fs.realpathSync(own), place));
  return { python: isShown ? own : tools[0], tools };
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
  endings: { programs: ['.py'], sources: ['.py'], modules: ['.py'] },
  isProgram: (file: string): boolean => path.basename(file) !== '__init__.py',
  read: readPython,
  project: pythonProject,
  partsOf: (entry: string, files: FileSet): string[] => files.reachable(entry, importsOf),
  findsOwnName: /(?:splitext\(.{0,40}|basename\(|Path\()(?:__file__|sys\.argv\[0\])\)*(?:\.stem|\[|\.split|\.replace)/,
  async build(job: BuildJob): Promise<Program> {
    const { python, tools } = await findPython(job);
    await checkSyntax(job, toolFromFile(tools[0] ?? python), ['-I', ...runningCode(SYNTAX_CHECK)], { tools });
    return { argv: [python, '-u', ...startArguments(job, await apartFromNeighbours(job))], tools };
  },
  emptyProgram: { name: 'empty.py', text: '' },
  // numpy would start a thread for each core, and pass the sandbox's limits.
  environment: ({ sandboxed }): Record<string, string> => ({
    PYTHONUNBUFFERED: '1',
    // On Windows, pipes and files would otherwise be in the ANSI code page.
    PYTHONUTF8: '1',
    ...(sandboxed && { OPENBLAS_NUM_THREADS: '1' }),
  }),
  starter: { languages: ['python', 'py'], extension: 'py' },
  advice: {
    flush:
      'Read with input() or sys.stdin.readline(), since sys.stdin.read() waits for the end, and print with flush=True.',
  },
};
