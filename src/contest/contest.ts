import type { Match } from '../engine/bomber/match.js';
import type { GameResult } from '../engine/contest/result.js';
import type { Pairing } from '../engine/contest/schedule.js';
import { InputError, JobError } from '../engine/errors.js';
import { plural } from '../engine/text.js';
import { safeJobs, usableCores } from '../referee/cores.js';
import { watchForChanges } from '../referee/launch/sources/changes.js';
import { inParallel } from '../referee/parallel.js';
import { WarmBots } from '../referee/process/warm-bots.js';
import { onShutdown } from '../referee/shutdown.js';
import { removeFile } from '../repository/files.js';
import { botNames } from '../repository/tournaments/manifest.js';
import { automaticFolder, rememberFolder } from '../repository/tournaments/recent.js';
import { TournamentWriter } from '../repository/tournaments/writer.js';
import { digestOf, type Entrant, playGame } from './game.js';
import type { ImportObserver } from './import/import.js';
import { type ContestPlan, sandboxFor } from './plan.js';
import { type ContestStart, startContest } from './start.js';
import { buildStored, storedWork } from './stored.js';

function isInDoubt({ seats }: GameResult): boolean {
  return seats.some(({ fault }) => fault?.isInDoubt);
}

/** Builds, from the folder and from nothing else, every bot that may still have to play. */
async function entrantsOf(
  folder: TournamentWriter,
  { works }: ContestStart,
  plan: ContestPlan,
  { signal }: ImportObserver,
): Promise<Entrant[]> {
  const { bots, settings } = folder.manifest;
  const unplayed = folder.unplayed();
  const needed =
    folder.format.add && unplayed.length > 0 ? [...bots.keys()] : new Set(unplayed.flatMap((game) => game.bots));
  const [names, entrants]: [string[], Entrant[]] = [botNames(folder.manifest), []];
  await inParallel(needed, usableCores(), signal, async (index) => {
    const stored = bots[index];
    const work = works.get(index) ?? (await storedWork(stored, folder.path));
    if (work instanceof InputError) throw new JobError(`${stored.name} cannot play: ${work.message}`);
    const bot = await buildStored(stored, work, sandboxFor(plan, settings));
    entrants[index] = {
      name: names[index],
      bot,
      fingerprint: stored.fingerprint,
      requireUnchanged: watchForChanges(bot),
    };
  });
  signal?.throwIfAborted();
  return entrants;
}

/** A contest of any format. It holds its folder from the moment that its bots are ready until `play` ends. */
export class Contest {
  readonly jobs: number;
  /** The games that are being played now. */
  readonly running: Set<Pairing> = new Set();
  private readonly playedBefore: number;
  private readonly startedAt = performance.now();
  private lastGameAt = 0;
  private readonly turns = { all: 0, quiet: 0 };
  /** Games that have started and are not stored: null until they end, and then until they may be stored. */
  private readonly underWay = new Map<number, GameResult | null>();
  private readonly cancelCleanup = onShutdown(() => this.close());

  private constructor(
    readonly folder: TournamentWriter,
    /** By the manifest's bots, with holes for those that have no game left. */
    private readonly entrants: readonly Entrant[],
    /** What the user should be told before the games. */
    readonly notes: readonly string[],
    jobs: number | undefined,
  ) {
    this.playedBefore = folder.played;
    this.jobs = Math.max(1, Math.min(jobs ?? safeJobs(folder.manifest.settings.players), folder.total - folder.played));
  }

  /** Imports and builds the bots, and opens the folder. */
  static async prepare(plan: ContestPlan, observer: ImportObserver = {}): Promise<Contest> {
    if (plan.amend && plan.out === undefined) throw new InputError('--amend needs --out, the folder of the tournament');
    const { out = automaticFolder('tournaments') } = plan;
    const start = await startContest(plan, out, observer);
    const folder = await TournamentWriter.open(out, start);
    const cancelRelease = onShutdown(() => folder.release());
    try {
      const entrants = await entrantsOf(folder, start, plan, observer);
      const appeals = folder
        .keepAppealedRecordings()
        .map(({ game, kept }) => `Game ${game} is played again, and its earlier recording is kept as ${kept}`);
      rememberFolder(out);
      return new Contest(folder, entrants, [...start.notes, ...appeals], plan.jobs);
    } catch (error) {
      folder.release();
      throw error;
    } finally {
      cancelRelease();
    }
  }

