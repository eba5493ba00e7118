import type { LogEntry } from '../../engine/bomber/logs/entry.js';
import type { LineTest } from '../../engine/bomber/logs/filter.js';
import { piecesOf } from '../../engine/bomber/logs/pieces.js';
import { faultsOn } from '../../engine/bomber/logs/store.js';
import type { Match } from '../../engine/bomber/match.js';
import { printable } from '../../engine/text.js';
import type { Speakers } from '../../repository/logged-games.js';
import { outputDrained } from '../output/output.js';

export interface LogChoice {
  readonly test: LineTest;
  readonly turns: { readonly first: number; readonly last: number };
  readonly json: boolean;
}

/** The escapes are made here, from numbers: none comes from the bot. */
function inColour(entry: LogEntry): string {
  const pieces = piecesOf(entry).map(({ text, ink: { fg, bg, bold } }) => {
    const codes = [0, bold && 1, fg !== undefined && `38;5;${fg}`, bg !== undefined && `48;5;${bg}`];
    return `\x1b[${codes.filter((code) => code !== false && code !== undefined).join(';')}m${text}`;
  });
  return `${pieces.join('')}\x1b[0m`;
}

/** Prints one match's log for `logs`, with each fault after the lines of its turn. */
export class LogPrinter {
  private readonly names: readonly string[];
  private readonly toldFaults = new Set<number>();
  private readonly hasColour = process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';

  constructor(
    private readonly match: Match,
    private readonly speakers: Speakers,
    private readonly choice: LogChoice,
    private readonly game?: number | string,
  ) {
    this.names = speakers.names.map(printable);
    if (typeof game === 'string') this.game = printable(game);
  }

  print(lines: readonly LogEntry[]): Promise<void> {
    return this.write(lines.flatMap((line) => [...this.faultsBefore(line.turn), line]));
  }

  printFaults(): Promise<void> {
    return this.write(this.faultsBefore(Infinity));
  }

  private faultsBefore(turn: number): LogEntry[] {
    const { match, toldFaults } = this;
    const entries: LogEntry[] = [];
    for (const fault of match.faults) {
      if (!fault || fault.turn >= turn || toldFaults.has(fault.turn)) continue;
      toldFaults.add(fault.turn);
      entries.push(...faultsOn(match, fault.turn));
    }
    return entries.sort((a, b) => a.turn - b.turn);
  }

  private write(entries: readonly LogEntry[]): Promise<void> {
    const { test, turns } = this.choice;
    const isWanted = (entry: LogEntry): boolean =>
      entry.turn >= turns.first &&
      entry.turn <= turns.last &&
      this.speakers.seats.includes(entry.seat) &&
      test.passes(entry);
    const text = entries
      .filter(isWanted)
      .map((entry) => `${this.format(entry)}\n`)
      .join('');
    if (text !== '') process.stdout.write(text);
    return outputDrained();
  }

  private format(entry: LogEntry): string {
    const { turn, seat, kind, text, colours } = entry;
    const [game, bot] = [this.game, this.names[seat]];
    if (this.choice.json) return JSON.stringify({ game, turn, seat, bot, kind, text });
    return `${game === undefined ? '' : `${game}\t`}${turn}\t${bot}\t${colours && this.hasColour ? inColour(entry) : text}`;
  }
}
