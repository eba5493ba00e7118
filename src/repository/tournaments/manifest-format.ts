import * as v from 'valibot';
import { GENERATED } from '../../engine/bomber/generate.js';
import { MAX_PLAYERS, MIN_PLAYERS, parseMap } from '../../engine/bomber/map.js';
import { MAX_TIMEOUT_MS, MAX_TURNS } from '../../engine/bomber/match.js';
import { MAX_GAMES, MAX_MAPS } from '../../engine/contest/schedule.js';
import { InputError } from '../../engine/errors.js';
import { MAX_SEED } from '../../engine/random.js';
import { checkJson, wholeNumberSchema as whole } from '../json.js';
import { STUDENT } from '../student.js';
import { botNames, type ContestSettings, MAX_VERSIONS, type Manifest } from './manifest.js';

export const VERSION = 3;
const HEADER = v.object({ format: v.literal('blastdeck-tournament'), version: whole(1, Number.MAX_SAFE_INTEGER) });

const texts = v.array(v.string());
const textOrNull = v.nullable(v.string());

const SETTINGS = v.object({
  seed: whole(0, MAX_SEED),
  players: whole(MIN_PLAYERS, MAX_PLAYERS),
  timeoutMs: whole(0, MAX_TIMEOUT_MS),
  turnLimit: whole(0, MAX_TURNS),
  stall: v.nullable(whole(1, MAX_TURNS)),
  sandbox: v.boolean(),
  entry: textOrNull,
  shard: v.nullable(
    v.pipe(
      v.object({ index: whole(1, MAX_GAMES), count: whole(1, MAX_GAMES) }),
      v.check(({ index, count }) => index <= count),
    ),
  ),
  maps: v.pipe(
    v.array(v.union([v.literal(GENERATED), v.object({ name: v.string(), rows: texts })])),
    v.minLength(1),
    v.maxLength(MAX_MAPS),
  ),
});

const WORK = {
  name: v.string(),
  student: v.nullable(STUDENT),
  alias: textOrNull,
  origin: v.variant('kind', [
    v.object({ kind: v.literal('snapshot'), folder: v.pipe(v.string(), v.regex(/^bots\/[^./\\][^/\\]*\/[\w-]+$/)) }),
    v.object({ kind: v.literal('bundled'), name: v.string(), number: whole(1, MAX_VERSIONS) }),
    v.object({ kind: v.literal('command'), line: v.string(), folders: texts }),
    v.object({ kind: v.literal('none') }),
  ]),
  fingerprint: v.string(),
  entry: textOrNull,
  choice: textOrNull,
};

const BOT = v.object({
  ...WORK,
  version: whole(1, MAX_VERSIONS),
  replaced: v.boolean(),
  isKept: v.optional(v.boolean()),
  isNamed: v.boolean(),
  args: texts,
  env: v.record(v.string(), v.string()),
  date: textOrNull,
  contentHash: v.string(),
  isHandOut: v.boolean(),
  oldFingerprints: texts,
});

const AMENDMENT = v.object({
  time: v.pipe(v.string(), v.isoTimestamp(), v.endsWith('Z')),
  added: texts,
  changed: texts,
  leftOut: texts,
  games: whole(0, MAX_GAMES),
});

const MANIFEST = v.object({
  settings: SETTINGS,
  bots: v.pipe(v.array(BOT), v.maxLength(MAX_VERSIONS)),
  leftOut: v.array(v.object({ ...WORK, reason: v.string(), candidates: v.optional(texts) })),
  superseded: v.array(v.object({ name: v.string(), fingerprint: v.string() })),
  handOut: texts,
  passedOver: v.array(v.object({ path: v.string(), reason: v.string() })),
  amendments: v.array(AMENDMENT),
  schedule: v.looseObject({ kind: v.string() }),
});

/** Refuses what is no manifest, or one of a later release. */
export function versionOf(json: unknown): number {
  const { version } = checkJson(HEADER, json);
  if (version <= VERSION) return version;
  throw new InputError(`it is of version ${version}, newer than the ${VERSION} that this blastdeck reads; upgrade it`);
}

function settingsFrom(settings: v.InferOutput<typeof SETTINGS>): ContestSettings {
  const maps = settings.maps.map((map) => (map === GENERATED ? map : parseMap(map.rows.join('\n'), 'a map', map.name)));
  return { ...settings, maps };
}

export function manifestFrom(json: unknown): Manifest {
  const { settings, schedule, ...rest } = checkJson(MANIFEST, json);
  if (new Set(botNames(rest)).size < rest.bots.length) throw new InputError('"bots" is missing or not valid');
  if (settings.players > rest.bots.length) throw new InputError('"players" is missing or not valid');
  return { ...rest, settings: settingsFrom(settings), format: schedule };
}

export function formatManifest(manifest: Manifest): string {
  // The schema gives the fields one order, and keeps what could not be read back from being written.
  const fields = checkJson(MANIFEST, { ...manifest, schedule: manifest.format });
  return `${JSON.stringify({ format: HEADER.entries.format.literal, version: VERSION, ...fields }, null, 2)}\n`;
}
