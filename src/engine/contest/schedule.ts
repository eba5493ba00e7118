import { deriveSeed, Random } from '../random.js';
import type { ContestSize, Lineup } from './draw.js';
import { evenLineups } from './lineups.js';
import { evenSeats } from './seating.js';

export const MAX_GAMES = 100_000;
export const MAX_BOTS = 1000;
export const MAX_MAPS = 100;
const DEFAULT_GAMES_EACH = 40;
const GAMES_LOOKED_AHEAD = 400;

export interface Pairing {
  /** Counted from 1. */
  readonly game: number;
  readonly seed: number;
  /** An index into the contest's maps. */
  readonly map: number;
  /** By seat: an index into the contest's bots. */
  readonly bots: readonly number[];
  /** By seat: variables on top of the bot's own, so that one bot can play with many settings. */
  readonly variables?: readonly Readonly<Record<string, string>>[];
}

/** Share `index` of `count`, counted from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** About forty games each, in a number that gives every bot every seat on every map equally often. */
export function defaultGames({ bots, players, maps }: ContestSize): number {
  return Math.min(MAX_GAMES, bots * maps * Math.ceil(DEFAULT_GAMES_EACH / (players * maps)));
}

/** About forty games for each opponent, in a number that gives the one bot every seat on every map equally often. */
export function defaultGauntletGames({ bots, players, maps }: ContestSize): number {
  const round = players * maps;
  return Math.min(MAX_GAMES, round * Math.ceil((DEFAULT_GAMES_EACH * (bots - 1)) / (players - 1) / round));
}

function countGroups({ bots, players }: ContestSize): number {
  let groups = 1;
  for (let chosen = 1; chosen <= players; chosen++) groups = (groups * (bots - players + chosen)) / chosen;
  return groups;
}

function* groupsOf(bots: number, count: number): Generator<number[]> {
  if (count === 0) yield [];
  else
    for (let last = count - 1; last < bots; last++) for (const rest of groupsOf(last, count - 1)) yield [...rest, last];
}

/** Every group of bots on every map, once in each rotation of the seats. */
function fullRound({ bots, players, maps }: ContestSize, random: Random): Lineup[] {
  const lineups = [...groupsOf(bots, players)].flatMap((group) =>
    Array.from({ length: maps }, (_, map) => ({ map, bots: random.shuffled(group) })),
  );
  return Array.from({ length: players }, (_, turn) =>
    random
      .shuffled(lineups)
      .map(({ map, bots: group }) => ({ map, bots: [...group.slice(turn), ...group.slice(0, turn)] })),
  ).flat();
}

/** Puts first the games of those who have played least, so that the standings are fair part of the way through too. */
function paced(lineups: readonly Lineup[], { bots }: ContestSize): Lineup[] {
  // A slot holds one of the next games, and its load: the sum of the squares of its bots' games so far.
  const slots = Math.min(lineups.length, GAMES_LOOKED_AHEAD);
  const [gameIn, loads] = [new Int32Array(slots), new Float64Array(slots)];
  const slotsOf = Array.from({ length: bots }, (): number[] => []);
  const played = new Float64Array(bots);
  const fill = (slot: number, game: number): void => {
    gameIn[slot] = game;
    loads[slot] = game < lineups.length ? 0 : Infinity;
    for (const bot of lineups[game]?.bots ?? []) {
      loads[slot] += played[bot] * played[bot];
      slotsOf[bot].push(slot);
    }
  };
  for (let slot = 0; slot < slots; slot++) fill(slot, slot);
  return lineups.map((_, index) => {
    let best = 0;
    for (let slot = 1, least = loads[0]; slot < slots; slot++) {
      if (loads[slot] > least || (loads[slot] === least && gameIn[slot] > gameIn[best])) continue;
      best = slot;
      least = loads[slot];
    }
    const next = lineups[gameIn[best]];
    for (const bot of next.bots) {
      const own = slotsOf[bot];
      const growth = 2 * played[bot]++ + 1;
      own[own.indexOf(best)] = own[own.length - 1];
      own.pop();
      for (let place = 0; place < own.length; place++) loads[own[place]] += growth;
    }
    fill(best, index + slots);
    return next;
  });
}

/** Stored tournaments name only their seed, so what this returns for given arguments is part of their format. */
export function makeSchedule(size: ContestSize, games: number, seed: number): Pairing[] {
  const random = new Random(deriveSeed(seed));
  const roundLength = countGroups(size) * size.maps * size.players;
  const rounds = Array.from({ length: Math.floor(games / roundLength) }, () => fullRound(size, random));
  const rest = evenSeats(evenLineups(size, games % roundLength, random), size);
  return paced([...rounds.flat(), ...rest], size).map(({ map, bots }, index) => ({
    game: index + 1,
    seed: deriveSeed(seed, index + 1),
    map,
    bots,
  }));
}

export function shardOf(game: number, count: number): number {
  return 1 + ((game - 1) % count);
}

export function shareOf(schedule: readonly Pairing[], shard: Shard | null): Pairing[] {
  return schedule.filter(({ game }) => !shard || shardOf(game, shard.count) === shard.index);
}

/**
 * A duel is between bots 0 and 1, in pairs of games that share a map and a seed. Alone, the two swap seats. With a
 * field they take turns in one seat, against the same opponents.
 *
 * Where the seats are alike, a swapped game would mostly mirror the first and tell nothing new. So on `unsharedMaps`
 * it gets a seed of its own, and with that another generated map.
 */
export function duelPairing(
  game: number,
  { bots, players, maps }: ContestSize,
  seed: number,
  unsharedMaps: readonly number[] = [],
): Pairing {
  const [own, pair] = [(game - 1) % 2, Math.ceil(game / 2)];
  const map = (pair - 1) % maps;
  const hasOwnSeed = bots === 2 && own === 1 && unsharedMaps.includes(map);
  const pairing = { game, seed: hasOwnSeed ? deriveSeed(seed, pair, own) : deriveSeed(seed, pair), map };
  if (bots === 2) return { ...pairing, bots: [own, 1 - own] };
  const random = new Random(deriveSeed(pairing.seed));
  const opponents = new Set<number>();
  while (opponents.size < players - 1) opponents.add(random.between(2, bots - 1));
  return { ...pairing, bots: random.shuffled([own, ...opponents]) };
}
