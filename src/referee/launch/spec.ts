import { InputError } from '../../engine/errors.js';
import { printable, quoted } from '../../engine/text.js';
import { isArchive } from '../../repository/archives/names.js';
import { exists, isFolder } from '../../repository/files.js';
import { commandWords, isCodeFile, isCommand } from './command-line.js';

const MAX_NAME_LENGTH = 255;
/** Programs on any machine, but far more often a variable's value. */
const USUAL_VALUES = /^(true|false|yes|test|info|time|top|last|sum|size|split|sort|shuf|less|more|link|file)$/;

/** In `LEVEL=3 bot.py` the first word sets a variable; in `mine=python3 bot.py` it gives a name. */
function startsWithVariable(spec: string): boolean {
  const { env, program } = commandWords(spec);
  const [name, value] = Object.entries(env).at(0) ?? [];
  if (name === undefined || value === undefined || !(exists(program) || isCommand(program) || isCodeFile(program)))
    return false;
  if (/^\w+=/.test(value) || exists(spec.slice(name.length + 1))) return false;
  if (isCommand(value)) return USUAL_VALUES.test(value);
  const mayBeBot = exists(value) && (isFolder(value) || isCodeFile(value) || isArchive(value));
  return !mayBeBot || (name === name.toUpperCase() && isCodeFile(program));
}

/** Splits `[name=]what`. */
export function splitBotSpec(spec: string): { name?: string; what: string } {
  const [, name, what] = (exists(spec) ? undefined : /^([^\s=/]+)=(.+)$/s.exec(spec)) ?? [];
  if (name === undefined || (/\s/.test(what) && startsWithVariable(spec))) return { what: spec };
  if (name !== printable(name) || name.length > MAX_NAME_LENGTH) {
    throw new InputError(`${quoted(name)}: a bot's name is up to ${MAX_NAME_LENGTH} printable characters`);
  }
  return { name, what };
}

/** The protocol splits a player's line at white space, so a name can hold none. */
export function nameFrom(text: string): string {
  return printable(text).replace(/\s+/g, '_').slice(0, MAX_NAME_LENGTH) || 'bot';
}
