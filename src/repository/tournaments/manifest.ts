import { GENERATED } from '../../engine/bomber/generate.js';
import { type BomberMap, MAX_PLAYERS, MIN_PLAYERS, parseMap } from '../../engine/bomber/map.js';
import { MAX_TIMEOUT_MS, MAX_TURNS } from '../../engine/bomber/match.js';
import {
  MAX_BOTS,
  MAX_GAMES,
  MAX_MAPS,
  makeSchedule,
  type Pairing,
  type Shard,
} from '../../engine/contest/schedule.js';
import { InputError } from '../../engine/errors.js';
import { MAX_SEED } from '../../engine/random.js';
import { printable } from '../../engine/text.js';
import { list, need, text, whole } from '../json.js';

const FORMAT = 'blastdeck-tournament';
const VERSION = 1;

/** `generated` stands for a new map each game. */
export type ContestMap = BomberMap | typeof GENERATED;

export interface LeftOut {
  readonly name: string;
  readonly reason: string;
}

/** What a tournament is. Runs with equal manifests play the same games. */
export interface Manifest {
  readonly seed: number;
  readonly games: number;
  readonly players: number;
  readonly timeoutMs: number;
  readonly turnLimit: number;
  readonly sandbox: boolean;
  readonly shard: Shard | null;
  readonly maps: readonly ContestMap[];
  /** By name, so that the order of arguments does not matter. */
  readonly bots: readonly { readonly name: string; readonly fingerprint: string }[];
  /** This and `request` are notes, and are never compared. */
  readonly leftOut: readonly LeftOut[];
  /** The bots and maps as they were typed, in the folder `from`, which is relative to the tournament's. */
  readonly request: { readonly from: string; readonly bots: readonly string[]; readonly maps: readonly string[] };
}

export function mapName(map: ContestMap): string {
  return map === GENERATED ? map : map.name;
}

export function botNames({ bots }: Manifest): string[] {
  return bots.map(({ name }) => name);
}

export function scheduleOf({ bots, players, maps, games, seed }: Manifest): Pairing[] {
  return makeSchedule({ bots: bots.length, players, maps: maps.length }, games, seed);
}

export function formatManifest(manifest: Manifest): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...manifest }, null, 2)}\n`;
}

function texts(value: unknown, what: string): string[] {
  return list(value, what).map((item) => text(item, what));
}

function mapFrom(value: unknown): ContestMap {
  if (value === GENERATED) return value;
  const { name, rows } = Object(value);
  return parseMap(texts(rows, '"maps"').join('\n'), 'a map', text(name, '"maps"'));
}

function shardFrom(value: unknown): Shard | null {
  if (value === null) return null;
  const count = whole(Object(value).count, MAX_GAMES, '"shard"');
  const index = whole(Object(value).index, count, '"shard"');
  need(index > 0, '"shard"');
  return { index, count };
}

function manifestFrom(fields: Record<string, unknown>): Manifest {
  need(fields.format === FORMAT, '"format"');
  const version = whole(fields.version, Number.MAX_SAFE_INTEGER, '"version"');
  if (version > VERSION) {
    throw new InputError(
      `it is of version ${version}, newer than the ${VERSION} that this blastdeck reads; upgrade it`,
    );
  }
  const bots = list(fields.bots, '"bots"').map((bot) => ({
    name: text(Object(bot).name, '"bots"'),
    fingerprint: text(Object(bot).fingerprint, '"bots"'),
  }));
  const maps = list(fields.maps, '"maps"').map(mapFrom);
  const players = whole(fields.players, Math.min(MAX_PLAYERS, bots.length), '"players"');
  const request = Object(fields.request);
  need(bots.length <= MAX_BOTS && new Set(bots.map(({ name }) => name)).size === bots.length, '"bots"');
  need(maps.length > 0 && maps.length <= MAX_MAPS, '"maps"');
  need(players >= MIN_PLAYERS, '"players"');
  need(typeof fields.sandbox === 'boolean', '"sandbox"');
  return {
    seed: whole(fields.seed, MAX_SEED, '"seed"'),
    games: whole(fields.games, MAX_GAMES, '"games"'),
    players,
    timeoutMs: whole(fields.timeoutMs, MAX_TIMEOUT_MS, '"timeoutMs"'),
    turnLimit: whole(fields.turnLimit, MAX_TURNS, '"turnLimit"'),
    sandbox: fields.sandbox,
    shard: shardFrom(fields.shard),
    maps,
    bots,
    leftOut: list(fields.leftOut, '"leftOut"').map((entry) => ({
      name: text(Object(entry).name, '"leftOut"'),
      reason: text(Object(entry).reason, '"leftOut"'),
    })),
    request: {
      from: text(request.from, '"request"'),
      bots: texts(request.bots, '"request"'),
      maps: texts(request.maps, '"request"'),
    },
  };
}

export function parseManifest(content: string, file: string): Manifest {
  try {
    return manifestFrom(Object(JSON.parse(content)));
  } catch (error) {
    if (error instanceof SyntaxError) throw new InputError(`${file}: not valid JSON: ${printable(error.message)}`);
    throw error instanceof InputError ? new InputError(`${file}: ${error.message}`) : error;
  }
}
