import { MAX_PLAYERS, MIN_PLAYERS } from '../../engine/bomber/map.js';
import { DEFAULT_TIMEOUT_MS, DEFAULT_TURNS, MAX_TIMEOUT_MS, MAX_TURNS } from '../../engine/bomber/match.js';
import { MAX_GAMES } from '../../engine/contest/schedule.js';
import { MAX_SEED } from '../../engine/random.js';
import { MAX_JOBS } from '../../referee/cores.js';

export interface NumberSetting {
  readonly key: 'players' | 'games' | 'timeoutMs' | 'turnLimit' | 'stall' | 'jobs' | 'seed';
  readonly label: string;
  readonly range: readonly [lowest: number, highest: number];
  /** What stands there until a number is typed, if not "automatic". */
  readonly otherwise?: number | string;
  readonly about: string;
}

export const NUMBER_SETTINGS: readonly NumberSetting[] = [
  {
    key: 'players',
    label: 'Seats',
    range: [MIN_PLAYERS, MAX_PLAYERS],
    about: 'Bots in each game. Automatic is 4, if the bots and maps allow.',
  },
  { key: 'games', label: 'Games', range: [1, MAX_GAMES], about: 'Games in all. Automatic is about 40 for each bot.' },
  {
    key: 'timeoutMs',
    label: 'Move time',
    range: [0, MAX_TIMEOUT_MS],
    otherwise: DEFAULT_TIMEOUT_MS,
    about: "A bot's time for a move, in milliseconds.",
  },
  {
    key: 'turnLimit',
    label: 'Turns',
    range: [1, MAX_TURNS],
    otherwise: DEFAULT_TURNS,
    about: 'The turn limit of each game.',
  },
  {
    key: 'stall',
    label: 'Stall',
    range: [1, MAX_TURNS],
    otherwise: 'off',
    about: 'Ends a game after this many turns in which nobody scored or went out.',
  },
  {
    key: 'jobs',
    label: 'At once',
    range: [1, MAX_JOBS],
    about: 'Games at once. Automatic leaves each bot a core; more can starve bots of time.',
  },
  { key: 'seed', label: 'Seed', range: [0, MAX_SEED], about: 'The same seed gives the same schedule.' },
];
