import { exists } from '../../repository/files.js';

/** Strongest first. */
export const BUNDLED_BOTS: Readonly<Record<string, string>> = {
  champion: 'searches ahead, sets chains and traps',
  hunter: "searches a few turns ahead; the library's worked example",
  greedy: 'breaks walls, collects, flees blasts',
  random: 'any move that it can survive',
  idle: 'never moves',
};

/** Release 1.0 had these. A later name gives way to a file or folder of the user's, which it would have played. */
const FIRST_BOTS = ['champion', 'greedy', 'random', 'idle'];

export function isBundledBot(name: string): boolean {
  return Object.hasOwn(BUNDLED_BOTS, name) && (FIRST_BOTS.includes(name) || !exists(name));
}
