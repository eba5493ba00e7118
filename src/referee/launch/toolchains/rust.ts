import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parse } from 'smol-toml';
import { array, looseObject, optional, string } from 'valibot';
import { exists, isFolder, isWithin } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import type { Program } from '../../runner/program.js';
import { argumentFor, BuildError, type BuildStep, build, executableIn, PROJECT_SECONDS } from '../build.js';
import { cachedFolder } from '../cache.js';
import { type Code, captures, type FileSet, readCode } from '../code.js';
import { copyFiles, extensionOf, hashOf, stemOf } from '../files.js';
import { markersAbove, readProjectFile } from '../project-file.js';
import type { BuildJob, Toolchain } from '../toolchain.js';
import { askTool, findTool, MissingToolError, requireProgram, type Tool, toolFromFile } from '../tools.js';

const MANIFEST = 'Cargo.toml';
const OPTIONS = [
  '--edition',
  '2021',
  '--crate-name',
  'bot',
  '-C',
  'opt-level=3',
  '-C',
  'strip=debuginfo',
  '-A',
  'warnings',
];

function read(file: string): Code {
  return readCode(file, 'c');
}

function modulesOf(file: string, files: FileSet): string[] {
  if (extensionOf(file) !== '.rs') return [];
  const { text, bare } = files.read(file, read);
  const folder = path.dirname(file);
  const modules = captures(bare, /\bmod\s+(\w+)\s*;/g).flatMap((name) =>
    [folder, path.join(folder, stemOf(file))].flatMap((base) => [
      path.join(base, `${name}.rs`),
      path.join(base, name, 'mod.rs'),
    ]),
  );
  const named = captures(text, /(?:\binclude\w*!\s*\(|#\[path\s*=)\s*"([^"\n]+)"/g).map((name) =>
    path.resolve(folder, name),
  );
  // A crate's program is often only a call of its library.
  const library =
    /\bfn\s+main\s*\(/.test(bare) && files.listed ? ['.', '..'].map((up) => path.join(folder, up, 'lib.rs')) : [];
  return [...modules, ...named, ...library].filter(files.has);
}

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

/** rustup's programs only pass the call on, to a toolchain that the sandbox has to be shown. */
async function findRustTool(neededBy: string, name: string): Promise<Tool> {
  const program = requireProgram(neededBy, [name]);
  const rustup = path.join(path.dirname(program), platform.executableName('rustup'));
  const isRustup = exists(rustup) && fs.statSync(rustup).size === fs.statSync(program).size;
  if (!isRustup) return findTool(neededBy, [name]);
  const real = await askTool(rustup, 'which', name);
  if (!real) throw new MissingToolError(neededBy, name);
  return toolFromFile(real);
}

function linker(): string[] {
  return [platform.findProgram('cc') ?? []].flat();
}

/** The sandbox has no network, but can use the crates that have been fetched on this machine. */
function withFetchedCrates(home: string): BuildStep {
  const registry = path.join(process.env.CARGO_HOME ?? path.join(os.homedir(), '.cargo'), 'registry');
  fs.mkdirSync(home);
  if (isFolder(registry)) platform.link(registry, path.join(home, 'registry'));
  return { env: { CARGO_HOME: home, CARGO_NET_OFFLINE: 'true' }, readable: [registry] };
}

async function buildCrate(job: BuildJob, rustc: Tool, manifests: readonly string[], name: string): Promise<string> {
  const { source, runner, label } = job;
  const cargo = await findRustTool(label, 'cargo');
  const workspace = path.dirname(manifests[manifests.length - 1]);
  const inputs = source.files.filter((file) => isWithin(file, workspace));
  return build(job, { tools: [cargo, rustc], inputs, settings: name }, async ({ output, work, run }) => {
    // In a copy, since Cargo writes its lock file.
    copyFiles(inputs, workspace, work);
    const cwd = path.join(work, path.relative(workspace, path.dirname(manifests[0])));
    // Kept between builds, so that an edit does not compile the crate's dependencies again.
    const isKept = !runner.sandboxed && !source.needsCopy;
    const target = isKept
      ? await cachedFolder(hashOf([], String, `cargo ${cwd.slice(work.length)} ${workspace}`), async () => {})
      : path.join(work, '.target');
    const step = runner.sandboxed ? withFetchedCrates(path.join(work, '.cargo-home')) : {};
    const env = { ...step.env, RUSTC: rustc.path, RUSTFLAGS: `${process.env.RUSTFLAGS ?? ''} -A warnings`.trim() };
    const argv = [cargo.path, 'build', '--quiet', '--release', '--bin', name, '--target-dir', target];
    await run(argv, { ...step, cwd, env, tools: linker(), seconds: PROJECT_SECONDS });
    const made = path.join(target, 'release', platform.executableName(name));
    // The build ran the bot's own code, which could have left a link to any file of the user's.
    if (!exists(made) || !isWithin(fs.realpathSync(made), fs.realpathSync(target)))
      throw new BuildError(label, `cargo made no program ${name}`);
    fs.copyFileSync(made, executableIn(output));
  });
}

async function compile(job: BuildJob): Promise<Program> {
  const { source, entry, parts, label } = job;
  const rustc = await findRustTool(label, 'rustc');
  const manifests = markersAbove(entry, [MANIFEST], source.files);
  const name = manifests.length > 0 ? binariesOf(manifests[0], source.files).get(entry) : undefined;
  const args = [...OPTIONS, argumentFor(job, entry)];
  const built = await (name
    ? buildCrate(job, rustc, manifests, name)
    : build(job, { tools: [rustc], inputs: parts, settings: args }, ({ output, run }) =>
        run([rustc.path, ...args, '-o', executableIn(output)], { tools: linker() }),
      ));
  return { argv: [executableIn(built)], readable: [built] };
}

export const rust: Toolchain = {
  kind: 'source',
  recognises: (file: string): boolean => extensionOf(file) === '.rs',
  isProgram: (_: string, code: () => Code): boolean => /\bfn\s+main\s*\(/.test(code().bare),
  read,
  partsOf: (entry: string, files: FileSet): string[] => files.reachable(entry, modulesOf),
  project: {
    markers: [MANIFEST],
    programsOf: (_: string, files: readonly string[]): string[] =>
      files
        .filter((file) => path.basename(file) === MANIFEST)
        .flatMap((manifest) => [...binariesOf(manifest, files).keys()]),
  },
  build: compile,
  emptyProgram: { name: 'empty.rs', text: 'fn main() {}\n' },
  starter: { languages: ['rust', 'rs'], extension: 'rs' },
  advice: {
    flush:
      'Read with lines() or read_line, since read_to_string waits for the end, and flush a BufWriter after each move.',
    crash: 'With RUST_BACKTRACE=1, a panic shows its callers.',
  },
};
