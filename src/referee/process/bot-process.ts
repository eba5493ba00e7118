import type { Fault } from '../../engine/bomber/fault.js';
import type { LogLine } from '../../engine/bomber/match.js';
import { type Answer, formatMove, Move, parseAnswer } from '../../engine/bomber/move.js';
import { quoted } from '../../engine/text.js';
import { errorCode } from '../../repository/files.js';

import type { Player, Reply } from '../player.js';
import { watchMemory } from '../sandbox/memory.js';
import { BotPlayer } from './bot-player.js';
import { Deadline } from './deadline.js';
import { describeExit, describeSilence, lastErrorLines } from './faults.js';
import type { ProcessGroups, Subprocess } from './groups.js';
import { Input } from './input.js';
import { decodeLine } from './output.js';
import { Pipe } from './pipe.js';
import { pipesRead } from './pipes-read.js';

const START_UP_MS = 5000;
/** How the two warnings begin. */
export const SPARE_MOVE = 'it answered more than once in a turn';
export const UNKNOWN_MOVE = 'unknown move';
/** How long an exit and the end of the output may take to follow each other. */
const PARTING_MS = 150;
const STALL_MS = 50;
const ERROR_LINES_REMEMBERED = 100;

export interface Seating {
  readonly seat: number;
  readonly seed: number;
  /** 0 waits for ever. */
  readonly timeoutMs: number;
  /** No more answers than this can ever be played, so no more are kept. */
  readonly turnLimit: number;
  log(line: LogLine): void;
}

/** One running bot: sends it a turn, and gives back its move or the reason that it gave none. */
export class BotProcess implements Player {
  private readonly subprocess: Subprocess;
  private readonly input: Input;
  private readonly stdout: Pipe;
  private readonly stderr: Pipe;
  private readonly answers: Answer[] = [];
  private readonly errorLines: string[] = [];
  private turn = -1;
  private askedAt = 0;
  private reply: ((reply: Reply) => void) | undefined;
  private readonly deadline = new Deadline();
  private parting: NodeJS.Timeout | undefined;
  /** Why no more answers will come. */
  private departure: string | undefined;
  private stopped = false;
  static start: typeof BotPlayer.start = BotPlayer.start;

  constructor(
    bot: { name: string; argv: readonly string[]; cwd?: string; maxMegabytes?: number },
    private readonly groups: ProcessGroups,
    private readonly seating: Seating,
  ) {
    const { seat, seed, timeoutMs, log } = seating;
    const env = {
      BLASTDECK_SEAT: `${seat}`,
      BLASTDECK_NAME: bot.name,
      BLASTDECK_SEED: `${seed}`,
      BLASTDECK_TIMEOUT: `${timeoutMs}`,
    };
    const subprocess = groups.start(bot.argv, { cwd: bot.cwd, env: { ...env, PYTHONUNBUFFERED: '1' } });
    this.subprocess = subprocess;
    this.input = new Input(subprocess);
    this.stdout = new Pipe(subprocess.stdout, seat, 'stdout', { take: (raw) => this.takeAnswer(raw), log });
    this.stderr = new Pipe(subprocess.stderr, seat, 'stderr', { log: (line) => this.logError(line) });
    // Whichever comes first starts the wait for the other: a child may hold the pipe, or the bot may only close it.
    const startParting = (): void => {
      if (!this.stopped) this.parting ??= setTimeout(() => this.drain().then(() => this.depart()), PARTING_MS);
    };
    subprocess.stdout.once('end', startParting);
    subprocess.once('exit', startParting);
    if (bot.maxMegabytes && subprocess.pid) {
      const endForExcess = (): void => {
        this.depart(`was ended for using more than ${bot.maxMegabytes} MB of memory`);
        groups.end(subprocess);
      };
      subprocess.once('exit', watchMemory(subprocess.pid, bot.maxMegabytes, endForExcess));
    }
    subprocess.once('close', () => this.depart());
    subprocess.then(({ cause }) => subprocess.pid ?? this.depart(`could not be started (${errorCode(cause)})`));
  }

  ask(turn: number, input: string): Promise<Reply> {
    const isFirstTurn = this.turn < 0;
    this.turn = turn;
    this.stdout.beginTurn(turn);
    this.stderr.beginTurn(turn);
    this.input.send(input);
    this.askedAt = performance.now();
    if (this.answers.length > 0 && !isFirstTurn) {
      this.warn(`${SPARE_MOVE}; its spare ${formatMove(this.answers[0].move)} is played now`);
    }
    const { timeoutMs } = this.seating;
    return new Promise((resolve) => {
      this.reply = resolve;
      this.replyIfAble();
      if (this.reply !== undefined && timeoutMs > 0)
        this.setDeadline(timeoutMs + (isFirstTurn ? START_UP_MS : 0), isFirstTurn);
    });
  }

