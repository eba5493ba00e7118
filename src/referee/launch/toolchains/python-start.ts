import path from 'node:path';
import { parse } from 'smol-toml';
import { looseObject, optional, record, string } from 'valibot';
import { InputError } from '../../../engine/errors.js';
import { isFile, isWithin } from '../../../repository/files.js';
import { markersAbove, readProjectFile } from '../builds/project-file.js';
import type { BuildJob, Project } from '../builds/toolchain.js';
import { type Code, captures, readCode } from '../sources/code.js';
import { stemOf } from '../sources/files.js';

// How a Python program is started: as a script, as `python -m` starts a package's module, or as a project's command.

const PROJECT_FILE = 'pyproject.toml';
// The package is registered by hand, since a copy of the bot's folder has another name.
const START_IN_PACKAGE = `import sys
del sys.path[0]
import importlib, importlib.machinery, importlib.util, os, runpy
_, entry, depth, function, *names = sys.argv[:sys.argv.index('--')]
sys.argv = [os.path.abspath(entry)] + sys.argv[sys.argv.index('--') + 1:]
parts = os.path.splitext(sys.argv[0])[0].split(os.sep)
split = len(parts) - int(depth)
top = os.sep.join(parts[:split])
name = next(name for name in names + ['_bot'] if importlib.util.find_spec(name) is None)
sys.path += [os.path.dirname(sys.argv[0])] + [os.path.dirname(top)] * (os.path.basename(top) == name)
start = os.path.join(top, '__init__.py')
spec = importlib.util.spec_from_file_location(name, start) if os.path.isfile(start) else importlib.machinery.ModuleSpec(name, None)
spec.submodule_search_locations = [top]
sys.modules[name] = package = importlib.util.module_from_spec(spec)
if os.path.isfile(start): spec.loader.exec_module(package)
module = '.'.join(part for part in [name] + parts[split:] if part != '__init__')
if function != '-': sys.exit(getattr(importlib.import_module(module), function)())
runpy.run_module(module, run_name='__main__', alter_sys=True)`;

export function readPython(file: string): Code {
  return readCode(file, 'script');
}

/** Arguments that run `code`. On one line, since Windows starts an app alias through its shell. */
export function runningCode(code: string): string[] {
  return ['-c', `exec(${JSON.stringify(code)})`];
}

/** Each as the parts of its dotted name; a relative one starts with an empty part. `from a import b` may mean a.b. */
export function modulesImportedBy({ bare, text }: Code): string[][] {
  const namesOf = (list: string): string[] => list.split(',').map((item) => item.trim().split(/\s/)[0]);
  const plain = captures(bare, /(?:^|[;:])[ \t]*import[ \t]+(.{1,500})/gm).flatMap(namesOf);
  const members = [
    ...bare.matchAll(/(?:^|[;:])[ \t]*from[ \t]+([\p{L}\d_.]+)[ \t]+import\s*(\([^)]{0,2000}|.{1,500})/gmu),
  ];
  const named = captures(text, /(?:import_module|__import__)\(\s*['"]([\w.]+)/g);
  const partsOf = (from: string): string[] => from.replace(/\.$/, '').split('.');
  return [
    ...[...plain, ...named].map((name) => name.split('.')),
    ...members.flatMap(([, from, list]) => namesOf(list.replace('(', '')).map((name) => [...partsOf(from), name])),
  ];
}

/** The folder of `file`, and those above it up to `root`. */
export function foldersUpTo(root: string, file: string): string[] {
  const folder = path.dirname(file);
  return folder === root || !isWithin(folder, root) ? [folder] : [folder, ...foldersUpTo(root, folder)];
}

export function isPackage(folder: string): boolean {
  return ['__init__.py', '__main__.py'].some((name) => isFile(path.join(folder, name)));
}

/** The commands that a project declares: the function of each, by its file. */
function commandsOf(marker: string, files: readonly string[]): Map<string, string> {
  const scripts = optional(looseObject({ scripts: optional(record(string(), string())) }));
  const schema = looseObject({ project: scripts, tool: optional(looseObject({ poetry: scripts })) });
  const commands = new Map<string, string>();
  try {
    const { project, tool } = readProjectFile(marker, schema, parse);
    for (const target of Object.values({ ...project?.scripts, ...tool?.poetry?.scripts })) {
      const [module, name = '-'] = target.split(':').map((part) => part.trim());
      const stems = ['.', 'src'].map((folder) => path.join(path.dirname(marker), folder, ...module.split('.')));
      const file = stems
        .flatMap((stem) => [`${stem}.py`, path.join(stem, '__init__.py')])
        .find((one) => files.includes(one));
      if (file) commands.set(file, name);
    }
  } catch (error) {
    // Python itself does not need the file.
    if (!(error instanceof InputError)) throw error;
  }
  return commands;
}

export const pythonProject: Project = {
  markers: [PROJECT_FILE],
  allowsOthers: true,
  programsOf: (marker: string, files: readonly string[]): string[] => [...commandsOf(marker, files).keys()],
};

/** What follows `python`, with `script` for the entry. */
export function startArguments({ source, entry, parts }: BuildJob, script: string): string[] {
  const folders = foldersUpTo(source.root, entry);
  const holds = (folder: string, name: string): boolean =>
    isFile(path.join(folder, `${name}.py`)) || parts.some((part) => isWithin(part, path.join(folder, name)));
  const imports = parts.filter((part) => part.endsWith('.py')).map((part) => modulesImportedBy(readPython(part)));
  const notBeside = imports
    .flat()
    .filter(([first]) => /^[\p{L}_][\p{L}\d_]*$/u.test(first) && !holds(folders[0], first));
  // The bot's own folder may have been renamed, so the name that its code uses for it has to be worked out.
  const namesOf = (folder: string): string[] =>
    notBeside
      .filter(([first, second]) =>
        folder === source.root && isPackage(folder) && second
          ? holds(folder, second) || first === path.basename(folder)
          : first === path.basename(folder),
      )
      .map(([first]) => first);
  const dots = Math.max(0, ...imports[0].map((name) => name.findIndex(Boolean)));
  const named = 1 + folders.findLastIndex((folder) => namesOf(folder).length > 0);
  const [marker] = markersAbove(entry, [PROJECT_FILE], source.files);
  const called = marker && commandsOf(marker, source.files).get(entry);
  if ((dots === 0 && named === 0 && !called) || stemOf(entry).includes('.')) return [script];
  let depth = Math.min(folders.length, Math.max(1, dots, named));
  while (depth < folders.length && isFile(path.join(folders[depth], '__init__.py')) && named === 0) depth++;
  const top = folders[depth - 1];
  const names = new Set([...namesOf(top), ...(top === source.root ? [] : [path.basename(top).replaceAll('.', '_')])]);
  return [...runningCode(START_IN_PACKAGE), script, `${depth}`, called || '-', ...names, '--'];
}
