import path from 'node:path';
import { GENERATED } from '../../engine/bomber/generate.js';
import { MIN_PLAYERS, requireSeats, seatsOn } from '../../engine/bomber/map.js';
import { defaultGames, type Shard } from '../../engine/contest/schedule.js';
import { InputError } from '../../engine/errors.js';
import { exists, isFile } from '../../repository/files.js';
import { isTournamentFolder, readManifest, type TournamentFolder } from '../../repository/tournaments/folder.js';
import type { ContestMap, Manifest } from '../../repository/tournaments/manifest.js';
import { automaticFolder, rememberFolder } from '../../repository/tournaments/recent.js';
import { TournamentWriter } from '../../repository/tournaments/writer.js';
import { isBundledBot, splitBotSpec } from '../launch/prepare.js';
import { freshSeed } from '../seed.js';
import { onShutdown } from '../shutdown.js';
import { candidatesFor } from './candidates.js';
import { type Entrant, type EntryOptions, enter, type Field } from './entrants.js';
import { playGame, readContestMaps } from './game.js';
import { StarvationWatch, safeJobs } from './jobs.js';
import { inParallel } from './parallel.js';

export const DEFAULT_MAP = 'classic';
const DEFAULT_PLAYERS = 4;
/** Shards that were given no seed still have to agree on one. */
const SHARDS_SEED = 1;

/** A tournament as the user asked for it. */
export interface TournamentPlan {
  readonly bots: readonly string[];
  readonly maps: readonly string[];
  readonly timeoutMs: number;
  readonly turnLimit: number;
  readonly sandbox: boolean;
  readonly players?: number;
  readonly games?: number;
  readonly seed?: number;
  readonly jobs?: number;
  readonly shard?: Shard;
  readonly out?: string;
}

function seatsFor(plan: TournamentPlan, maps: readonly ContestMap[], { entrants, leftOut }: Field): number {
  const fixedMaps = maps.filter((map) => map !== GENERATED);
  const players =
    plan.players ?? Math.max(MIN_PLAYERS, Math.min(DEFAULT_PLAYERS, entrants.length, ...fixedMaps.map(seatsOn)));
  for (const map of fixedMaps) requireSeats(map, players);
  if (entrants.length >= players) return players;
  const reasons = leftOut.slice(0, 5).map(({ reason }) => `\n${reason}`);
  throw new InputError(`a game needs ${players} bots, and only ${entrants.length} can run${reasons.join('')}`);
}

/** The plan that takes a stored tournament up again, from whichever folder the user is in now. */
export function planToResume({ manifest, path: out }: TournamentFolder): TournamentPlan {
  const { request, shard, seed, games, players, timeoutMs, turnLimit, sandbox } = manifest;
  const from = path.resolve(out, request.from);
  const located = (what: string): string =>
    from !== process.cwd() && exists(path.resolve(from, what)) ? path.resolve(from, what) : what;
  const bots = request.bots.map((spec) => {
    const { name, what } = splitBotSpec(spec);
    return (name === undefined ? '' : `${name}=`) + (isBundledBot(what) ? what : located(what));
  });
  const maps = request.maps.map((map) => (isFile(located(map)) ? located(map) : map));
  return { bots, maps, seed, games, players, timeoutMs, turnLimit, sandbox, shard: shard ?? undefined, out };
}

/** A tournament that holds its folder, from the moment that its bots are ready until `play` ends. */
export class Tournament {
  readonly jobs: number;
  /** The games of this folder's share. */
  readonly total: number;
  private readonly playedBefore: number;
  private readonly startedAt = performance.now();
  private lastGameAt = 0;
  private readonly starvation: StarvationWatch;
  private readonly cancelCleanup = onShutdown(() => this.close());

  private constructor(
    readonly folder: TournamentWriter,
    private readonly entrants: readonly Entrant[],
    jobs: number | undefined,
  ) {
    const { players, timeoutMs } = folder.manifest;
    const left = folder.unplayed().length;
    this.playedBefore = folder.played;
    this.total = folder.played + left;
    this.jobs = Math.max(1, Math.min(jobs ?? safeJobs(players), left));
    this.starvation = new StarvationWatch(this.jobs, players, timeoutMs);
  }

  /** Compiles the bots and opens the folder. Everything that can be refused is refused here. */
  static async prepare(plan: TournamentPlan, options: Omit<EntryOptions, 'sandbox'> = {}): Promise<Tournament> {
    const { timeoutMs, turnLimit, sandbox, shard = null, out = automaticFolder(new Date()) } = plan;
    const maps = readContestMaps(plan.maps);
    const field = await enter(candidatesFor(plan.bots, out), { ...options, sandbox });
    const entrants = field.entrants.sort((a, b) => (a.name < b.name ? -1 : 1));
    const players = seatsFor(plan, maps, field);
    const storedSeed = isTournamentFolder(out) ? readManifest(out).seed : undefined;
    const manifest: Manifest = {
      seed: plan.seed ?? storedSeed ?? (shard ? SHARDS_SEED : freshSeed()),
      games: plan.games ?? defaultGames({ bots: entrants.length, players, maps: maps.length }),
      ...{ players, timeoutMs, turnLimit, sandbox, shard, maps },
      bots: entrants.map(({ name, fingerprint }) => ({ name, fingerprint })),
      leftOut: field.leftOut,
      request: { from: path.relative(out, '.'), bots: plan.bots, maps: plan.maps },
    };
    const folder = await TournamentWriter.open(out, manifest);
    rememberFolder(out);
    return new Tournament(folder, entrants, plan.jobs);
  }

  /** Unknown until a game of this run has ended. */
  secondsLeft(): number | undefined {
    const played = this.folder.played - this.playedBefore;
    const msEach = (this.lastGameAt - this.startedAt) / played;
    const msLeft = msEach * (this.total - this.folder.played) - Math.min(msEach, performance.now() - this.lastGameAt);
    return played === 0 ? undefined : Math.max(1, msLeft / 1000);
  }

  warning(): string | undefined {
    return this.starvation.warning();
  }

  /** Plays the games that are left, until `signal` stops it. Then the tables are written and the folder is let go. */
  async play(onGame: () => void, signal?: AbortSignal): Promise<void> {
    const { folder, entrants } = this;
    try {
      await inParallel(folder.unplayed(), this.jobs, signal, async (pairing, stop) => {
        const game = await playGame({ ...folder.manifest, entrants }, pairing, stop, folder.recordingOf(pairing.game));
        if (!game) return;
        folder.add(game.result);
        this.lastGameAt = performance.now();
        this.starvation.note(game.match);
        onGame();
      });
    } finally {
      this.cancelCleanup();
      this.close();
    }
  }

  private close(): void {
    try {
      this.folder.save();
    } finally {
      this.folder.release();
    }
  }
}
