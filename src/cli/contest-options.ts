import { Option } from 'commander';
import { MAX_GAMES } from '../engine/contest/schedule.js';
import { splitMapNames } from '../referee/contest/game.js';
import { MAX_JOBS } from '../referee/contest/jobs.js';
import { wholeNumber } from './options.js';

export function mapsOption(usual: string): Option {
  return new Option('--maps <a,b>', 'map files, bundled maps, or generated for new ones')
    .argParser(splitMapNames)
    .default([usual], usual);
}

export function gamesOption(meaning: string, fewest: number): Option {
  return new Option('--games <n>', meaning).argParser(wholeNumber(fewest, MAX_GAMES));
}

export function jobsOption(): Option {
  return new Option('--jobs <n>', 'games at once (default: as many as leave each bot a core)').argParser(
    wholeNumber(1, MAX_JOBS),
  );
}
