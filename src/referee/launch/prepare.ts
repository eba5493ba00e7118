import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { quoted } from '../../engine/text.js';
import { isFile } from '../../repository/files.js';
import type { Runner } from '../runner/program.js';
import { runnerFor } from '../runner/runner.js';
import type { Bot, BotSource } from './bot.js';
import { buildProgram, bundledProgram, commandProgram } from './builds/program.js';
import { type ChoiceOptions, chooseEntry } from './choice/choose.js';
import { cluesIn, cluesOf, type NameClues, protocolNameOf, shownNameOf } from './choice/names.js';
import { Prober } from './choice/probe.js';
import { isBundledBot } from './sources/bundled.js';
import { FileSet } from './sources/code.js';
import { nameInCommand } from './sources/command-line.js';
import { placeIn } from './sources/files.js';
import { partsOf } from './sources/parts.js';
import { findSource } from './sources/source.js';
import { nameFrom, splitBotSpec } from './sources/spec.js';
import { toolchainOf } from './toolchains/index.js';

export interface PrepareOptions {
  /** If not given, only a student's snapshot is confined. */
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

/** Which of a folder's programs is the bot: its entry, and then the files that this uses. `given` is the name from `name=`. */
export async function chooseProgram(
  source: BotSource,
  runner: Runner,
  options: ChoiceOptions,
  given?: string,
): Promise<{ parts: readonly string[]; notes: string[] }> {
  const prober = new Prober(source, runner, given);
  const { entry, notes } = await chooseEntry(source, options, (candidate) => prober.verdictOn(candidate));
  prober.rememberIfAnswers(entry);
  return { parts: entry.parts, notes };
}

/** The program that starts from `entry`, a place in the bot's folder. */
export function partsFrom({ root, files, typed }: BotSource, entry: string): string[] {
  const file = files.find((one) => placeIn(root, one) === entry.normalize());
  if (!file) throw new InputError(`${typed}: its program ${quoted(entry)} is gone`);
  return partsOf(file, FileSet.of(root, files));
}

/** Builds one program of a source: its entry, and then the files that it uses. */
export async function buildParts(
  source: BotSource,
  parts: readonly string[],
  runner: Runner,
  notes: readonly string[] = [],
): Promise<BuiltBot> {
  return {
    source,
    runner,
    program: await buildProgram(source, parts, runner),
    clues: cluesOf(parts),
    entry: placeIn(source.root, parts[0]),
    notes: [...notes, ...source.notes],
    advice: toolchainOf(parts[0])?.advice ?? {},
  };
}

/** Chooses the source's program and builds it. `given` is the name from `name=`. */
export async function buildBot(
  source: BotSource,
  runner: Runner,
  options: ChoiceOptions,
  given?: string,
): Promise<BuiltBot> {
  const { kind, typed, files, snapshot, notes } = source;
  if (snapshot?.entry) return buildParts(source, partsFrom(source, snapshot.entry), runner, snapshot.notes);
  if (kind === 'folder') {
    const chosen = await chooseProgram(source, runner, options, given);
    return buildParts(source, chosen.parts, runner, chosen.notes);
  }
  if (kind === 'file') return buildParts(source, files, runner);
  const plain = { source, runner, entry: null, notes, advice: {} };
  if (kind === 'command')
    return {
      ...plain,
      program: await commandProgram(source, runner),
      clues: cluesIn(files, nameInCommand(typed, source.root)),
    };
  return { ...plain, program: bundledProgram(source), clues: { ...cluesIn([], typed), readsEnvironment: true } };
}

/** A class, by its name, in a folder of classes. One that is only a source there will do. */
export function classFileIn(classpath: string, className: string): string | undefined {
  const stem = path.join(classpath, ...className.split('.'));
  return [`${stem}.class`, `${stem}.java`].find(isFile);
}

/** Finds, builds and names what `[name=]what` stands for. It can then take a seat any number of times. */
export async function prepareBot(spec: string, { sandbox, entry, classpath }: PrepareOptions = {}): Promise<Bot> {
  const { name, what } = splitBotSpec(spec);
  const classFile = classpath === undefined ? undefined : classFileIn(classpath, what);
  const isClass = classFile !== undefined && !(isBundledBot(what) && classFile.endsWith('.java'));
  if (classpath !== undefined && !isClass && !isBundledBot(what))
    throw new InputError(
      `${what}: no such class in ${classpath}: there is no ${path.join(classpath, ...what.split('.'))}.class`,
    );
  const source = await findSource(isClass ? classFile : what, { sandbox });
  const runner = await runnerFor(sandbox, source.snapshot?.isSubmission);
  const { clues, ...built } = await buildBot(source, runner, { entry }, name);
  const ownName = isClass ? nameFrom(what) : clues.ownName;
  return {
    ...built,
    name: protocolNameOf({ ...clues, ownName }, name),
    shownName: name ?? (isClass ? ownName : shownNameOf(source)),
  };
}
