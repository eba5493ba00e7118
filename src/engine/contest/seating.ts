import type { ContestSize, Lineup } from './draw.js';

const FREE = -1;

/** Cuts a bot's games into rounds of one game a seat, keeping each round on one map where there are enough. */
function inRounds(games: readonly number[], lineups: readonly Lineup[], { players, maps }: ContestSize): number[] {
  const byMap = Array.from({ length: maps }, (): number[] => []);
  for (const game of games) byMap[lineups[game].map].push(game);
  const leftovers = byMap.map((onMap) => onMap.splice(onMap.length - (onMap.length % players)));
  return ([] as number[]).concat(...byMap, ...leftovers);
}

/**
 * König's edge colouring. `links` has a row of seats for each game and each round, and a taken seat holds the start of
 * the row at its other end. The game and the round need the same free seat, which is made free in the game by
 * exchanging two seats along the chain of rows that hold them.
 */
function link(links: Int32Array, game: number, round: number): void {
  const wanted = links.indexOf(FREE, round) - round;
  const free = links.indexOf(FREE, game) - game;
  for (let row = game, seat = wanted, other = free; row !== FREE; ) {
    const next = links[row + seat];
    links[row + seat] = links[row + other];
    links[row + other] = next;
    row = next;
    other = seat;
    seat = wanted + free - other;
  }
  links[game + wanted] = round;
  links[round + wanted] = game;
}

/** Orders each game's bots by seat, so that no bot has one seat twice more than another. */
export function evenSeats(lineups: readonly Lineup[], size: ContestSize): Lineup[] {
  const { players } = size;
  const gamesOf = Array.from({ length: size.bots }, (): number[] => []);
  for (const [game, { bots }] of lineups.entries()) for (const bot of bots) gamesOf[bot].push(game);
  const rows = 2 * lineups.length + size.bots;
  const links = new Int32Array(rows * players).fill(FREE);
  const botOfRound = new Int32Array(rows);
  let round = lineups.length - 1;
  for (const [bot, games] of gamesOf.entries()) {
    for (const [index, game] of inRounds(games, lineups, size).entries()) {
      if (index % players === 0) botOfRound[++round] = bot;
      link(links, game * players, round * players);
    }
  }
  return lineups.map(({ map, bots }, game) => ({
    map,
    bots: bots.map((_, seat) => botOfRound[links[game * players + seat] / players]),
  }));
}
