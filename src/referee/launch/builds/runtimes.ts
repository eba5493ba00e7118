import fs from 'node:fs';
import path from 'node:path';
import { isWithin } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import { hasOwnHome } from '../../runner/plain.js';
import type { Program, Runner } from '../../runner/program.js';
import { findRustTool } from '../toolchains/cargo.js';
import { behindStandIn, javaOptions } from '../toolchains/java-runtime.js';
import { pythonInstallation } from '../toolchains/python.js';
import type { Installation } from './tools.js';

// The installed programs that a bot, a script or a build may start, whatever its own language is.

interface Runtime {
  /** Matches the program's name. */
  readonly name: RegExp;
  /** With these it starts, does nothing and succeeds. */
  emptyArguments?(runner: Runner): string[];
  /** What lies behind a version manager's stand-in, which does not work with another home folder. */
  locate?(program: string): Promise<Installation>;
}

/** It keeps its parts beside the program, and may share that folder with the user's own keys. */
async function dotnetInstallation(program: string): Promise<Installation> {
  const parts = ['host', 'shared', 'sdk', 'sdk-manifests', 'packs'];
  return { tools: [program], readable: parts.map((part) => path.join(fs.realpathSync(program), '..', part)) };
}

const RUNTIMES: readonly Runtime[] = [
  { name: /^(py|(python|pypy)[\d.]*)$/, emptyArguments: () => ['-I', '-c', 'pass'], locate: pythonInstallation },
  {
    name: /^java$/,
    emptyArguments: (runner: Runner): string[] => [...javaOptions(runner), '-version'],
    locate: async (program: string): Promise<Installation> => ({ tools: [await behindStandIn(program)] }),
  },
  { name: /^(node|ruby|perl)$/, emptyArguments: () => ['-e', '0'] },
  { name: /^(php|lua[\d.]*)$/, emptyArguments: () => ['-v'] },
  { name: /^dotnet$/, emptyArguments: () => ['--list-runtimes'], locate: dotnetInstallation },
  {
    name: /^(cargo|rustc)$/,
    locate: async (program: string): Promise<Installation> => ({
      tools: [(await findRustTool(program, path.parse(program).name)).path],
    }),
  },
  { name: /^(javac|kotlinc?)$/, emptyArguments: () => ['-version'] },
  { name: /^(mono|mcs|deno|bun|c?make|cc|gcc|clang|(c|g|clang)\+\+)$/, emptyArguments: () => ['--version'] },
  { name: /^(jar|scalac?|npm|go)$/ },
];

function runtimeOf(program: string): Runtime | undefined {
  return RUNTIMES.find(({ name }) => name.test(path.basename(program).replace(/\.exe$/i, '')));
}

/** Only well-known programs, so that a script cannot have any of the user's own shown to it. */
export function runtimesNamedIn(text: string): string[] {
  const words = [...new Set(text.match(/(?<![\w./-])[a-z][\w.+]*/g))];
  return words.filter(runtimeOf).flatMap((word) => platform.findProgram(word) ?? []);
}

/** All that `tools` need under this runner, and for each interpreter an empty program that shows whether it works. */
export async function installationOf(
  tools: readonly string[],
  runner: Runner,
): Promise<Required<Pick<Program, 'tools' | 'readable' | 'env' | 'emptyRuns'>>> {
  const needs = { tools: [] as string[], readable: [] as string[], env: {} as Record<string, string> };
  const emptyCommands: string[][] = [];
  for (const tool of new Set(tools)) {
    const runtime = runtimeOf(tool);
    const located = hasOwnHome(runner) && platform.isExecutable(tool) ? await runtime?.locate?.(tool) : undefined;
    const found: Installation = located ?? { tools: [tool] };
    needs.tools.push(...found.tools);
    needs.readable.push(...(found.readable ?? []));
    Object.assign(needs.env, found.env);
    if (runtime?.emptyArguments && platform.isExecutable(found.tools[0]))
      emptyCommands.push([found.tools[0], ...runtime.emptyArguments(runner)]);
  }
  // Some of conda's programs are scripts that find the rest by this.
  const { CONDA_PREFIX } = process.env;
  if (CONDA_PREFIX && tools.some((tool) => isWithin(tool, CONDA_PREFIX))) needs.env.CONDA_PREFIX = CONDA_PREFIX;
  // One tool may need another, as Kotlin needs Java.
  return { ...needs, emptyRuns: emptyCommands.map((argv) => ({ ...needs, argv })) };
}
