import { type Command, Option } from 'commander';
import { MAX_PLAYERS, MIN_PLAYERS } from '../engine/bomber/map.js';
import { MAX_GAMES } from '../engine/contest/schedule.js';
import type { ContestPlan } from '../referee/contest/contest-plan.js';
import { splitMapNames } from '../referee/contest/game.js';
import { MAX_JOBS } from '../referee/contest/jobs.js';
import {
  entryOption,
  jsonOption,
  sandboxOption,
  seedOption,
  stallOption,
  timeoutOption,
  turnsOption,
  wholeNumber,
} from './options.js';

export function mapsOption(byDefault: string): Option {
  return new Option('--maps <a,b>', 'map files, bundled maps, or generated for new ones')
    .argParser(splitMapNames)
    .default([byDefault], byDefault);
}

export function playersOption(meaning: string): Option {
  return new Option('--players <n>', meaning).argParser(wholeNumber(MIN_PLAYERS, MAX_PLAYERS));
}

export function gamesOption(meaning: string, fewest: number): Option {
  return new Option('--games <n>', meaning).argParser(wholeNumber(fewest, MAX_GAMES));
}

export function jobsOption(): Option {
  return new Option('--jobs <n>', 'games at once (default: as many as leave each bot a core)').argParser(
    wholeNumber(1, MAX_JOBS),
  );
}

/** The flags that mean the same in a tournament and in a duel. */
export function addSharedOptions(command: Command): void {
  for (const option of [sandboxOption, entryOption, seedOption, timeoutOption, turnsOption, stallOption, jsonOption])
    command.addOption(option());
}

/** The settings that were typed, without the defaults, which an amendment must not take for a change. */
export function typedSettings(command: Command): Omit<ContestPlan, 'bots'> {
  const typed = Object.entries(command.opts()).filter(([name]) => command.getOptionValueSource(name) !== 'default');
  const { timeout, turns, ...settings } = Object.fromEntries(typed);
  return { ...settings, timeoutMs: timeout, turnLimit: turns };
}
