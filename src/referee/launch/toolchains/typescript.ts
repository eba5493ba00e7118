import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { isFile, isWithin } from '../../../repository/files.js';
import { packagePath } from '../../../repository/places.js';
import { platform } from '../../platform/index.js';
import type { Program } from '../../runner/program.js';
import { argumentFor, build } from '../builds/build.js';
import type { BuildJob, Toolchain } from '../builds/toolchain.js';
import { MissingToolError, type Tool, toolFromFile } from '../builds/tools.js';
import { FINDS_OWN_NAME, NODE_FLUSH, pathToStart } from './javascript.js';
import { missingPackages, modulesOf, packageFoldersAbove, packagesImportedBy, readScript } from './node-packages.js';
import { fillInPlaces, KEEP_LINE_FREE, MARK_PLACES } from './typescript-places.js';

const ENDINGS = ['.ts', '.mts', '.cts'];
const OPTIONS = [
  ...[
    '--bundle',
    '--platform=node',
    '--target=node20',
    '--keep-names',
    '--sourcemap',
    '--log-level=error',
    '--color=false',
  ],
  ...MARK_PLACES,
  KEEP_LINE_FREE,
];

/** esbuild's own program, rather than its library, so that it can run in the sandbox. */
function findEsbuild(neededBy: string): Tool {
  const program = `@esbuild/${process.platform}-${process.arch}/${platform.isWindows ? 'esbuild.exe' : 'bin/esbuild'}`;
  try {
    return toolFromFile(createRequire(createRequire(packagePath('package.json')).resolve('esbuild')).resolve(program));
  } catch {
    throw new MissingToolError(neededBy, 'esbuild, a package that comes with blastdeck');
  }
}

/** An install changes the folder, or its package's own file. */
function versionsOf(packages: readonly string[], folders: readonly string[]): string[] {
  const markers = folders.flatMap((folder) => [
    path.join(folder, '.package-lock.json'),
    ...packages.map((name) => path.join(folder, name, 'package.json')),
  ]);
  return markers.filter(isFile).map((file) => toolFromFile(file).version);
}

/** esbuild gives = and * a meaning in an entry's name, but not in an import. */
function entryArgument(job: BuildJob, work: string): string {
  if (!/[=*]/.test(argumentFor(job, job.entry))) return argumentFor(job, job.entry);
  fs.writeFileSync(path.join(work, 'entry.js'), `import ${JSON.stringify(job.entry)};`);
  return path.join(work, 'entry.js');
}

/** The bot may start in a copy of its folder, so its own modules are found from the entry. */
function placeFromEntry({ source, entry }: BuildJob, module: string): string {
  const root = [source.root, fs.realpathSync(source.root)].find((folder) => isWithin(module, folder));
  return root ? path.relative(path.join(root, path.relative(source.root, path.dirname(entry))), module) : module;
}

async function bundle(job: BuildJob): Promise<Program> {
  const { source, entry, parts } = job;
  const esbuild = findEsbuild(job.label);
  const missing = await missingPackages(job, parts);
  const installed = versionsOf(packagesImportedBy(parts), packageFoldersAbove(path.dirname(entry)));
  const format = /\brequire\.main\b/.test(readScript(entry).bare) ? 'cjs' : 'esm';
  const name = format === 'cjs' ? 'bot.cjs' : 'bot.mjs';
  const options = [...OPTIONS, `--format=${format}`];
  const inputs = source.files.filter((file) => parts.includes(file) || /\.([cm]?[jt]sx?|json)$/.test(file));
  const step = missing ? { env: { NODE_PATH: path.join(missing, 'node_modules') }, readable: [missing] } : {};
  const built = await build(
    job,
    { tools: [esbuild], inputs, settings: [argumentFor(job, entry), options, missing, installed] },
    async ({ output, work, run }) => {
      await run([esbuild.path, entryArgument(job, work), ...options, `--outfile=${path.join(output, name)}`], step);
      fillInPlaces(path.join(output, name), entry, (module) => placeFromEntry(job, module));
    },
  );
  const argv = [process.execPath, '--enable-source-maps', path.join(built, name), pathToStart(job)];
  return { argv, tools: [process.execPath], readable: [built] };
}

export const typescript: Toolchain = {
  kind: 'script',
  endings: { programs: ENDINGS, sources: ENDINGS, built: ['.d.ts', '.d.mts', '.d.cts'], modules: ENDINGS },
  isProgram: (file: string): boolean => !/\.d\.[cm]?ts$/i.test(file),
  read: readScript,
  partsOf: modulesOf,
  findsOwnName: FINDS_OWN_NAME,
  build: bundle,
  emptyProgram: { name: 'empty.ts', text: '' },
  starter: { languages: ['typescript', 'ts'], extension: 'ts' },
  advice: { flush: NODE_FLUSH, crash: 'Types are not checked here; tsc --noEmit may show the mistake.' },
};
