import path from 'node:path';
import { isFile, readText } from '../../repository/files.js';
import { build, SOURCE_MEGABYTES } from './build.js';
import { C_MAIN, codeOf, extensionOf } from './code.js';
import { javaCommand, prepareJavaClass, prepareJavaSource } from './java.js';
import { type Site, toolAt } from './site.js';

type Preparer = (file: string, site: Site) => Promise<string[]>;

/** A script is only checked, so that a syntax error is told before the match, like any compile error. */
async function checked(file: string, { sandbox }: Site, check: string[], run: string[]): Promise<string[]> {
  const source = path.resolve(file);
  await build({ label: file, sources: [source], folder: process.cwd(), sandbox, command: () => [...check, source] });
  return [...run, source];
}

const PYTHON_SYNTAX_CHECK = `import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')`;

async function prepareJavaScript(file: string, site: Site): Promise<string[]> {
  const node = await toolAt(site, file, process.execPath);
  return checked(file, site, [node, '--check'], [node]);
}

async function preparePython(file: string, site: Site): Promise<string[]> {
  const python = await toolAt(site, file, 'python3', 'python');
  return checked(file, site, [python, '-I', '-c', PYTHON_SYNTAX_CHECK], [python, '-u']);
}

function withIncludes(file: string): string[] {
  const sources = new Set([file]);
  for (const source of sources) {
    for (const [, name] of readText(source, SOURCE_MEGABYTES).matchAll(/^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm)) {
      const included = path.resolve(path.dirname(source), name);
      if (isFile(included)) sources.add(included);
    }
  }
  return [...sources];
}

/** The bot's other C and C++ files: those that have no main, and that none includes. */
function unitsAmong(files: readonly string[]): string[] {
  const units = files.filter((file) => /^\.(c|cc|cpp)$/.test(extensionOf(file)));
  const text = units.map((unit) => readText(unit, SOURCE_MEGABYTES)).join('');
  return units.filter((unit) => !C_MAIN.test(codeOf(unit)) && !text.includes(`${path.basename(unit)}"`));
}

function native(compilers: string[], ...flags: string[]): Preparer {
  return async (file, site) => {
    const { files, sandbox } = site;
    const compiler = await toolAt(site, file, ...compilers);
    const source = path.resolve(file);
    const units = new Set([source, ...unitsAmong(files ?? [])]);
    const command = (output: string): string[] => [
      ...[compiler, '-O2', '-pipe', '-pthread', ...flags],
      ...['-o', path.join(output, 'bot'), ...units, '-lm'],
    ];
    const sources =
      files?.filter((other) => /^\.(c|cc|cpp|h|hh|hpp|inc)$/.test(extensionOf(other))) ?? withIncludes(source);
    const output = await build({ label: file, sources, folder: path.dirname(source), sandbox, command });
    sandbox?.show(output);
    return [path.join(output, 'bot')];
  };
}

const prepareCpp = native(['g++', 'c++', 'clang++'], '-std=gnu++17');

/** By file extension: what turns such a file into a command. */
export const LANGUAGES: Readonly<Record<string, Preparer>> = {
  '.js': prepareJavaScript,
  '.mjs': prepareJavaScript,
  '.cjs': prepareJavaScript,
  '.py': preparePython,
  '.java': prepareJavaSource,
  '.class': prepareJavaClass,
  '.jar': (file, site) => javaCommand(file, site, '-jar', path.resolve(file)),
  '.c': native(['gcc', 'cc', 'clang'], '-x', 'c'),
  '.cpp': prepareCpp,
  '.cc': prepareCpp,
};

export function languageOf(file: string): Preparer | undefined {
  return LANGUAGES[extensionOf(file)];
}
