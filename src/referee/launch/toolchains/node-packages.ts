import fs from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { looseObject, optional, record, string, union } from 'valibot';
import { InputError } from '../../../engine/errors.js';
import { exists, isFile, isFolder, readText } from '../../../repository/files.js';
import { packagePath } from '../../../repository/places.js';
import { machineError } from '../../runner/machine.js';
import { hasOwnHome } from '../../runner/plain.js';
import type { Runner } from '../../runner/program.js';
import { build } from '../builds/build.js';
import { cachedFolder } from '../builds/cache.js';
import { markersAbove, readProjectFile } from '../builds/project-file.js';
import type { BuildJob } from '../builds/toolchain.js';
import { findTool } from '../builds/tools.js';
import { type Code, captures, type FileSet, readCode, SOURCE_MEGABYTES, wordsIn } from '../sources/code.js';
import { copyFiles, hashOf } from '../sources/files.js';

// What JavaScript and TypeScript share: imports, package.json, and packages that the bot's folder does not hold.

export const LIBRARY = 'blastdeck';
export const SCRIPT_FILE: RegExp = /\.[cm]?[jt]s$/i;
const ENDINGS = ['', '.ts', '.js', '.mjs', '.cjs', '.json', '/index.ts', '/index.js'];

// Node 26 warns of `register` in the bot's log, and Node 20 has nothing else. Only `register` takes promises.
const RESOLVE_HOOK = `export function resolve(specifier, context, next) {
  const attempt = (step, recover) => {
    try {
      const result = step();
      return result.catch?.(recover) ?? result;
    } catch (error) {
      return recover(error);
    }
  };
  return attempt(() => next(specifier, context), (error) => {
    const fail = () => { throw error; };
    if (error.code !== 'ERR_MODULE_NOT_FOUND' || specifier.startsWith('.')) fail();
    return attempt(() => next(specifier, { ...context, parentURL: import.meta.url }), fail);
  });
}`;
const REGISTER_HOOK = `import module from 'node:module';
import { resolve } from './resolve.mjs';
if (module.registerHooks) module.registerHooks({ resolve });
else module.register('./resolve.mjs', import.meta.url);`;

export interface PackageJson {
  readonly main?: string;
  readonly bin?: string | Record<string, string>;
  readonly scripts?: Record<string, string>;
  readonly dependencies?: Record<string, string>;
}

export function readPackageJson(file: string): PackageJson {
  const texts = record(string(), string());
  const fields = { main: optional(string()), bin: optional(union([string(), texts])) };
  return readProjectFile(file, looseObject({ ...fields, scripts: optional(texts), dependencies: optional(texts) }));
}

export function readScript(file: string): Code {
  return readCode(file, 'javascript');
}

/** What a file imports, as it spells it. One with a syntax error imports nothing; its build tells of the error. */
function specifiersIn(file: string): string[] {
  const contents = readText(file, SOURCE_MEGABYTES);
  // esbuild takes a moment to start.
  if (!/\b(import|require|from)\b/.test(contents)) return [];
  const esbuild: typeof import('esbuild') = createRequire(packagePath('package.json'))('esbuild');
  try {
    const { metafile } = esbuild.buildSync({
      stdin: { contents, loader: /ts$/i.test(file) ? 'ts' : 'js' },
      tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true, experimentalDecorators: true } },
      bundle: true,
      external: ['*'],
      format: 'esm',
      platform: 'node',
      metafile: true,
      write: false,
      logLevel: 'silent',
    });
    return metafile.inputs['<stdin>'].imports.map((imported) => imported.path).filter((name) => name !== '<runtime>');
  } catch (error) {
    if (error instanceof Error && 'errors' in error) return [];
    throw machineError('esbuild, which comes with blastdeck, does not work', error);
  }
}

