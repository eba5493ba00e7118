import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ContestPlan } from '../../contest/plan.js';
import { splitMapNames } from '../../contest/plan.js';
import { MAX_PLAYERS, MIN_PLAYERS } from '../../engine/bomber/map.js';
import { MAX_GAMES } from '../../engine/contest/schedule.js';
import { InputError } from '../../engine/errors.js';
import { plural } from '../../engine/text.js';
import { MAX_JOBS } from '../../referee/cores.js';
import { splitBotList } from '../../referee/launch/sources/spec.js';
import {
  entryOption,
  jsonOption,
  sandboxOption,
  seedOption,
  stallOption,
  timeoutOption,
  turnsOption,
  wholeNumber,
} from '../options.js';

export function mapsOption(byDefault: string): Option {
  return new Option('--maps <a,b>', 'map files, bundled maps, or generated for new ones')
    .argParser(splitMapNames)
    .default([byDefault], byDefault);
}

export function playersOption(meaning: string): Option {
  return new Option('--players <n>', meaning).argParser(wholeNumber(MIN_PLAYERS, MAX_PLAYERS));
}

export function botsOption(flags: string, meaning: string): Option {
  return new Option(flags, meaning).argParser((text: string, earlier: readonly string[] = []) => {
    const bots = splitBotList(text);
    if (bots.includes(''))
      throw new InvalidArgumentError('It must be bots with commas between them, such as greedy,random.');
    return [...earlier, ...bots];
  });
}

/** Where two bots are compared, only a field can fill more seats. */
export function requireField(players: number | undefined, field: readonly string[]): void {
  if (players === undefined) return;
  if (field.length === 0) throw new InputError('--players needs --field: a duel has two seats');
  if (players > field.length + 1)
    throw new InputError(`--players ${players} needs ${plural(players - 1, 'bot')} in --field, not ${field.length}`);
}

export function gamesOption(meaning: string, fewest: number): Option {
  return new Option('--games <n>', meaning).argParser(wholeNumber(fewest, MAX_GAMES));
}

export function jobsOption(): Option {
  return new Option('--jobs <n>', 'games at once (default: as many as leave each bot a core)').argParser(
    wholeNumber(1, MAX_JOBS),
  );
}

/** The flags that say how a class is read. */
export function addClassOptions(command: Command): void {
  command
    .option('--class', 'take each folder or archive for a class; NAME=FOLDER takes one for a single bot')
    .option('--choices <csv>', 'a table that says which program is the bot; each undecided submission gets a row')
    .option('--hand-out <path>', 'what the course handed out (default: what most submissions hold unchanged)');
}

/** The flags that mean the same in every contest. */
export function addSharedOptions(command: Command): void {
  for (const option of [sandboxOption, entryOption, seedOption, timeoutOption, turnsOption, stallOption, jsonOption])
    command.addOption(option());
}

/** The settings that were typed, without the defaults, which an amendment must not take for a change. */
export function typedSettings(command: Command): Omit<ContestPlan, 'bots'> & { games?: number } {
  const typed = Object.entries(command.opts()).filter(([name]) => command.getOptionValueSource(name) !== 'default');
  const { timeout, turns, ...settings } = Object.fromEntries(typed);
  return { ...settings, timeoutMs: timeout, turnLimit: turns };
}
