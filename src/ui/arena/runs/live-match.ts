import { LogStore } from '../../../engine/bomber/logs/store.js';
import type { Match } from '../../../engine/bomber/match.js';
import { InputError } from '../../../engine/errors.js';
import { HUMAN } from '../../../referee/launch/bot.js';
import type { MatchPlan, PreparedMatch } from '../../../referee/plan.js';
import { playMatch } from '../../../referee/play.js';
import { causeOf } from '../../../repository/files.js';
import { addToHistory, automaticRecordingFile, pruneRecordings } from '../../../repository/history.js';
import { Recorder } from '../../../repository/recordings/writer.js';
import { KeyboardPlayer } from './keyboard-player.js';

/** A match being played for the dashboard. It is recorded, and runs no further than the answers to the board on screen. */
export class LiveMatch {
  readonly match: Match;
  readonly logs: LogStore;
  readonly keyboard: KeyboardPlayer = new KeyboardPlayer();
  /** -1 when there is none. */
  readonly humanSeat: number;
  /** Why the match is not being kept, if it is not. */
  trouble: string | undefined;
  running = true;
  /** Another run may yet take its place, so it gets its row in the history only from `list`. */
  isDraft = false;
  private readonly started = new Date();
  private readonly stopping = new AbortController();
  private recorder: Recorder | undefined;
  private shownTurn = 0;
  private release: () => void = () => {};

  /** A `recordTo` that cannot be opened is refused; the automatic recording fails without stopping the match. */
  constructor(
    private readonly plan: MatchPlan,
    private readonly prepared: PreparedMatch,
    recordTo?: string,
    earlierLogs?: LogStore,
  ) {
    this.match = prepared.match;
    this.humanSeat = prepared.bots.indexOf(HUMAN);
    const { firstTurn } = this.match.setup;
    this.logs = new LogStore(this.match);
    if (earlierLogs && firstTurn > 0) this.logs.inherit(earlierLogs, firstTurn);
    this.logs.narrate();
    const noteTrouble = (error: Error): void => {
      this.trouble = `not recorded: ${causeOf(error.cause)}`;
    };
    try {
      this.recorder = new Recorder(recordTo ?? automaticRecordingFile(this.started), this.match, noteTrouble);
    } catch (error) {
      if (recordTo !== undefined || !(error instanceof InputError)) throw error;
      noteTrouble(error);
    }
  }

  get recording(): string | undefined {
    return this.recorder?.file;
  }

  get warnings(): readonly string[] {
    return this.prepared.warnings;
  }

  get humanIsPlaying(): boolean {
    return this.running && this.match.timeline.latest.isAlive(this.humanSeat);
  }

  /** Until the person at the keyboard has moved. */
  get invitation(): string | undefined {
    return this.humanIsPlaying && !this.keyboard.hasMoved
      ? `you are player ${this.humanSeat}: move to start`
      : undefined;
  }

  async run(listener: { timelineChanged(): void; logged(): void }): Promise<void> {
    const { match, logs, recorder } = this;
    const catchUp = (): void => {
      logs.narrate();
      listener.timelineChanged();
    };
    const beforeTurn = async (): Promise<void> => {
      catchUp();
      while (this.running && match.timeline.turns > this.shownTurn) {
        await new Promise<void>((resolve) => {
          this.release = resolve;
        });
      }
    };
    const entrants = this.prepared.bots.map((bot) => (bot === HUMAN ? this.keyboard : bot));
    const observers = [logs, { log: listener.logged }, ...(recorder ? [recorder] : [])];
    try {
      await playMatch(match, entrants, {
        timeoutMs: this.plan.timeoutMs,
        history: this.plan.history,
        observers,
        beforeTurn,
        signal: this.stopping.signal,
      });
    } finally {
      this.stop();
      catchUp();
    }
  }

  showing(turn: number): void {
    this.shownTurn = turn;
    this.release();
  }

  stop(): void {
    if (!this.running) return;
    this.running = false;
    this.stopping.abort();
    this.release();
    this.recorder?.close();
    if (!this.isDraft) this.list();
  }

  list(): void {
    if (!this.recorder) return;
    try {
      pruneRecordings();
      addToHistory(this.match, this.started, this.recorder.file);
    } catch (error) {
      this.trouble = `not in the history: ${causeOf(error)}`;
    }
  }
}
