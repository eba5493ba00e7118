import { GENERATED } from '../engine/bomber/generate.js';
import { MIN_PLAYERS, requireSeats, seatsOn } from '../engine/bomber/map.js';
import { DEFAULT_TIMEOUT_MS, DEFAULT_TURNS } from '../engine/bomber/match.js';
import type { FormatRequest } from '../engine/contest/formats/format.js';
import { MAX_MAPS, type Shard } from '../engine/contest/schedule.js';
import { InputError } from '../engine/errors.js';
import { freshSeed } from '../referee/seed.js';
import { isFile } from '../repository/files.js';
import { readMap } from '../repository/maps.js';
import type { ContestMap, ContestSettings } from '../repository/tournaments/manifest.js';

const DEFAULT_PLAYERS = 4;
/** Shards that were given no seed still have to agree on one. */
const SHARDS_SEED = 1;

/** What the user asked of a contest. A setting that was not given is undefined. */
export interface ContestPlan {
  readonly bots: readonly string[];
  /** Without it, whatever is in `out` is resumed. */
  readonly format?: FormatRequest;
  readonly out?: string;
  /** Take the bots and settings of `out`, and only what is given from the plan. */
  readonly amend?: boolean;
  /** A changed bot's earlier version stays among the players. */
  readonly keepVersions?: boolean;
  readonly maps?: readonly string[];
  readonly timeoutMs?: number;
  readonly turnLimit?: number;
  readonly stall?: number;
  readonly players?: number;
  readonly seed?: number;
  readonly shard?: Shard;
  /** True confines every bot and false none. Otherwise the submissions are confined. */
  readonly sandbox?: boolean;
  readonly jobs?: number;
  /** Every folder and archive among the bots is a class. */
  readonly class?: boolean;
  readonly entry?: string;
  /** The table of choices. */
  readonly choices?: string;
  readonly handOut?: string;
  /** Settings to start from, in place of the defaults, such as those of another contest. */
  readonly defaults?: Partial<ContestSettings>;
}

export function splitMapNames(text: string): string[] {
  return text
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
}

/** Read once, so that editing a map does not change a contest under way. */
export function readContestMaps(names: readonly string[]): ContestMap[] {
  if (names.length === 0 || names.length > MAX_MAPS)
    throw new InputError(`--maps takes 1 to ${MAX_MAPS} maps, not ${names.length}`);
  return names.map((name) => (name === GENERATED && !isFile(name) ? GENERATED : readMap(name)));
}

/** The plan's settings. One that it lacks is the default, or with an amendment as it was. Seats are settled later. */
export function settingsOf(plan: ContestPlan, stored: ContestSettings | undefined): ContestSettings {
  const { format } = plan;
  const otherwise: Partial<ContestSettings> = (plan.amend || !format ? stored : plan.defaults) ?? {};
  const shard = plan.shard ?? otherwise.shard ?? null;
  return {
    seed: plan.seed ?? stored?.seed ?? otherwise.seed ?? (shard ? SHARDS_SEED : freshSeed()),
    players: plan.players ?? stored?.players ?? MIN_PLAYERS,
    timeoutMs: plan.timeoutMs ?? otherwise.timeoutMs ?? DEFAULT_TIMEOUT_MS,
    turnLimit: plan.turnLimit ?? otherwise.turnLimit ?? DEFAULT_TURNS,
    stall: plan.stall ?? otherwise.stall ?? null,
    sandbox: plan.sandbox === true || Boolean(stored?.sandbox ?? otherwise.sandbox),
    entry: plan.entry ?? otherwise.entry ?? null,
    shard,
    maps: (plan.maps ? undefined : otherwise.maps) ?? readContestMaps(plan.maps ?? [format?.defaultMap ?? GENERATED]),
  };
}

/** The seats a game: as many as were asked for, or else up to four. Every map must have them. */
export function seatsFor(asked: number | undefined, maps: readonly ContestMap[], mostSeats: number): number {
  const fixedMaps = maps.filter((map) => map !== GENERATED);
  const players = asked ?? Math.max(MIN_PLAYERS, Math.min(DEFAULT_PLAYERS, mostSeats, ...fixedMaps.map(seatsOn)));
  for (const map of fixedMaps) requireSeats(map, players);
  return players;
}

/** `--no-sandbox` holds for one run only, so that a folder never turns the sandbox off by itself. */
export function sandboxFor(plan: Pick<ContestPlan, 'sandbox'>, settings: ContestSettings): boolean | undefined {
  return plan.sandbox ?? (settings.sandbox || undefined);
}
