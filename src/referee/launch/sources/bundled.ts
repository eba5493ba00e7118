/** Strongest first. */
export const BUNDLED_BOTS: Readonly<Record<string, string>> = {
  champion: 'searches ahead, sets chains and traps',
  hunter: "searches a few turns ahead; the library's worked example",
  greedy: 'breaks walls, collects, flees blasts',
  random: 'any move that it can survive',
  idle: 'never moves',
};

/** Raise a bot's number whenever its moves change, so that two versions never share a rating. */
const NUMBERS: Readonly<Record<string, number>> = { champion: 3 };

export function bundledNumberOf(name: string): number {
  return NUMBERS[name] ?? 1;
}

/** Whatever the current folder holds: a student's folder called `random` must not become the reference bot. */
export function isBundledBot(name: string): boolean {
  return Object.hasOwn(BUNDLED_BOTS, name);
}
