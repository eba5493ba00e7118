import { createHash } from 'node:crypto';
import os from 'node:os';
import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { didYouMean, printable, quoted } from '../../engine/text.js';
import { exists, isFile, isFolder, isWithin, pathsIn, readBytes } from '../../repository/files.js';
import { packagePath } from '../../repository/places.js';
import { MEMORY_MEGABYTES, Sandbox, SCRATCH } from '../sandbox/sandbox.js';
import { type Bot, HUMAN, type Origin, type Startable } from './bot.js';
import { classFileIn } from './java.js';
import { LANGUAGES, languageOf } from './languages.js';
import { findProgram, isExecutable, requireInterpreter } from './programs.js';
import { type Site, toolAt } from './site.js';
import { contentsOf, entryOf, movedTo, partsOf } from './submission.js';

/** Strongest first. */
export const BUNDLED_BOTS: Readonly<Record<string, string>> = {
  champion: 'searches ahead, sets chains and traps',
  greedy: 'breaks walls, collects, flees blasts',
  random: 'any move that it can survive',
  idle: 'never moves',
};

const MAX_NAME_LENGTH = 255;

export function isBundledBot(name: string): boolean {
  return Object.hasOwn(BUNDLED_BOTS, name);
}

/** Splits `[name=]what`. */
export function splitBotSpec(spec: string): { name?: string; what: string } {
  const [, name, what] = (exists(spec) ? undefined : /^([^\s=/]+)=(.+)$/s.exec(spec)) ?? [];
  if (name === undefined) return { what: spec };
  if (name !== printable(name) || name.length > MAX_NAME_LENGTH) {
    throw new InputError(`${quoted(name)}: a bot's name is up to ${MAX_NAME_LENGTH} printable characters`);
  }
  return { name, what };
}

/** The protocol splits a player's line at white space, so a name can hold none. */
export function nameFrom(text: string): string {
  return printable(text).replace(/\s+/g, '_').slice(0, MAX_NAME_LENGTH) || 'bot';
}

