import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parse } from 'smol-toml';
import { array, looseObject, optional, string } from 'valibot';
import { exists, isFile, isFolder, isWithin, readText } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import { BuildError, type BuildStep, build, executableIn, PROJECT_SECONDS } from '../build.js';
import { cachedFolder, keyOf } from '../cache.js';
import { SOURCE_MEGABYTES } from '../code.js';
import { copyFiles } from '../files.js';
import { markersAbove, readProjectFile } from '../project-file.js';
import type { BuildJob, Project } from '../toolchain.js';
import { askTool, findTool, MissingToolError, requireProgram, type Tool, toolFromFile } from '../tools.js';

const MANIFEST = 'Cargo.toml';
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
      .filter((file) => path.basename(file) === MANIFEST)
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
function withFetchedCrates(home: string): BuildStep {
  const registry = path.join(process.env.CARGO_HOME ?? path.join(os.homedir(), '.cargo'), 'registry');
  fs.mkdirSync(home);
  if (isFolder(registry)) platform.link(registry, path.join(home, 'registry'));
  return { env: { CARGO_HOME: home, CARGO_NET_OFFLINE: 'true' }, readable: [registry] };
}

/** Kept between builds, so that an edit does not compile the crate's dependencies again. */
function keptTargetOf(manifest: string): Promise<string> {
  return cachedFolder(keyOf(['cargo target', manifest]), async () => {});
}

/** The folder with the program of a Cargo package; undefined if the entry is not one. */
export async function buildCrate(job: BuildJob, rustc: Tool): Promise<string | undefined> {
  const { source, entry, runner, label } = job;
  const manifests = markersAbove(entry, [MANIFEST], source.files);
  const name = manifests.length > 0 ? binariesOf(manifests[0], source.files).get(entry) : undefined;
  if (name === undefined) return undefined;
  const cargo = await findRustTool(label, 'cargo');
  const workspace = path.dirname(manifests[manifests.length - 1]);
  const inputs = source.files.filter((file) => isWithin(file, workspace));
  return build(job, { tools: [cargo, rustc], inputs, settings: name }, async ({ output, work, run, fetch }) => {
    // In a copy, since Cargo writes its lock file.
    copyFiles(inputs, workspace, work);
    const cwd = path.join(work, path.relative(workspace, path.dirname(manifests[0])));
    const kept = runner.sandboxed || source.needsCopy ? undefined : await keptTargetOf(manifests[0]);
    const target = kept ?? path.join(work, '.target');
    const crates = runner.sandboxed ? withFetchedCrates(path.join(work, '.cargo-home')) : {};
    // Warnings would crowd the error out of the message.
    const RUSTFLAGS = `${(!runner.sandboxed && process.env.RUSTFLAGS) || ''} -A warnings`;
    const env = { ...crates.env, RUSTC: rustc.path, RUSTFLAGS };
    const step = { ...crates, cwd, env, tools: linker(), seconds: PROJECT_SECONDS };
    // Unlike `cargo fetch`, this leaves out what only other systems need.
    if (HAS_DEPENDENCIES.test(readText(manifests[0], SOURCE_MEGABYTES)))
      await fetch([cargo.path, 'tree', '--quiet', '--edges', 'no-dev', '--depth', '0'], step);
    await run([cargo.path, 'build', '--quiet', '--release', '--bin', name, '--target-dir', target], step);
    const made = path.join(target, 'release', platform.executableName(name));
    // The build ran the bot's own code, which could have left links to any file of the user's.
    if (!isFile(made) || !isWithin(fs.realpathSync(made), fs.realpathSync(kept ?? output)))
      throw new BuildError(label, `cargo made no program ${name}`);
    fs.rmSync(executableIn(output), { force: true, recursive: true });
    fs.copyFileSync(made, executableIn(output));
  });
}
