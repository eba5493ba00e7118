import { GENERATED } from '../../engine/bomber/generate.js';
import { MIN_PLAYERS, requireSeats, seatsOn } from '../../engine/bomber/map.js';
import { DEFAULT_TIMEOUT_MS, DEFAULT_TURNS } from '../../engine/bomber/match.js';
import type { Shard } from '../../engine/contest/schedule.js';
import type { BotArguments, ContestMap, ContestSettings, Manifest } from '../../repository/tournaments/manifest.js';
import { distinctRequests, wayFrom } from '../../repository/tournaments/requests.js';
import type { Entrant } from './entrants.js';

const DEFAULT_PLAYERS = 4;

/** What the user asked of a tournament or a duel. A setting that was not given is undefined. */
export interface ContestPlan {
  readonly bots: readonly string[];
  readonly maps?: readonly string[];
  readonly timeoutMs?: number;
  readonly turnLimit?: number;
  readonly stall?: number;
  readonly sandbox?: boolean;
  readonly entry?: string;
  readonly players?: number;
  readonly games?: number;
  readonly seed?: number;
  readonly jobs?: number;
  readonly out?: string;
}

export interface TournamentPlan extends ContestPlan {
  readonly shard?: Shard;
  readonly gauntlet?: string;
  /** Take the bots and settings of `out`, and only what is given from the plan. */
  readonly amend?: boolean;
}

/** A contest that is ready to be played. */
export interface ContestStart {
  readonly manifest: Manifest;
  /** The stored manifest that it was made from. */
  readonly before: Manifest | undefined;
  /** The programs of the bots that can play, under the manifest's names. */
  readonly entrants: readonly Entrant[];
  /** What the user should be told before the games. */
  readonly notes: readonly string[];
}

type GameSettings = Pick<ContestSettings, 'timeoutMs' | 'turnLimit' | 'stall' | 'sandbox' | 'entry'>;

const DEFAULTS: GameSettings = {
  timeoutMs: DEFAULT_TIMEOUT_MS,
  turnLimit: DEFAULT_TURNS,
  stall: null,
  sandbox: false,
  entry: null,
};

export function gameSettingsOf(plan: ContestPlan, otherwise: GameSettings = DEFAULTS): GameSettings {
  return {
    timeoutMs: plan.timeoutMs ?? otherwise.timeoutMs,
    turnLimit: plan.turnLimit ?? otherwise.turnLimit,
    stall: plan.stall ?? otherwise.stall,
    sandbox: plan.sandbox || otherwise.sandbox,
    entry: plan.entry ?? otherwise.entry,
  };
}

/** The seats a game: as many as were asked for, or else up to four. Every map must have them. */
export function seatsFor(asked: number | undefined, maps: readonly ContestMap[], bots: number): number {
  const fixedMaps = maps.filter((map) => map !== GENERATED);
  const players = asked ?? Math.max(MIN_PLAYERS, Math.min(DEFAULT_PLAYERS, bots, ...fixedMaps.map(seatsOn)));
  for (const map of fixedMaps) requireSeats(map, players);
  return players;
}

/** The requests that a folder keeps once `bots` were named in the current folder. */
export function requestsWith(
  bots: readonly string[],
  entry: string | null,
  out: string,
  before?: Manifest,
): BotArguments[] {
  const request = bots.length > 0 ? [{ from: wayFrom(out, '.'), bots, entry }] : [];
  return distinctRequests([...request, ...(before?.requests ?? [])]);
}