  endInput(): void {
    this.input.end();
  }

  endTurn(): void {
    this.stdout.flush();
    this.stderr.flush();
  }

  stop(): void {
    if (this.stopped) return;
    this.stopped = true;
    this.deadline.close();
    clearTimeout(this.parting);
    this.stdout.flush(true);
    this.stderr.flush(true);
    this.groups.end(this.subprocess);
    this.input.close();
    this.stdout.close();
    this.stderr.close();
    this.subprocess.stdout.destroy();
    this.subprocess.stderr.destroy();
    this.fail('exit', 'was stopped');
  }

  private warn(text: string): void {
    this.seating.log({ turn: this.turn, seat: this.seating.seat, kind: 'warning', text });
  }

  private logError(line: LogLine): void {
    if (line.kind === 'stderr' && this.errorLines.push(line.text) > ERROR_LINES_REMEMBERED) this.errorLines.shift();
    this.seating.log(line);
  }

  private takeAnswer(raw: string): boolean {
    const answer = this.stopped ? undefined : parseAnswer(raw);
    if (!answer) return false;
    if (this.answers.length < this.seating.turnLimit) {
      this.answers.push(answer.unknown ? { ...answer, unknown: decodeLine(answer.unknown.slice(0, 80)) } : answer);
    }
    this.replyIfAble();
    return true;
  }

  private takeReply(): ((reply: Reply) => void) | undefined {
    const { reply } = this;
    this.reply = undefined;
    this.deadline.clear();
    this.stdout.setPace('idle');
    this.stderr.setPace('idle');
    return reply;
  }

  private replyIfAble(): void {
    const answer = this.reply && this.answers.shift();
    if (answer) {
      if (answer.unknown !== undefined) this.warn(`${UNKNOWN_MOVE} ${quoted(answer.unknown)}, played as STAY`);
      this.takeReply()?.({
        move: answer.move,
        ms: Math.round((performance.now() - this.askedAt) * 10) / 10,
        fault: null,
      });
    } else if (this.departure) this.fail('exit', this.departure);
  }

  private fail(kind: Fault['kind'], summary: string): void {
    this.takeReply()?.(this.faultReply(kind, summary));
  }

  private faultReply(kind: Fault['kind'], summary: string): Reply {
    this.stderr.flush(true);
    const detail = [summary, ...lastErrorLines(this.errorLines)].join('\n');
    return { move: Move.None, ms: null, fault: { turn: this.turn, kind, detail } };
  }

  private depart(why: string = describeExit(this.subprocess.exitCode, this.subprocess.signalCode)): void {
    if (this.stopped || this.departure) return;
    clearTimeout(this.parting);
    this.stdout.flush(true);
    this.departure = why;
    this.replyIfAble();
  }

  /** Timers fire before pipes are read, so whatever is already in them gets its chance first. */
  private async drain(): Promise<void> {
    this.stdout.setPace('urgent');
    this.stderr.setPace('urgent');
    await pipesRead();
  }

  private setDeadline(limitMs: number, isFirstTurn: boolean, waitMs: number = limitMs): void {
    const { reply } = this;
    this.deadline.set(waitMs, async (stalledMs) => {
      await this.drain();
      if (this.reply !== reply || this.parting) return;
      // While the referee was stalled, the bot may have been blocked on a full pipe.
      if (stalledMs > STALL_MS && waitMs === limitMs)
        this.setDeadline(limitMs, isFirstTurn, Math.min(stalledMs, limitMs - 1));
      else await this.timeOut(limitMs, isFirstTurn);
    });
  }

  private async timeOut(limitMs: number, isFirstTurn: boolean): Promise<void> {
    const reply = this.takeReply();
    const bytesPrinted = this.stdout.bytesThisTurn + this.stderr.bytesThisTurn;
    const { unfinishedLine } = this.stdout;
    const leftInputUnread = await this.input.isUnreadAfter(() => this.groups.end(this.subprocess));
    reply?.(
      this.faultReply(
        'timeout',
        describeSilence({ limitMs, isFirstTurn, leftInputUnread, bytesPrinted, unfinishedLine }),
      ),
    );
  }
}
