import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parse } from 'smol-toml';
import { array, type InferOutput, looseObject, optional, record, string, union } from 'valibot';
import { exists, isFolder, isWithin, readText } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import { hasOwnHome } from '../../runner/plain.js';
import type { Runner } from '../../runner/program.js';
import { type BuildStep, build, PROJECT_SECONDS, requireStartable } from '../builds/build.js';
import { cachedFolder, keyOf } from '../builds/cache.js';
import { executableIn } from '../builds/native.js';
import { markersAbove, readProjectFile } from '../builds/project-file.js';
import type { BuildJob, Project } from '../builds/toolchain.js';
import { askTool, findTool, MissingToolError, requireProgram, type Tool, toolFromFile } from '../builds/tools.js';
import { SOURCE_MEGABYTES } from '../sources/code.js';
import { copyFiles } from '../sources/files.js';

const MANIFEST = 'Cargo.toml';
const CONFIG = looseObject({
  build: optional(looseObject({ target: optional(union([string(), array(string())])) })),
  env: optional(record(string(), union([string(), looseObject({ value: string() })]))),
});
const HAS_DEPENDENCIES = /dependencies(\.|\]\s*[^\s[])/;

/** A package's programs by Cargo's rules: the name of each, by its file. */
function binariesOf(manifest: string, files: readonly string[]): Map<string, string> {
  const schema = looseObject({
    package: optional(looseObject({ name: string(), 'default-run': optional(string()) })),
    bin: optional(array(looseObject({ name: string(), path: optional(string()) })), []),
  });
  const { package: about, bin } = readProjectFile(manifest, schema, parse);
  if (!about) return new Map();
  const inPackage = (...parts: string[]): string => path.resolve(path.dirname(manifest), ...parts);
  const binaries = new Map([[inPackage('src', 'main.rs'), about.name]]);
  for (const file of files) {
    const [, name] =
      /^(?!\.\.)([^\\/]+)(?:\.rs|[\\/]main\.rs)$/.exec(path.relative(inPackage('src', 'bin'), file)) ?? [];
    if (name) binaries.set(file, name);
  }
  for (const { name, path: file } of bin) if (file) binaries.set(inPackage(file), name);
  const isWanted = (name: string): boolean => name === (about['default-run'] ?? name);
  return new Map([...binaries].filter(([file, name]) => files.includes(file) && isWanted(name)));
}

export const cargoProject: Project = {
  markers: [MANIFEST],
  programsOf: (_: string, files: readonly string[]): string[] =>
    files
      // Only a vendored crate has that list of checksums.
      .filter((file) => path.basename(file) === MANIFEST && !exists(path.join(file, '..', '.cargo-checksum.json')))
      .flatMap((manifest) => [...binariesOf(manifest, files).keys()]),
};

/** rustup's programs only pass the call on, to a toolchain that the sandbox has to be shown. */
export async function findRustTool(neededBy: string, name: string): Promise<Tool> {
  const program = requireProgram(neededBy, [name]);
  const rustup = path.join(path.dirname(program), platform.executableName('rustup'));
  const isRustup = exists(rustup) && fs.statSync(rustup).size === fs.statSync(program).size;
  if (!isRustup) return findTool(neededBy, [name]);
  const real = await askTool(rustup, 'which', name);
  if (!real) throw new MissingToolError(neededBy, name);
  return toolFromFile(real);
}

export function linker(): string[] {
  return [platform.findProgram('cc') ?? []].flat();
}

/** The sandbox has no network, but can use the crates that have been fetched on this machine. */
function withFetchedCrates(home: string, { sandboxed }: Runner): BuildStep {
  const registry = path.join(process.env.CARGO_HOME ?? path.join(os.homedir(), '.cargo'), 'registry');
  fs.mkdirSync(home);
  if (isFolder(registry)) platform.link(registry, path.join(home, 'registry'));
  return { env: { CARGO_HOME: home, CARGO_NET_OFFLINE: `${sandboxed}` }, readable: [registry] };
}

/** Kept between builds, so that an edit does not compile the crate's dependencies again. */
function keptTargetOf(manifest: string): Promise<string> {
  return cachedFolder(keyOf(['cargo target', manifest]), async () => {});
}

/** The project's own settings for Cargo, the nearest last. */
function configsOf({ source, entry }: BuildJob): InferOutput<typeof CONFIG>[] {
  return source.files
    .filter((file) => /[\\/]\.cargo[\\/]config(\.toml)?$/.test(file) && isWithin(entry, path.join(file, '..', '..')))
    .sort((a, b) => a.length - b.length)
    .map((file) => readProjectFile(file, CONFIG, parse));
}

/** `cargo run` gives a program the `[env]` of its settings. A relative path holds, since the bot starts in its folder. */
export function configuredVariables(job: BuildJob): Record<string, string> {
  const variables = configsOf(job).flatMap(({ env = {} }) => Object.entries(env));
  const env = Object.fromEntries(variables.map(([name, set]) => [name, typeof set === 'string' ? set : set.value]));
  requireStartable(Object.entries(env).flat(), job.label);
  return env;
}

/** The folder with the program of a Cargo package; undefined if the entry is not one. */
export async function buildCrate(job: BuildJob, rustc: Tool): Promise<string | undefined> {
  const { source, entry, runner, label } = job;
  const manifests = markersAbove(entry, [MANIFEST], source.files);
  const name = manifests.length > 0 ? binariesOf(manifests[0], source.files).get(entry) : undefined;
  if (name === undefined) return undefined;
  const cargo = await findRustTool(label, 'cargo');
  const recipe = { tools: [cargo, rustc], inputs: source.files, settings: name };
  return build(job, recipe, async ({ output, work, run, fetch, keep }) => {
    // In a copy, since Cargo writes its lock file.
    copyFiles(source.files, source.root, work);
    const cwd = path.join(work, path.relative(source.root, path.dirname(manifests[0])));
    const kept = hasOwnHome(runner) || source.needsCopy ? undefined : await keptTargetOf(manifests[0]);
    const target = kept ?? path.join(work, '.target');
    const crates = hasOwnHome(runner) ? withFetchedCrates(path.join(work, '.cargo-home'), runner) : {};
    // Warnings would crowd the error out of the message. Unlike RUSTFLAGS, this adds to the project's own flags.
    const env = { ...crates.env, RUSTC: rustc.path, CARGO_BUILD_RUSTFLAGS: '-Awarnings' };
    const step = { ...crates, cwd, env, tools: linker(), seconds: PROJECT_SECONDS };
    // Unlike `cargo fetch`, this leaves out what only other systems need.
    if (HAS_DEPENDENCIES.test(readText(manifests[0], SOURCE_MEGABYTES)))
      await fetch([cargo.path, 'tree', '--quiet', '--edges', 'no-dev', '--depth', '0'], step);
    await run([cargo.path, 'build', '--quiet', '--release', '--bin', name, '--target-dir', target], step);
    const triple = configsOf(job).findLast((config) => config.build?.target)?.build?.target ?? [];
    const made = path.join(target, ...[triple].flat().slice(0, 1), 'release', platform.executableName(name));
    keep(made, executableIn(output), kept);
  });
}
