import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { printable, quoted } from '../../../engine/text.js';
import { isArchive } from '../../../repository/archives/names.js';
import { exists, isFile, isFolder } from '../../../repository/files.js';
import { toolchainOf } from '../toolchains/index.js';
import { isBundledBot } from './bundled.js';
import { commandWords, isLauncher } from './command-line.js';
import { isCodeFile } from './parts.js';

// What the text that names a bot means. It never depends on the PATH, so it means the same on every machine.

const MAX_NAME_LENGTH = 255;

function startsBot(word: string, cwd: string): boolean {
  if (isLauncher(word) || isCodeFile(word) || isArchive(word)) return true;
  const place = path.resolve(cwd, word);
  return word !== '' && (isFolder(place) || (isFile(place) && toolchainOf(place) !== undefined));
}

/** In `LEVEL=3 bot.py` the first word sets a variable; in `mine=python3 bot.py` it gives a name. */
function startsWithVariable(spec: string, cwd: string): boolean {
  const { env, program } = commandWords(spec);
  const [name, value] = Object.entries(env).at(0) ?? [];
  if (name === undefined || value === undefined || program === '' || program.startsWith('-')) return false;
  if (/^\w+=/.test(value) || isLauncher(value) || exists(path.resolve(cwd, spec.slice(name.length + 1)))) return false;
  const isInCapitals = name === name.toUpperCase();
  if (startsBot(value, cwd)) return isInCapitals && (isCodeFile(program) || isLauncher(program));
  return isInCapitals || isBundledBot(program) || startsBot(program, cwd);
}

/** Splits `[name=]what`. */
export function splitBotSpec(spec: string, cwd: string = '.'): { name?: string; what: string } {
  const [, name, what] = (exists(path.resolve(cwd, spec)) ? undefined : /^([^\s=/]+)=(.+)$/s.exec(spec)) ?? [];
  if (name === undefined || (/\s/.test(what) && startsWithVariable(spec, cwd))) return { what: spec };
  if (name !== printable(name) || name.length > MAX_NAME_LENGTH) {
    throw new InputError(`${quoted(name)}: a bot's name is up to ${MAX_NAME_LENGTH} printable characters`);
  }
  return { name, what };
}

function isWholeBot(text: string): boolean {
  const { what } = splitBotSpec(text.trim());
  const { program } = commandWords(what);
  return isBundledBot(program) || (exists(what) && startsBot(what, '.')) || startsBot(program, '.');
}

/** Splits bots at their commas, but not within quotes, nor in a bot's own `--weights 1,2` or `W=1,2 bot.py`. */
export function splitBotList(text: string): string[] {
  const bots: string[] = [];
  for (const piece of text.split(',')) {
    const last = bots.at(-1)?.trim() ?? '';
    const hasWords = /\s/.test(last) && !exists(last);
    const isInQuotes = hasWords && /["']/.test(last.replace(/"[^"]*"|'[^']*'/g, ''));
    const goesOn = isInQuotes || (isWholeBot(last) ? hasWords && !isWholeBot(piece) : last.includes('='));
    bots.push(goesOn ? `${bots.pop()},${piece}` : piece);
  }
  return bots.map((bot) => bot.trim());
}

/** The protocol splits a player's line at white space, so a name can hold none. */
export function nameFrom(text: string): string {
  return printable(text).replace(/\s+/g, '_').slice(0, MAX_NAME_LENGTH) || 'bot';
}
