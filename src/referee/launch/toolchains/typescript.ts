import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { isFile } from '../../../repository/files.js';
import { packagePath } from '../../../repository/places.js';
import { platform } from '../../platform/index.js';
import type { Program } from '../../runner/program.js';
import { argumentFor, build } from '../build.js';
import type { BuildJob, Toolchain } from '../toolchain.js';
import { MissingToolError, type Tool, toolFromFile } from '../tools.js';
import { FINDS_OWN_NAME, NODE_FLUSH } from './javascript.js';
import { missingPackages, modulesOf, packageFoldersAbove, packagesImportedBy, readScript } from './node-packages.js';

// The bundle is in the cache, and is given the source's path first, so that the bot finds the files beside its source.
const AS_IF_THE_SOURCE = `process.argv.splice(1, 1);
globalThis.__filename = process.argv[1];
globalThis.__dirname = process.getBuiltinModule('path').dirname(process.argv[1]);
globalThis.require = process.getBuiltinModule('module').createRequire(process.argv[1]);
globalThis.__sourceUrl = process.getBuiltinModule('url').pathToFileURL(process.argv[1]).href;`.replaceAll('\n', ' ');
const SOURCE_PLACES = {
  'import.meta.url': '__sourceUrl',
  'import.meta.filename': '__filename',
  'import.meta.dirname': '__dirname',
  __filename: '__filename',
  __dirname: '__dirname',
};
const OPTIONS = [
  ...['--bundle', '--platform=node', '--target=node20', '--sourcemap', '--log-level=error', '--color=false'],
  ...Object.entries(SOURCE_PLACES).map(([name, value]) => `--define:${name}=globalThis.${value}`),
  `--banner:js=${AS_IF_THE_SOURCE}`,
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
    ({ output, work, run }) =>
      run([esbuild.path, entryArgument(job, work), ...options, `--outfile=${path.join(output, name)}`], step),
  );
  const argv = [process.execPath, '--enable-source-maps', path.join(built, name), entry];
  return { argv, tools: [process.execPath], readable: [built] };
}

export const typescript: Toolchain = {
  kind: 'script',
  recognises: (file: string): boolean => /\.[cm]?ts$/i.test(file),
  isProgram: (file: string): boolean => !/\.d\.[cm]?ts$/i.test(file),
  read: readScript,
  partsOf: modulesOf,
  findsOwnName: FINDS_OWN_NAME,
  build: bundle,
  emptyProgram: { name: 'empty.ts', text: '' },
  starter: { languages: ['typescript', 'ts'], extension: 'ts' },
  advice: { flush: NODE_FLUSH, crash: 'Types are not checked here; tsc --noEmit may show the mistake.' },
};