function wordsOf(commandLine: string): string[] {
  return (commandLine.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) => word.replace(/["']/g, ''));
}

function noSuchBot(what: string): InputError {
  const [program, ...args] = wordsOf(what);
  const nearbyFiles = pathsIn(path.dirname(what)).filter(languageOf);
  const bundled = [...Object.keys(BUNDLED_BOTS), HUMAN];
  const hint = didYouMean(what, [...bundled, ...nearbyFiles]) || ` The bundled bots are ${bundled.join(', ')}.`;
  if (args.length === 0) return new InputError(`${what}: no such bot file or bundled bot.${hint}`);
  return new InputError(`${what}: no such bot file, and no program ${quoted(program)} to run it as a command line`);
}

/** The file that a well-known interpreter is given, unless the shell has to work out its name. */
function scriptOf(program: string, args: readonly string[]): string | undefined {
  if (!/^(node|python|pypy|java|ruby|perl|php|lua|sh|bash)[\d.]*$/.test(path.basename(program))) return undefined;
  const first = args.find((word) => !word.startsWith('-')) ?? '';
  return /^[\w./-]+\.([cm]?js|py|java|jar|rb|pl|php|lua|sh)$/.test(first) ? first : undefined;
}

async function commandLineBot(commandLine: string, sandbox?: Sandbox): Promise<Startable> {
  const words = wordsOf(commandLine);
  const program = words.find((word) => !/^\w+=/.test(word)) ?? '';
  // This also keeps the path of a missing file away from the shell.
  if (!['cd', 'exec'].includes(program) && !findProgram(program)) throw noSuchBot(commandLine);
  const args = words.slice(words.indexOf(program) + 1);
  const script = scriptOf(program, args);
  if (script && !exists(script)) throw noSuchBot(script);
  const javaClass =
    path.basename(program) === 'java' ? args.findLast((word) => /^[A-Za-z_][\w.]*$/.test(word)) : undefined;
  const file = args.find(languageOf) ?? (javaClass ? undefined : (args.find(isFile) ?? program));
  const argv = ['/bin/sh', '-c', commandLine];
  if (sandbox) {
    const installed = program.includes('/') ? undefined : findProgram(program);
    if (installed) await sandbox.admit(installed);
    const isShown = (word: string): boolean =>
      isFile(word) || (isFolder(word) && !isWithin(os.homedir(), path.resolve(word)));
    sandbox.show(...words.filter(isShown));
  }
  const files = [program, ...args.filter(languageOf)].filter(isFile).map((word) => path.resolve(word));
  return {
    name: nameFrom(file === undefined ? (javaClass ?? '') : path.parse(file).name),
    argv: sandbox?.confine(argv, { cwd: process.cwd() }) ?? argv,
    origin: { kind: 'command', what: commandLine, files },
  };
}

async function commandFor(file: string, site: Site): Promise<string[]> {
  const prepare = languageOf(file);
  if (prepare) return prepare(file, site);
  if (isExecutable(file)) {
    requireInterpreter(file);
    return [path.resolve(file)];
  }
  const known = Object.keys(LANGUAGES).join(' ');
  throw new InputError(`${file}: cannot be run: it is not executable, and does not end in one of ${known}`);
}

async function fileBot(file: string, sandbox?: Sandbox): Promise<Startable> {
  const what = path.resolve(file);
  const files = [what, ...partsOf(what)];
  sandbox?.show(...files);
  const argv = await commandFor(file, sandbox ? { sandbox, files } : {});
  return {
    name: nameFrom(path.parse(file).name),
    argv: sandbox?.confine(argv) ?? argv,
    origin: { kind: 'file', what, files },
  };
}

async function folderBot(folder: string, sandbox?: Sandbox): Promise<Startable> {
  const what = path.resolve(folder);
  const { files } = contentsOf(folder);
  const entry = entryOf(folder, files);
  sandbox?.show(what);
  const argv = await commandFor(entry, { sandbox, files });
  const bot = { name: nameFrom(path.parse(entry).name), origin: { kind: 'folder', what, files } } as const;
  if (!sandbox) return { ...bot, argv, cwd: what };
  return { ...bot, argv: sandbox.confine(movedTo(SCRATCH, what, argv), { copyOf: what }) };
}

async function bundledBot(name: string, sandbox?: Sandbox): Promise<Startable> {
  const argv = [await toolAt({ sandbox }, name, process.execPath), packagePath('dist', 'bots', `${name}.js`)];
  sandbox?.show(packagePath('dist'), packagePath('package.json'));
  return { name, argv: sandbox?.confine(argv) ?? argv, origin: { kind: 'bundled', what: name, files: [] } };
}

async function findBot(what: string, classpath?: string, sandbox?: Sandbox): Promise<Startable> {
  if (isBundledBot(what) && !(classpath && isFile(path.join(classpath, `${what}.class`))))
    return bundledBot(what, sandbox);
  if (classpath) return { ...(await fileBot(classFileIn(classpath, what), sandbox)), name: nameFrom(what) };
  if (what === HUMAN) throw new InputError('human can only take a seat in a match on a terminal');
  if (isFile(what)) return fileBot(what, sandbox);
  if (isFolder(what)) return folderBot(what, sandbox);
  return commandLineBot(what, sandbox);
}

export function fingerprintOf({ kind, what, files }: Origin): string {
  if (kind === 'bundled') return `bundled ${what}`;
  const hash = createHash('sha256').update(kind === 'command' ? what : '');
  for (const file of files) {
    const bytes = readBytes(file, 512);
    hash
      .update(`${kind === 'folder' ? path.relative(what, file) : path.basename(file)}\0${bytes.length}\0`)
      .update(bytes);
  }
  return hash.digest('hex').slice(0, 32);
}

export interface PrepareOptions {
  readonly sandbox?: boolean;
  readonly entry?: string;
  readonly classpath?: string;
}

/** Finds and compiles what `[name=]what` names. */
export async function prepareBot(
  spec: string,
  options: PrepareOptions = {},
  sandboxed: boolean = options.sandbox ?? false,
): Promise<Bot> {
  const { name, what } = splitBotSpec(spec);
  const bot = await findBot(what, options.classpath, sandboxed ? await Sandbox.create() : undefined);
  const origin = bot.origin as Origin;
  const { kind, files } = origin;
  return {
    ...bot,
    name: name ?? bot.name,
    maxMegabytes: sandboxed ? MEMORY_MEGABYTES : undefined,
    shownName: name ?? (kind === 'folder' ? path.basename(origin.what) : bot.name),
    entry: kind === 'folder' ? path.relative(what, entryOf(what, files)) : null,
    notes: [],
    source: {
      kind,
      root: origin.what,
      files,
      hash: fingerprintOf(origin),
      watched: kind === 'folder' ? [origin.what] : files,
    },
  };
}
