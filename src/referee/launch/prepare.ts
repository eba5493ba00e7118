import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { didYouMean, printable, quoted } from '../../engine/text.js';
import { isFile, isFolder, namesIn } from '../../repository/files.js';
import { packagePath } from '../../repository/places.js';
import { type Bot, HUMAN } from './bot.js';
import { prepareClassIn } from './java.js';
import { LANGUAGES } from './languages.js';
import { findProgram, isExecutable } from './programs.js';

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

export function languageOf(file: string): (typeof LANGUAGES)[string] | undefined {
  return LANGUAGES[path.extname(file).toLowerCase()];
}

/** Splits `[name=]what`. */
export function splitBotSpec(spec: string): { name?: string; what: string } {
  const [, name, what] = (isFile(spec) ? undefined : /^([^\s=/]+)=(.+)$/s.exec(spec)) ?? [];
  if (name === undefined) return { what: spec };
  if (name !== printable(name) || name.length > MAX_NAME_LENGTH) {
    throw new InputError(`${quoted(name)}: a bot's name is up to ${MAX_NAME_LENGTH} printable characters`);
  }
  return { name, what };
}

/** The protocol splits a player's line at white space, so a name can hold none. */
function nameFrom(text: string): string {
  return printable(text).replace(/\s+/g, '_').slice(0, MAX_NAME_LENGTH) || 'bot';
}

function wordsOf(commandLine: string): string[] {
  return (commandLine.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) => word.replace(/["']/g, ''));
}

function noSuchBot(what: string): InputError {
  const [program, ...args] = wordsOf(what);
  const folder = path.dirname(what);
  const nearbyFiles = namesIn(folder)
    .filter(languageOf)
    .map((name) => path.join(folder, name));
  const bundled = [...Object.keys(BUNDLED_BOTS), HUMAN];
  const hint = didYouMean(what, [...bundled, ...nearbyFiles]) || ` The bundled bots are ${bundled.join(', ')}.`;
  if (args.length === 0) return new InputError(`${what}: no such bot file or bundled bot.${hint}`);
  return new InputError(`${what}: no such bot file, and no program ${quoted(program)} to run it as a command line`);
}

function commandLineBot(commandLine: string): Bot {
  const words = wordsOf(commandLine);
  const program = words.find((word) => !/^\w+=/.test(word)) ?? '';
  // This also keeps the path of a missing file away from the shell.
  if (!['cd', 'exec'].includes(program) && !findProgram(program)) throw noSuchBot(commandLine);
  const args = words.slice(words.indexOf(program) + 1);
  const javaClass =
    path.basename(program) === 'java' ? args.findLast((word) => /^[A-Za-z_][\w.]*$/.test(word)) : undefined;
  const file = args.find(languageOf) ?? (javaClass ? undefined : (args.find(isFile) ?? program));
  return {
    name: nameFrom(file === undefined ? (javaClass ?? '') : path.parse(file).name),
    argv: ['/bin/sh', '-c', commandLine],
  };
}

async function fileBot(file: string): Promise<Bot> {
  const name = nameFrom(path.parse(file).name);
  const prepare = languageOf(file);
  if (prepare) return { name, argv: await prepare(file) };
  if (isExecutable(file)) return { name, argv: [path.resolve(file)] };
  const known = Object.keys(LANGUAGES).join(' ');
  throw new InputError(`${file}: cannot be run: it is not executable, and does not end in one of ${known}`);
}

async function findBot(what: string, classpath: string | undefined): Promise<Bot> {
  if (isBundledBot(what) && !(classpath && isFile(path.join(classpath, `${what}.class`)))) {
    return { name: what, argv: [process.execPath, packagePath('dist', 'bots', `${what}.js`)] };
  }
  if (classpath) return { name: nameFrom(what), argv: await prepareClassIn(classpath, what) };
  if (what === HUMAN) throw new InputError('human can only take a seat in a match on a terminal');
  if (isFile(what)) return fileBot(what);
  if (isFolder(what)) throw new InputError(`${what}: this is a folder; name the bot's file in it`);
  return commandLineBot(what);
}

/** Finds and compiles what `[name=]what` names. With `classpath`, `what` is a Java class in that folder. */
export async function prepareBot(spec: string, classpath?: string): Promise<Bot> {
  const { name, what } = splitBotSpec(spec);
  const bot = await findBot(what, classpath);
  return { ...bot, name: name ?? bot.name };
}
