import * as v from 'valibot';
import { GENERATED } from '../../engine/bomber/generate.js';
import { MAX_PLAYERS, MIN_PLAYERS, parseMap } from '../../engine/bomber/map.js';
import { MAX_TIMEOUT_MS, MAX_TURNS } from '../../engine/bomber/match.js';
import type { Lineup } from '../../engine/contest/draw.js';
import { MAX_MARGIN_ELO } from '../../engine/contest/duel.js';
import { MAX_BOTS, MAX_GAMES, MAX_MAPS, makeSchedule } from '../../engine/contest/schedule.js';
import { InputError } from '../../engine/errors.js';
import { MAX_SEED } from '../../engine/random.js';
import { printable, quoted } from '../../engine/text.js';
import { checkJson, wholeNumberSchema as whole } from '../json.js';
import { STUDENT } from '../student.js';
import { botNames, type ContestMap, MAX_VERSIONS, type Manifest } from './manifest.js';

const FORMAT = 'blastdeck-tournament';
const VERSION = 2;

const texts = v.array(v.string());
const textOrNull = v.nullable(v.string());
const map = v.union([v.literal(GENERATED), v.object({ name: v.string(), rows: texts })]);
const shard = v.pipe(
  v.object({ index: whole(1, MAX_GAMES), count: whole(1, MAX_GAMES) }),
  v.check(({ index, count }) => index <= count),
);

const HEADER = v.object({ format: v.literal(FORMAT), version: whole(1, Number.MAX_SAFE_INTEGER) });

const BOTH_VERSIONS = {
  seed: whole(0, MAX_SEED),
  games: whole(0, MAX_GAMES),
  players: whole(MIN_PLAYERS, MAX_PLAYERS),
  timeoutMs: whole(0, MAX_TIMEOUT_MS),
  turnLimit: whole(0, MAX_TURNS),
  sandbox: v.boolean(),
  shard: v.nullable(shard),
  maps: v.pipe(v.array(map), v.minLength(1), v.maxLength(MAX_MAPS)),
  leftOut: v.array(v.object({ name: v.string(), reason: v.string(), student: v.optional(STUDENT) })),
};

const VERSION_1 = v.object({
  ...BOTH_VERSIONS,
  bots: v.pipe(v.array(v.object({ name: v.string(), fingerprint: v.string() })), v.maxLength(MAX_BOTS)),
  request: v.object({ from: v.string(), bots: texts }),
});

const bot = v.object({
  name: v.string(),
  version: whole(1, MAX_VERSIONS),
  replaced: v.boolean(),
  student: v.nullable(STUDENT),
  entry: textOrNull,
  fingerprint: v.string(),
  oldFingerprint: textOrNull,
});
const amendment = v.object({
  time: v.pipe(v.string(), v.isoTimestamp(), v.endsWith('Z')),
  added: texts,
  changed: texts,
  leftOut: texts,
});

const VERSION_2 = v.object({
  ...BOTH_VERSIONS,
  stall: v.nullable(whole(1, MAX_TURNS)),
  entry: textOrNull,
  gauntlet: textOrNull,
  duel: v.nullable(v.object({ marginElo: whole(0, MAX_MARGIN_ELO) })),
  gamesAsked: whole(0, MAX_GAMES),
  gamesEach: whole(0, MAX_GAMES),
  bots: v.pipe(v.array(bot), v.maxLength(MAX_VERSIONS)),
  fromVersion1: v.boolean(),
  passedOver: v.array(v.object({ path: v.string(), reason: v.string() })),
  requests: v.array(v.object({ from: v.string(), bots: texts, entry: textOrNull })),
  batches: v.pipe(v.array(v.object({ amendment: v.nullable(amendment), lineups: texts })), v.minLength(1)),
});

function requireValid(isValid: boolean, field: string): void {
  if (!isValid) throw new InputError(`${quoted(field)} is missing or not valid`);
}

function mapFrom(stored: v.InferOutput<typeof map>): ContestMap {
  return stored === GENERATED ? stored : parseMap(stored.rows.join('\n'), 'a map', stored.name);
}

/** All the shards of a merge have one schedule, which can take a second to make. */
let lastSchedule: { key: string; lineups: Lineup[] } | undefined;

/** Version 1 is one batch, whose games are made again from the seed. */
function fromVersion1({ request, ...stored }: v.InferOutput<typeof VERSION_1>): Manifest {
  const { seed, games, players, bots, maps } = stored;
  requireValid(players <= bots.length, 'players');
  const size = { bots: bots.length, players, maps: maps.length };
  const key = JSON.stringify([size, games, seed]);
  if (lastSchedule?.key !== key)
    lastSchedule = { key, lineups: makeSchedule(size, games, seed).map(({ map, bots }) => ({ map, bots: [...bots] })) };
  return {
    ...stored,
    ...{ stall: null, entry: null, gauntlet: null, duel: null, fromVersion1: true, passedOver: [] },
    maps: maps.map(mapFrom),
    gamesAsked: games,
    gamesEach: Math.ceil((games * players) / bots.length),
    bots: bots.map((one) => ({
      ...one,
      version: 1,
      replaced: false,
      student: null,
      entry: null,
      oldFingerprint: null,
    })),
    requests: [{ ...request, entry: null }],
    batches: [{ amendment: null, lineups: lastSchedule.lineups }],
  };
}

function fromVersion2(stored: v.InferOutput<typeof VERSION_2>): Manifest {
  let games = 0;
  const parseLineup = (text: string): Lineup => {
    const [map, ...bots] = /^\d+:( \d+)+$/.test(text) ? text.split(/:? /).map(Number) : [];
    const isSeated = (one: number, seat: number): boolean => one < stored.bots.length && bots.indexOf(one) === seat;
    const hasDuelist = !stored.duel || bots.includes(games % 2);
    games++;
    requireValid(
      map < stored.maps.length && bots.length === stored.players && bots.every(isSeated) && hasDuelist,
      'batches',
    );
    return { map, bots };
  };
  const batches = stored.batches.map((batch) => ({ ...batch, lineups: batch.lineups.map(parseLineup) }));
  requireValid(games === stored.games, 'games');
  requireValid(stored.players <= stored.bots.length, 'players');
  return { ...stored, maps: stored.maps.map(mapFrom), batches };
}

function manifestFrom(json: unknown): Manifest {
  const { version } = checkJson(HEADER, json);
  if (version > VERSION)
    throw new InputError(
      `it is of version ${version}, newer than the ${VERSION} that this blastdeck reads; upgrade it`,
    );
  const manifest = version === 1 ? fromVersion1(checkJson(VERSION_1, json)) : fromVersion2(checkJson(VERSION_2, json));
  requireValid(new Set(botNames(manifest)).size === manifest.bots.length, 'bots');
  return manifest;
}

export function parseManifest(content: string, file: string): Manifest {
  try {
    return manifestFrom(JSON.parse(content));
  } catch (error) {
    if (error instanceof SyntaxError) throw new InputError(`${file}: not valid JSON: ${printable(error.message)}`);
    throw error instanceof InputError ? new InputError(`${file}: ${error.message}`) : error;
  }
}

export function formatManifest(manifest: Manifest): string {
  const batches = manifest.batches.map((batch) => ({
    amendment: batch.amendment,
    lineups: batch.lineups.map(({ map, bots }) => `${map}: ${bots.join(' ')}`),
  }));
  // The schema gives the fields one order, and keeps what could not be read back from being written.
  const fields = checkJson(VERSION_2, { ...manifest, batches });
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...fields }, null, 2)}\n`;
}
