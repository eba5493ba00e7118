import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import type { Program } from '../../runner/program.js';
import { argumentFor, BuildError, checkSyntax, startsInRoot } from '../builds/build.js';
import type { BuildJob, Toolchain } from '../builds/toolchain.js';
import { toolFromFile } from '../builds/tools.js';
import { stemOf } from '../sources/files.js';
import {
  missingPackages,
  modulesOf,
  packageEnvironment,
  readPackageJson,
  readScript,
  SCRIPT_FILE,
} from './node-packages.js';

const ENDINGS = ['.js', '.mjs', '.cjs'];
/** Start scripts that only run one file, perhaps after compiling it. Those need neither npm nor an install. */
const STARTS_ONE_FILE =
  /^(?:(?:npx )?tsc[^&|;]*&& *|npm run build *&& *)?(?:npx )?(?:node|tsx|ts-node(?:-esm)?)(?: --(?:import|loader)[ =](?:tsx|ts-node\S*)| --(?:enable-source-maps|no-warnings|esm|experimental-strip-types))* ([^\s&|;-]\S*)$/;

/** The file that `named` is, or is compiled from. */
function sourceOf(named: string, folder: string, files: readonly string[]): string | undefined {
  const target = path.resolve(folder, named);
  const sources = files.filter((file) => /(?<!\.d)\.[cm]?ts$/.test(file) && stemOf(file) === stemOf(target));
  const tail = path
    .relative(folder, target)
    .replace(/^[^\\/]+[\\/]/, '')
    .replace(/js$/, 'ts');
  const scripts = [target, `${target}.js`, path.join(target, 'index.js')];
  return (
    sources.find((file) => file.endsWith(path.sep + tail)) ??
    sources[0] ??
    scripts.find((file) => SCRIPT_FILE.test(file) && files.includes(file))
  );
}

/** A start script that does more is run as it stands, which the package.json itself then stands for. */
function programsOf(marker: string, files: readonly string[]): string[] {
  try {
    const { main, bin = {}, scripts = {} } = readPackageJson(marker);
    const [, started] = STARTS_ONE_FILE.exec(scripts.start?.trim() ?? '') ?? [];
    if (scripts.start && !started) return [marker];
    const usual = [main ?? [], typeof bin === 'string' ? bin : Object.values(bin)].flat();
    const found = (started && started !== '.' ? [started] : usual).flatMap(
      (named) => sourceOf(named, path.dirname(marker), files) ?? [],
    );
    return found.length === 0 && scripts.start && scripts.build ? [marker] : [...new Set(found)];
  } catch (error) {
    // Node itself tells of a damaged package.json, if the bot turns out to need it.
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** Node follows links to find a module but not in `process.argv`, and the usual main guard compares the two. */
export function pathToStart(job: BuildJob): string {
  if (startsInRoot(job)) return argumentFor(job, job.entry);
  return job.runner.sandboxed ? job.entry : fs.realpathSync(job.entry);
}

export const FINDS_OWN_NAME: RegExp = /\b(?:basename|parse)\(.{0,30}(?:import\.meta|__filename|argv\[1\])/;
export const NODE_FLUSH: string =
  "Read line by line, with node:readline or the library's runBot; readFileSync(0) waits for the end of the input.";

export const javascript: Toolchain = {
  kind: 'script',
  endings: { programs: ENDINGS, built: ENDINGS, modules: ENDINGS },
  isProgram: (): boolean => true,
  read: readScript,
  partsOf: modulesOf,
  project: { markers: ['package.json'], allowsOthers: true, programsOf },
  findsOwnName: FINDS_OWN_NAME,
  async build(job: BuildJob): Promise<Program> {
    await checkSyntax(job, toolFromFile(process.execPath), ['--check']).catch((error) => {
      // Node follows a syntax error with its own stack, which is not about the bot.
      throw error instanceof BuildError
        ? new BuildError(job.label, error.output.replace(/\n+ +at .*node:[\s\S]*/, ''))
        : error;
    });
    const packages = await missingPackages(job, job.parts);
    const program = { argv: [process.execPath, pathToStart(job)], tools: [process.execPath] };
    return packages ? { ...program, env: packageEnvironment(packages, job.runner), readable: [packages] } : program;
  },
  emptyProgram: { name: 'empty.mjs', text: '' },
  // .mjs, because what .js means depends on any package.json above the user's folder.
  starter: { languages: ['javascript', 'js', 'node'], extension: 'mjs' },
  advice: { flush: NODE_FLUSH },
};
