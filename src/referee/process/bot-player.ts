import { type Answer, formatMove, Move } from '../../engine/bomber/move.js';
import { quoted } from '../../engine/text.js';
import type { Player, Reply, Warning } from '../player.js';
import { requireWorkingRuntimes } from '../runner/empty-run.js';
import type { ProgramExit } from '../runner/program.js';
import { BotOutput } from './bot-output.js';
import type { Clock, Verdict } from './clock/clock.js';
import { Deadline } from './clock/deadline.js';
import { clockFor } from './clock/index.js';
import { type Diagnosis, diagnoseExit, diagnoseSilence } from './diagnosis.js';
import { pipesRead } from './pipes-read.js';
import { type BotToSeat, type Seating, startForSeat } from './seating.js';
import type { Borrowed } from './warm-bots.js';

const START_UP_MS = 5000;
/** How long an exit and the end of the output may take to follow each other. */
const EXIT_WAIT_MS = 150;
/** A bot that has printed this much may have been held up by a full pipe. */
const FULL_PIPE_BYTES = 8192;
const MAX_UNREAD_BYTES = 4_000_000;

/** One running bot: sends it a turn, and gives back its move or the reason that it gave none. */
export class BotPlayer implements Player {
  private readonly output: BotOutput;
  private readonly answers: Answer[] = [];
  private readonly deadline = new Deadline();
  private readonly clock: Clock;
  private turn = -1;
  private isFirstTurn = true;
  private warnings: Warning[] | undefined;
  private reply: ((reply: Reply | Promise<Reply>) => void) | undefined;
  private exit: ProgramExit | undefined;
  private exitWait: NodeJS.Timeout | undefined;
  /** Why no more answers will come. */
  private gone: Diagnosis | undefined;
  private closed: Promise<void> | undefined;

  static async start(bot: BotToSeat, seating: Seating): Promise<BotPlayer> {
    return new BotPlayer(await startForSeat(bot, seating), seating, bot);
  }

  private constructor(
    private readonly running: Borrowed,
    private readonly seating: Seating,
    private readonly bot: BotToSeat,
  ) {
    this.clock = clockFor(running.pid);
    this.output = new BotOutput(running, seating.seat, { answer: (answer) => this.take(answer), log: seating.log });
    for (const pipe of [running.stdout, running.stderr]) pipe.on('end', this.onEnding);
    running.exited.then((exit) => {
      this.exit = exit;
      this.onEnding();
    });
  }

  ask(turn: number, input: string): Promise<Reply> {
    this.isFirstTurn = this.turn < 0;
    const { stdin } = this.running;
    // Turns sent to a bot that never reads would queue without bound, so past a point they are not sent.
    if (stdin.writable && stdin.writableLength < MAX_UNREAD_BYTES) stdin.write(input);
    this.clock.start(this.limitMs);
    this.turn = turn;
    this.warnings = undefined;
    this.output.beginTurn(turn);
    if (this.isFirstTurn)
      for (const note of [this.bot, this.bot.program].flatMap(({ notes }) => notes ?? [])) this.log(note);
    else if (this.answers.length > 0) {
      const spare = formatMove(this.answers[0].move);
      this.warn('spare-move', `it answered more than once in a turn; its spare ${spare} is played now`);
    }
    return new Promise((resolve) => {
      this.reply = resolve;
      this.replyIfAble();
      if (this.reply !== undefined) this.watchClock();
    });
  }

  endInput(): void {
    this.running.stdin.end();
  }

  endTurn(): void {
    this.output.flush();
  }

  stop(): void {
    if (this.closed) return;
    const { stdout, stderr, giveBack, close } = this.running;
    const isIdle = !this.gone && !this.exitWait && !this.reply;
    for (const pipe of [stdout, stderr]) pipe.off('end', this.onEnding);
    this.deadline.close();
    clearTimeout(this.exitWait);
    this.gone ??= { kind: 'exit', cause: 'stopped', detail: 'was stopped' };
    this.fail(this.gone);
    this.output.close();
    this.closed = isIdle && giveBack ? Promise.resolve(giveBack()) : close();
  }

