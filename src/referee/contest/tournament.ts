import { createHash } from 'node:crypto';
import fs from 'node:fs';
import type { Match } from '../../engine/bomber/match.js';
import type { GameResult } from '../../engine/contest/result.js';
import { InputError } from '../../engine/errors.js';
import type { TournamentFolder } from '../../repository/tournaments/folder.js';
import { isSameName } from '../../repository/tournaments/identity.js';
import { automaticFolder, rememberFolder } from '../../repository/tournaments/recent.js';
import { TournamentWriter } from '../../repository/tournaments/writer.js';
import { WarmBots } from '../process/warm-bots.js';
import { onShutdown } from '../shutdown.js';
import { amend } from './amend.js';
import type { ContestStart, TournamentPlan } from './contest-plan.js';
import type { Entrant } from './entrants.js';
import { playGame } from './game.js';
import { StarvationWatch, safeJobs } from './jobs.js';
import { inParallel } from './parallel.js';
import { type Preparation, startOrResume } from './start.js';

/** The plan that resumes a stored tournament or duel, from whichever folder the user is in now. */
export function planToResume({ path: out }: TournamentFolder): TournamentPlan {
  return { bots: [], amend: true, out };
}

/** It starts with a letter that no number has, so that a spreadsheet leaves it alone. */
function digestOf({ setup, timeline }: Match): string {
  return `x${createHash('sha256')
    .update(JSON.stringify([setup.map.rows, timeline.moves]))
    .digest('hex')
    .slice(0, 16)}`;
}

/** A tournament or a duel that holds its folder, from the moment that its bots are ready until `play` ends. */
export class Tournament {
  readonly jobs: number;
  private readonly playedBefore: number;
  private readonly startedAt = performance.now();
  private lastGameAt = 0;
  private readonly turns = { all: 0, quiet: 0 };
  /** A duel's games that have started and are not stored: null until they end, and then until those before them have. */
  private readonly underWay = new Map<number, GameResult | null>();
  private readonly starvation: StarvationWatch;
  private readonly cancelCleanup = onShutdown(() => this.close());

  private constructor(
    readonly folder: TournamentWriter,
    /** By the manifest's bots, with holes for those that cannot play. */
    private readonly entrants: readonly Entrant[],
    /** What the user should be told before the games. */
    readonly notes: readonly string[],
    jobs: number | undefined,
  ) {
    const { players, timeoutMs } = folder.manifest;
    this.playedBefore = folder.played;
    this.jobs = Math.max(1, Math.min(jobs ?? safeJobs(players), folder.total - folder.played));
    this.starvation = new StarvationWatch(this.jobs, players, timeoutMs);
  }

  /** Builds the bots and opens the folder. Everything that can be refused is refused here. */
  static async prepare(plan: TournamentPlan, preparation: Preparation = {}): Promise<Tournament> {
    if (plan.amend && plan.out === undefined) throw new InputError('--amend needs --out, the folder of the tournament');
    const { out = automaticFolder(new Date()) } = plan;
    const start = await (plan.amend ? amend : startOrResume)(plan, out, preparation);
    const tournament = await Tournament.open(out, start, plan.jobs);
    rememberFolder(out);
    return tournament;
  }

  static async open(
    out: string,
    { manifest, before, entrants, notes }: ContestStart,
    jobs?: number,
  ): Promise<Tournament> {
    const folder = await TournamentWriter.open(out, manifest, before);
    const byBot: Entrant[] = [];
    for (const [bot, { name, replaced }] of manifest.bots.entries()) {
      const entrant = !replaced && entrants.find((one) => isSameName(one.name, name));
      if (entrant) byBot[bot] = entrant;
    }
    const appeals = folder
      .keepAppealedRecordings()
      .map(({ game, kept }) => `Game ${game} is played again, and its earlier recording is kept as ${kept}`);
    return new Tournament(folder, byBot, [...notes, ...appeals], jobs);
  }

  /** Unknown until a game of this run has ended. */
  secondsLeft(): number | undefined {
    const played = this.folder.played - this.playedBefore;
    const msEach = (this.lastGameAt - this.startedAt) / played;
    const msLeft =
      msEach * (this.folder.total - this.folder.played) - Math.min(msEach, performance.now() - this.lastGameAt);
    return played === 0 ? undefined : Math.max(1, msLeft / 1000);
  }

  warning(): string | undefined {
    return this.starvation.warning();
  }

  stallNote(): string | undefined {
    const { all, quiet } = this.turns;
    if (this.folder.manifest.stall !== null || quiet <= all / 2) return undefined;
    return `${quiet} of ${all} turns came after their game's last point. In a new run, --stall N ends a game after N such turns.`;
  }

  /** Plays the games that are left, until a duel is decided or `signal` stops it. Then the folder is saved and let go. */
  async play(onGame: () => void, signal?: AbortSignal): Promise<void> {
    const { folder, entrants } = this;
    const { maps, timeoutMs, turnLimit, stall } = folder.manifest;
    const warm = new WarmBots();
    const contest = { entrants, maps, timeoutMs, turnLimit, stall: stall ?? undefined, warm };
    const decided = new AbortController();
    try {
      await inParallel(
        folder.unplayed(),
        this.jobs,
        AbortSignal.any([decided.signal, ...(signal ? [signal] : [])]),
        async (pairing, stop) => {
          if (folder.duelScore) this.underWay.set(pairing.game, null);
          const game = await playGame(contest, pairing, stop, folder.recordingOf(pairing.game));
          if (!game) return;
          if (folder.duelScore) this.addInOrder({ ...game.result, digest: digestOf(game.match) });
          else folder.add(game.result);
          this.note(game.match);
          if (folder.duelScore?.end) decided.abort();
          onGame();
        },
      );
    } finally {
      await warm.close();
      this.cancelCleanup();
      this.close();
    }
  }

  /** A duel keeps exactly the games that its verdict counts, whatever the number of jobs. */
  private addInOrder(result: GameResult): void {
    this.underWay.set(result.game, result);
    for (const [game, ended] of this.underWay) {
      if (!ended || this.folder.duelScore?.end) return;
      this.folder.add(ended);
      this.underWay.delete(game);
    }
  }

  private note(match: Match): void {
    this.lastGameAt = performance.now();
    this.turns.all += match.timeline.turns;
    this.turns.quiet += match.quietTurns;
    this.starvation.note(match);
  }

  private close(): void {
    try {
      this.folder.save();
      for (const game of this.underWay.keys()) fs.rmSync(this.folder.recordingOf(game), { force: true });
    } finally {
      this.folder.release();
    }
  }
}
