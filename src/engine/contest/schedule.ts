import { deriveSeed, Random } from '../random.js';
import { evenSeats } from './seating.js';
import { evenTables, type Field, type Table } from './tables.js';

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
}

/** Share `index` of `count`, counted from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** About forty games each, in a number that gives every bot every seat on every map equally often. */
export function defaultGames({ bots, players, maps }: Field): number {
  return Math.min(MAX_GAMES, bots * maps * Math.ceil(DEFAULT_GAMES_EACH / (players * maps)));
}

function countGroups({ bots, players }: Field): number {
  let groups = 1;
  for (let chosen = 1; chosen <= players; chosen++) groups = (groups * (bots - players + chosen)) / chosen;
  return groups;
}

function* groupsOf(bots: number, size: number): Generator<number[]> {
  if (size === 0) yield [];
  else
    for (let last = size - 1; last < bots; last++) for (const rest of groupsOf(last, size - 1)) yield [...rest, last];
}

/** Every group of bots on every map, once in each rotation of the seats. */
function fullRound({ bots, players, maps }: Field, random: Random): Table[] {
  const tables = [...groupsOf(bots, players)].flatMap((group) =>
    Array.from({ length: maps }, (_, map) => ({ map, bots: random.shuffled(group) })),
  );
  return Array.from({ length: players }, (_, turn) =>
    random
      .shuffled(tables)
      .map(({ map, bots: group }) => ({ map, bots: [...group.slice(turn), ...group.slice(0, turn)] })),
  ).flat();
}

/** Puts first the games of those who have played least, so that the standings are fair part of the way through too. */
function paced(tables: readonly Table[], { bots }: Field): Table[] {
  const played = new Int32Array(bots);
  const upcoming = tables.slice(0, GAMES_LOOKED_AHEAD);
  return tables.map((_, index) => {
    const loads = upcoming.map((table) => table.bots.reduce((sum, bot) => sum + played[bot] ** 2, 0));
    const [next] = upcoming.splice(loads.indexOf(Math.min(...loads)), 1);
    if (index + GAMES_LOOKED_AHEAD < tables.length) upcoming.push(tables[index + GAMES_LOOKED_AHEAD]);
    for (const bot of next.bots) played[bot]++;
    return next;
  });
}

/** Stored tournaments name only their seed, so what this returns for given arguments is part of their format. */
export function makeSchedule(field: Field, games: number, seed: number): Pairing[] {
  const random = new Random(deriveSeed(seed));
  const roundLength = countGroups(field) * field.maps * field.players;
  const rounds = Array.from({ length: Math.floor(games / roundLength) }, () => fullRound(field, random));
  const rest = evenSeats(evenTables(field, games % roundLength, random), field);
  return paced([...rounds.flat(), ...rest], field).map((table, index) => ({
    game: index + 1,
    seed: deriveSeed(seed, index + 1),
    ...table,
  }));
}

export function shardOf(game: number, count: number): number {
  return 1 + ((game - 1) % count);
}

export function shareOf(schedule: readonly Pairing[], shard: Shard | null): Pairing[] {
  return schedule.filter(({ game }) => !shard || shardOf(game, shard.count) === shard.index);
}

/** A duel's games come in pairs that share a map and a seed, with the seats swapped. */
export function duelPairing(game: number, maps: number, seed: number): Pairing {
  const pair = (game - 1) >> 1;
  return { game, seed: deriveSeed(seed, pair + 1), map: pair % maps, bots: game % 2 === 1 ? [0, 1] : [1, 0] };
}