  /** Stops it, and resolves once none of its processes is left. */
  async close(): Promise<void> {
    this.stop();
    await this.closed;
  }

  private get limitMs(): number {
    const { timeoutMs } = this.seating;
    return timeoutMs > 0 ? timeoutMs + (this.isFirstTurn ? START_UP_MS : 0) : Infinity;
  }

  private log(text: string): void {
    this.seating.log({ turn: this.turn, seat: this.seating.seat, kind: 'warning', text });
  }

  private warn(code: Warning['code'], text: string): void {
    this.warnings = [...(this.warnings ?? []), { code, text }];
    this.log(text);
  }

  private take(answer: Answer): void {
    // No more than this can ever be played.
    if (this.answers.length < this.seating.turnLimit) this.answers.push(answer);
    this.replyIfAble();
  }

  private replyIfAble(): void {
    const answer = this.reply && this.answers.shift();
    if (!answer) return this.gone && this.fail(this.gone);
    const ms = this.clock.stop();
    if (this.clock.lateAnswer) return this.timeOut(this.clock.lateAnswer);
    if (answer.unknown !== undefined)
      this.warn('unknown-move', `unknown move ${quoted(answer.unknown)}, played as STAY`);
    this.send({ move: answer.move, ms: ms && Math.round(ms * 10) / 10, fault: null, warnings: this.warnings });
  }

  private fail({ kind, cause, detail }: Diagnosis): void {
    if (!this.reply) return;
    const fault = { turn: this.turn, kind, cause, detail: [detail, ...this.output.lastErrors()].join('\n') };
    const reply = { move: Move.None, ms: null, fault };
    const { runner, program } = this.bot;
    this.send(cause === 'stopped' ? reply : requireWorkingRuntimes(runner, program).then(() => reply));
  }

  private send(reply: Reply | Promise<Reply>): void {
    this.reply?.(reply);
    this.reply = undefined;
    this.deadline.clear();
    this.output.setPace('idle');
  }

  /** The exit or the end of the output starts the wait for the other: a child may hold the pipe, or the bot may only close it. */
  private readonly onEnding = (): void => {
    const { stdout, stderr } = this.running;
    if (this.gone || !(this.exit || stdout.readableEnded)) return;
    const leave = (): void => {
      if (this.gone) return;
      clearTimeout(this.exitWait);
      this.output.flush(true);
      this.gone = diagnoseExit(this.exit);
      this.replyIfAble();
    };
    if (this.exit && stdout.readableEnded && stderr.readableEnded) leave();
    else this.exitWait ??= setTimeout(() => this.readPipes().then(leave), EXIT_WAIT_MS);
  };

  /** Timers fire before pipes are read, so whatever is already in them gets its chance first. */
  private async readPipes(): Promise<void> {
    this.output.setPace('urgent');
    await pipesRead();
  }

  private watchClock(): void {
    const { reply, clock } = this;
    const isSettled = (): boolean => this.reply !== reply || this.exitWait !== undefined;
    this.deadline.set(clock.nextLookMs, async () => {
      await pipesRead();
      if (isSettled()) return;
      const verdict = clock.look(this.output.seen().bytesPrinted >= FULL_PIPE_BYTES);
      if (!verdict) return this.watchClock();
      await this.readPipes();
      if (!isSettled()) this.timeOut(verdict);
    });
  }

  private timeOut(verdict: Verdict): void {
    const { limitMs, isFirstTurn } = this;
    const [isInDoubt, leftInputUnread] = [verdict === 'in-doubt', this.running.hasUnreadInput()];
    this.gone = diagnoseSilence({ limitMs, isFirstTurn, isInDoubt, leftInputUnread, ...this.output.seen() });
    this.fail(this.gone);
    // It would take processor time from the bots that are still thinking.
    this.stop();
  }
}
