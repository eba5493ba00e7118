/**
 * Sorts `bots` into groups, the largest first, so that a chain of games leads from any bot to all others of its group.
 * Ratings compare bots within one group only. A chain may pass through bots that are not among `bots`.
 */
export function connectedGroups(
  bots: readonly number[],
  games: Iterable<{ readonly bots: readonly number[] }>,
): number[][] {
  const leaders: number[] = [];
  const leaderOf = (bot: number): number => {
    let leader = bot;
    while (leaders[leader] !== undefined) leader = leaders[leader];
    if (leader !== bot) leaders[bot] = leader;
    return leader;
  };
  for (const game of games) {
    const leader = leaderOf(game.bots[0]);
    for (const bot of game.bots) if (leaderOf(bot) !== leader) leaders[leaderOf(bot)] = leader;
  }
  const groups = new Map<number, number[]>();
  for (const bot of bots) groups.set(leaderOf(bot), [...(groups.get(leaderOf(bot)) ?? []), bot]);
  return [...groups.values()].sort((a, b) => b.length - a.length);
}
