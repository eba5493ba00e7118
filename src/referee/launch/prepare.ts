import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { isFile } from '../../repository/files.js';
import type { Runner } from '../runner/program.js';
import { runnerFor } from '../runner/runner.js';
import type { Bot, BotSource } from './bot.js';
import { BuildError } from './build.js';
import { isBundledBot } from './bundled.js';
import { cachedNote, cacheNote } from './cache.js';
import { type ChoiceOptions, chooseEntry } from './choose.js';
import { nameInCommand } from './command-line.js';
import type { Entry } from './entries.js';
import { hashOf, placeIn, stemOf } from './files.js';
import { cluesIn, type NameClues, protocolNameOf, shownNameOf } from './names.js';
import { probe, type Verdict } from './probe.js';
import { buildProgram, bundledProgram, commandProgram, scratchOf } from './program.js';
import { findSource } from './source.js';
import { nameFrom, splitBotSpec } from './spec.js';
import { toolchainOf } from './toolchains/index.js';
import { MissingToolError } from './tools.js';

export { BUNDLED_BOTS, isBundledBot } from './bundled.js';
export { nameFrom, splitBotSpec };

export interface PrepareOptions {
  readonly sandbox?: boolean;
  /** The program to run in a folder that holds several. */
  readonly entry?: string;
  /** The 2017 server's form: the bot is a Java class in this folder. */
  readonly classpath?: string;
}

/** A bot before it is named. */
export interface BuiltBot extends Omit<Bot, 'name' | 'shownName'> {
  readonly clues: NameClues;
}

function cluesOf(parts: readonly string[]): NameClues {
  return cluesIn(parts, toolchainOf(parts[0])?.nameOf?.(parts[0]) ?? stemOf(parts[0]));
}

async function tryOut(
  source: BotSource,
  { parts, isDeclared }: Entry,
  runner: Runner,
  given?: string,
): Promise<Verdict> {
  try {
    const program = await buildProgram(source, parts, runner);
    const name = protocolNameOf(cluesOf(parts), given);
    return await probe({ name, runner, program: { scratch: scratchOf(source), ...program } });
  } catch (error) {
    // What a project names is its bot, and a missing compiler must not hand the seat to another program.
    if (!(error instanceof InputError) || error instanceof MissingToolError || isDeclared) throw error;
    return {
      outcome: 'fails',
      reason: error instanceof BuildError ? 'does not compile' : error.message.split('\n')[0],
    };
  }
}

async function buildFolder(
  source: BotSource,
  runner: Runner,
  options: ChoiceOptions,
  given?: string,
): Promise<BuiltBot> {
  const keyOf = ({ file }: Entry): string =>
    hashOf(
      [],
      String,
      JSON.stringify(['verdict', source.hash, placeIn(source.root, file), given, runner.sandboxed, process.env.PATH]),
    );
  const verdicts = new Map<string, Verdict>();
  const { entry, notes } = await chooseEntry(source, options, async (candidate) => {
    const verdict = parseVerdict(cachedNote(keyOf(candidate))) ?? (await tryOut(source, candidate, runner, given));
    verdicts.set(keyOf(candidate), verdict);
    return verdict;
  });
  // While nothing answers, the cause may lie outside the folder, and be put right.
  if (verdicts.get(keyOf(entry))?.outcome === 'answers')
    for (const [key, { outcome, reason }] of verdicts) cacheNote(key, `${outcome} ${reason}`);
  return buildParts(source, entry.parts, runner, notes);
}

function parseVerdict(note: string = ''): Verdict | undefined {
  const [, outcome, reason] = /^(answers|ends|fails) (.*)/.exec(note) ?? [];
  return outcome ? { outcome: outcome as Verdict['outcome'], reason } : undefined;
}

async function buildParts(
  source: BotSource,
  parts: readonly string[],
  runner: Runner,
  notes: string[] = [],
): Promise<BuiltBot> {
  return {
    ...{ source, runner, program: await buildProgram(source, parts, runner), clues: cluesOf(parts) },
    ...{
      entry: placeIn(source.root, parts[0]),
      notes: [...notes, ...source.notes],
      advice: toolchainOf(parts[0])?.advice ?? {},
    },
  };
}

/** Chooses the source's program and builds it. `given` is the name from `name=`. */
export async function buildBot(
  source: BotSource,
  runner: Runner,
  options: ChoiceOptions,
  given?: string,
): Promise<BuiltBot> {
  const { kind, typed, files } = source;
  if (kind === 'folder') return buildFolder(source, runner, options, given);
  if (kind === 'file') return buildParts(source, files, runner);
  const plain = { source, runner, entry: null, notes: [], advice: {} };
  if (kind === 'command')
    return {
      ...plain,
      program: await commandProgram(source, runner),
      clues: cluesIn(files, nameInCommand(typed, '.')),
    };
  return { ...plain, program: bundledProgram(source), clues: { ...cluesIn([], typed), readsEnvironment: true } };
}

/** A class, by its name, in a folder of classes. One that is only a source there will do. */
export function classFileIn(classpath: string, className: string): string | undefined {
  const stem = path.join(classpath, ...className.split('.'));
  return [`${stem}.class`, `${stem}.java`].find(isFile);
}

/** Finds, builds and names what `[name=]what` stands for. It can then take a seat any number of times. */
export async function prepareBot(
  spec: string,
  { sandbox = false, entry, classpath }: PrepareOptions = {},
): Promise<Bot> {
  const { name, what } = splitBotSpec(spec);
  const runner = await runnerFor(sandbox);
  const classFile = classpath === undefined ? undefined : classFileIn(classpath, what);
  const isClass = classFile !== undefined && !(isBundledBot(what) && classFile.endsWith('.java'));
  if (classpath !== undefined && !isClass && !isBundledBot(what))
    throw new InputError(
      `${what}: no such class in ${classpath}: there is no ${path.join(classpath, ...what.split('.'))}.class`,
    );
  const source = await findSource(isClass ? classFile : what, { sandbox });
  const { clues, ...built } = await buildBot(source, runner, { entry }, name);
  const ownName = isClass ? nameFrom(what) : clues.ownName;
  return {
    ...built,
    name: protocolNameOf({ ...clues, ownName }, name),
    shownName: name ?? (isClass ? ownName : shownNameOf(source)),
  };
}