function importsOf(file: string, files: FileSet): string[] {
  if (!SCRIPT_FILE.test(file)) return [];
  const code = files.read(file, readScript);
  const relative = specifiersIn(file).flatMap((specifier) => {
    const target = path.resolve(path.dirname(file), specifier);
    // TypeScript names a module by the file that it will become.
    const places = [target.replace(/js$/, 'ts'), ...ENDINGS.map((ending) => path.normalize(target + ending))];
    return specifier.startsWith('.') ? (places.find(files.has) ?? []) : [];
  });
  const computed = [...wordsIn(captures(code.text, /\b(?:require|import)\(\s*([^'"`\s].{0,200})/g).join())];
  return [...relative, ...computed.flatMap((word) => files.withStem(word)).filter((other) => SCRIPT_FILE.test(other))];
}

export function modulesOf(entry: string, files: FileSet): string[] {
  return files.reachable(entry, importsOf);
}

/** The packages that some of `files` import. */
export function packagesImportedBy(files: readonly string[]): string[] {
  const specifiers = files.filter((file) => SCRIPT_FILE.test(file)).flatMap(specifiersIn);
  const names = specifiers
    .filter((name) => !isBuiltin(name))
    .flatMap((name) => /^(?:@[^/]+\/)?[\w-][^/]*/.exec(name) ?? []);
  return [...new Set(names)];
}

/** Every node_modules that Node would search from `folder`. */
export function packageFoldersAbove(folder: string): string[] {
  const above = path.dirname(folder) === folder ? [] : packageFoldersAbove(path.dirname(folder));
  return [path.join(folder, 'node_modules'), ...above].filter(isFolder);
}

/** A linked package lies elsewhere, where the sandbox does not follow. */
function isInstalled(name: string, { source, entry, runner }: BuildJob): boolean {
  const folders = packageFoldersAbove(path.dirname(entry));
  const reached =
    runner.sandboxed || source.needsCopy ? folders.filter((one) => source.installed.includes(one)) : folders;
  return reached.some((folder) => {
    const place = path.join(folder, name);
    return exists(place) && (!runner.sandboxed || fs.realpathSync(place).startsWith(fs.realpathSync(folder)));
  });
}

function libraryFile(): string {
  return packagePath('dist', 'src', 'index.js');
}

function libraryKey(): string {
  return hashOf([libraryFile()], () => RESOLVE_HOOK + REGISTER_HOOK);
}

function writeLibraryAndHook(folder: string): void {
  const library = path.join(folder, 'node_modules', LIBRARY);
  fs.mkdirSync(library, { recursive: true });
  fs.copyFileSync(libraryFile(), path.join(library, 'index.js'));
  fs.writeFileSync(path.join(library, 'package.json'), JSON.stringify({ type: 'module', exports: './index.js' }));
  fs.writeFileSync(path.join(folder, 'resolve.mjs'), RESOLVE_HOOK);
  fs.writeFileSync(path.join(folder, 'register.mjs'), REGISTER_HOOK);
}

async function install(job: BuildJob, manifest: string): Promise<string> {
  const { [LIBRARY]: _, ...dependencies } = readPackageJson(manifest).dependencies ?? {};
  if (job.runner.sandboxed) {
    const names = Object.keys(dependencies).join(', ');
    throw new InputError(
      `${job.label}: needs packages (${names}), and the sandbox has no network; run npm install in its folder`,
    );
  }
  const npm = await findTool(job.label, ['npm']);
  const locks = [path.join(path.dirname(manifest), 'package-lock.json')].filter(isFile);
  const recipe = { tools: [npm], inputs: locks, settings: [dependencies, libraryKey()] };
  return build(job, recipe, async ({ output, fetch }) => {
    copyFiles(locks, path.dirname(manifest), output);
    fs.writeFileSync(path.join(output, 'package.json'), JSON.stringify({ dependencies }));
    await fetch([npm.path, 'install', '--no-audit', '--no-fund'], { cwd: output });
    writeLibraryAndHook(output);
  });
}

/** A folder in the cache whose node_modules holds what `files` import and the bot lacks; undefined if it lacks nothing. */
export async function missingPackages(job: BuildJob, files: readonly string[]): Promise<string | undefined> {
  const imported = packagesImportedBy(files);
  const missing = imported.filter((name) => !isInstalled(name, job));
  const manifest = markersAbove(job.entry, ['package.json'], job.source.files).at(0);
  const isDeclared = (name: string): boolean =>
    name !== LIBRARY && manifest !== undefined && Object.hasOwn(readPackageJson(manifest).dependencies ?? {}, name);
  if (manifest && missing.some(isDeclared)) return install(job, manifest);
  if (!missing.includes(LIBRARY)) return undefined;
  return cachedFolder(libraryKey(), async (draft) => writeLibraryAndHook(draft));
}

/** Makes Node look in a folder from `missingPackages` for whatever it finds nowhere else. */
export function packageEnvironment(folder: string, runner: Runner): Record<string, string> {
  const { NODE_OPTIONS = '', NODE_PATH }: NodeJS.ProcessEnv = hasOwnHome(runner) ? {} : process.env;
  return {
    NODE_OPTIONS: `${NODE_OPTIONS} --import=${pathToFileURL(path.join(folder, 'register.mjs'))}`.trim(),
    NODE_PATH: [path.join(folder, 'node_modules'), ...(NODE_PATH ? [NODE_PATH] : [])].join(path.delimiter),
  };
}
