import type { LogLine, Match, PlayedTurn } from '../../engine/bomber/match.js';
import { formatActions, formatPosition, GAME_ENDS } from '../../engine/bomber/transcript.js';
import type { Observer } from '../../referee/play.js';
import { onShutdown } from '../../referee/shutdown.js';
import { formatFault, formatLogLine } from './match-lines.js';

const HOLD_MS = 20;
const HOLD_CHARACTERS = 32_000;

/**
 * The transcript on standard output, and debug output and faults on standard error. Each write wakes the reader, which
 * then competes with the bots, so text is held for a moment and goes out in few writes, in the order that it came.
 */
export class MatchPrinter implements Observer {
  private actions = '';
  private held = '';
  private heldFor: NodeJS.WriteStream = process.stdout;
  private timer: NodeJS.Timeout | undefined;
  private readonly cancelCleanup = onShutdown(() => this.flush());

  constructor(private readonly match: Match) {}

  /** A turn's moves go out with the next board, while the bots think about it. */
  position(stateText: string): void {
    this.print(
      process.stdout,
      this.actions + formatPosition(stateText) + (this.match.finished ? `${GAME_ENDS}\n` : ''),
    );
  }

  turn({ moves, faults }: PlayedTurn): void {
    this.actions = formatActions(this.match.timeline.latest, moves);
    for (const [seat, fault] of faults.entries()) {
      if (fault) this.print(process.stderr, formatFault(this.match.shownNames, seat, fault.turn, fault.detail));
    }
  }

  log(line: LogLine): void {
    this.print(process.stderr, formatLogLine(this.match.setup.names, line));
  }

  close(): void {
    this.flush();
    this.cancelCleanup();
  }

  private print(stream: NodeJS.WriteStream, text: string): void {
    if (stream !== this.heldFor) this.flush();
    this.heldFor = stream;
    this.held += text;
    if (this.held.length >= HOLD_CHARACTERS) this.flush();
    else this.timer ??= setTimeout(() => this.flush(), HOLD_MS);
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.held !== '') this.heldFor.write(this.held);
    this.held = '';
  }
}