  /** Unknown until a game of this run has ended. */
  secondsLeft(): number | undefined {
    const played = this.folder.played - this.playedBefore;
    const msEach = (this.lastGameAt - this.startedAt) / played;
    const msLeft =
      msEach * (this.folder.total - this.folder.played) - Math.min(msEach, performance.now() - this.lastGameAt);
    return played === 0 ? undefined : Math.max(1, msLeft / 1000);
  }

  /** What makes the results less than sure. */
  warning(): string | undefined {
    const count = this.folder.results().filter(isInDoubt).length;
    if (count === 0) return undefined;
    return `${plural(count, 'game has', 'games have')} a timeout that may be the machine's doing, even when played alone. Delete their rows from games.csv, and resume on a quieter machine.`;
  }

  /** For people, once the games have ended. */
  afterword(): string[] {
    const { all, quiet } = this.turns;
    const couldStall = this.folder.manifest.settings.stall === null && quiet > all / 2;
    const stall = `${quiet} of ${all} turns came after their game's last point. In a new run, --stall N ends a game after N such turns.`;
    return [...this.folder.ownTables.notes, ...(couldStall ? [stall] : [])];
  }

  /** Plays the games that are left, until the format is done or `signal` stops it. Then the folder is saved and let go. */
  async play(onGame: () => void, signal?: AbortSignal): Promise<void> {
    const warm = new WarmBots();
    const ended = new AbortController();
    const stop = AbortSignal.any([ended.signal, ...(signal ? [signal] : [])]);
    const playOne = async (pairing: Pairing, stopGame: AbortSignal, isAlone: boolean): Promise<boolean> => {
      const { folder, entrants } = this;
      const recording =
        folder.format.isRecorded?.(pairing.game) === false ? undefined : folder.recordingOf(pairing.game);
      this.underWay.set(pairing.game, null);
      this.running.add(pairing);
      const game = await playGame(
        { ...folder.manifest.settings, entrants, warm },
        pairing,
        stopGame,
        recording,
      ).finally(() => this.running.delete(pairing));
      if (!game || (isInDoubt(game.result) && !isAlone)) return false;
      this.store(game.result, game.match);
      if (folder.format.isOver) ended.abort();
      onGame();
      return true;
    };
    try {
      // Each round plays the games that the results so far have made known.
      for (let round = this.nextGames(); round.length > 0 && !stop.aborted; round = this.nextGames()) {
        const inDoubt: Pairing[] = [];
        function* untilDoubt(): Generator<Pairing> {
          for (const pairing of round) if (inDoubt.length === 0) yield pairing;
        }
        await inParallel(untilDoubt(), this.jobs, stop, async (pairing, stopGame) => {
          if (!(await playOne(pairing, stopGame, false))) inDoubt.push(pairing);
        });
        await inParallel(inDoubt, 1, stop, async (pairing, stopGame) => void (await playOne(pairing, stopGame, true)));
      }
    } finally {
      await warm.close();
      this.cancelCleanup();
      this.close();
    }
  }

  private nextGames(): Pairing[] {
    return this.folder.unplayed().filter(({ game }) => !this.underWay.has(game));
  }

  /** A format that reads results gets exactly the games that it counts, in order, whatever the number of jobs. */
  private store(played: GameResult, match: Match): void {
    const { folder, underWay } = this;
    this.lastGameAt = performance.now();
    this.turns.all += match.timeline.turns;
    this.turns.quiet += match.quietTurns;
    underWay.set(played.game, folder.format.needsDigest ? { ...played, digest: digestOf(match) } : played);
    for (const [game, result] of underWay) {
      if (folder.format.isOver || (!result && folder.format.add)) return;
      if (!result) continue;
      folder.add(result);
      underWay.delete(game);
    }
  }

  private close(): void {
    try {
      this.folder.save();
      for (const game of this.underWay.keys()) removeFile(this.folder.recordingOf(game));
    } finally {
      this.folder.release();
    }
  }
}
