import { MAX_PLAYERS, MIN_PLAYERS } from '../../engine/bomber/map.js';
import { DEFAULT_TIMEOUT_MS, DEFAULT_TURNS, MAX_TIMEOUT_MS, MAX_TURNS } from '../../engine/bomber/match.js';
import { DEFAULT_DUEL_GAMES } from '../../engine/contest/duel.js';
import { MAX_GAMES } from '../../engine/contest/schedule.js';
import { MAX_SEED } from '../../engine/random.js';
import { parseWholeNumber } from '../../engine/whole-numbers.js';
import { MAX_JOBS } from '../../referee/cores.js';
import { expandHome } from '../../repository/places.js';
import type { Draft, Kind } from './draft.js';

/** A row of the set-up screen. Enter asks for a text, which `parse` reads, or goes to the next of `choices`. */
export type Setting = {
  readonly key: Exclude<keyof Draft, 'bots' | 'maps' | 'shard' | 'defaults'>;
  readonly label: string;
  readonly about: string;
  /** Without it, all kinds have it. */
  readonly kinds?: readonly Kind[];
  /** What stands there until something is chosen, if not "automatic". */
  readonly otherwise?: number | string;
} & ({ parse(text: string): string | number } | { readonly choices: readonly (readonly [boolean, string])[] });

function wholeNumber(lowest: number, highest: number): (text: string) => number {
  return (text) => parseWholeNumber(text, lowest, highest);
}

const CONTESTS: readonly Kind[] = ['duel', 'tournament'];

export const SETTINGS: readonly Setting[] = [
  {
    key: 'watch',
    label: 'Watch',
    kinds: ['match'],
    otherwise: 'your own bots',
    choices: [[false, 'off']],
    about: 'Each time that you save a bot, the same seed is played again up to the turn in view.',
  },
  {
    key: 'seed',
    label: 'Seed',
    otherwise: 'a new one',
    parse: wholeNumber(0, MAX_SEED),
    about: 'The same seed gives the same games.',
  },
  {
    key: 'turnLimit',
    label: 'Turns',
    otherwise: DEFAULT_TURNS,
    parse: wholeNumber(1, MAX_TURNS),
    about: 'The turn limit of a game.',
  },
  {
    key: 'timeoutMs',
    label: 'Move time',
    otherwise: DEFAULT_TIMEOUT_MS,
    parse: wholeNumber(0, MAX_TIMEOUT_MS),
    about: "A bot's time for a move, in milliseconds. 0 waits for ever.",
  },
  {
    key: 'stall',
    label: 'Stall',
    otherwise: 'off',
    parse: wholeNumber(1, MAX_TURNS),
    about: 'Ends a game after this many turns in which nobody scored or went out.',
  },
  {
    key: 'games',
    label: 'Games',
    kinds: ['duel'],
    otherwise: DEFAULT_DUEL_GAMES,
    parse: wholeNumber(2, MAX_GAMES),
    about: 'The most games to play. A duel stops as soon as it is decided.',
  },
  {
    key: 'games',
    label: 'Games',
    kinds: ['tournament'],
    parse: wholeNumber(1, MAX_GAMES),
    about: 'Games in all. Automatic is about 40 for each bot.',
  },
  {
    key: 'players',
    label: 'Seats',
    kinds: ['tournament'],
    parse: wholeNumber(MIN_PLAYERS, MAX_PLAYERS),
    about: 'Bots in each game. Automatic is 4, if the bots and maps allow.',
  },
  {
    key: 'jobs',
    label: 'At once',
    kinds: CONTESTS,
    parse: wholeNumber(1, MAX_JOBS),
    about: 'Games at once. Automatic leaves each bot a core; more can starve bots of time.',
  },
  {
    key: 'sandbox',
    label: 'Sandbox',
    otherwise: "students' bots",
    choices: [
      [true, 'every bot'],
      [false, 'off'],
    ],
    about: 'Outside the sandbox, a bot can do whatever you can: read and delete your files, and use the network.',
  },
  {
    key: 'entry',
    label: 'Program',
    parse: String,
    about: 'Which program to run in a folder that has several, such as MyBot.java.',
  },
  {
    key: 'handOut',
    label: 'Hand-out',
    kinds: ['tournament'],
    parse: expandHome,
    about: 'What the course handed out. Automatic is what most submissions hold unchanged.',
  },
  {
    key: 'out',
    label: 'Folder',
    kinds: CONTESTS,
    parse: expandHome,
    about: "Where the tables and recordings go. Automatic is blastdeck's data folder.",
  },
  {
    key: 'amend',
    label: 'Amend',
    kinds: ['tournament'],
    otherwise: 'off',
    choices: [[true, 'on']],
    about: 'Adds late and corrected work to the tournament in Folder. What you do not give here stays as it was.',
  },
];
