import path from 'node:path';
import type { Program } from '../../runner/program.js';
import { argumentFor, build } from '../builds/build.js';
import { executableIn, nativeProgram } from '../builds/native.js';
import type { BuildJob, Toolchain } from '../builds/toolchain.js';
import { type Code, captures, type FileSet, readCode } from '../sources/code.js';
import { extensionOf, stemOf } from '../sources/files.js';
import { buildCrate, cargoProject, configuredVariables, findRustTool, linker } from './cargo.js';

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

async function compile(job: BuildJob): Promise<Program> {
  const { entry, parts, label } = job;
  const rustc = await findRustTool(label, 'rustc');
  const args = [...OPTIONS, argumentFor(job, entry)];
  const built =
    (await buildCrate(job, rustc)) ??
    (await build(job, { tools: [rustc], inputs: parts, settings: args }, ({ output, run }) =>
      run([rustc.path, ...args, '-o', executableIn(output)], { tools: linker() }),
    ));
  return { ...(await nativeProgram(job, executableIn(built))), env: configuredVariables(job) };
}

export const rust: Toolchain = {
  kind: 'source',
  endings: { programs: ['.rs'], sources: ['.rs'], modules: ['.rs'], built: ['.rlib', 'CACHEDIR.TAG'] },
  isProgram: (_: string, code: () => Code): boolean => /\bfn\s+main\s*\(/.test(code().bare),
  read,
  partsOf: (entry: string, files: FileSet): string[] => files.reachable(entry, modulesOf),
  project: cargoProject,
  build: compile,
  emptyProgram: { name: 'empty.rs', text: 'fn main() {}\n' },
  starter: { languages: ['rust', 'rs'], extension: 'rs' },
  advice: {
    flush:
      'Read with lines() or read_line, since read_to_string waits for the end, and flush a BufWriter after each move.',
    crash: 'With RUST_BACKTRACE=1, a panic shows its callers.',
  },
};
