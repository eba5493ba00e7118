import { MAX_PLAYERS } from '../../../engine/bomber/map.js';
import type { LogLine, Match } from '../../../engine/bomber/match.js';
import { formatMove, Move } from '../../../engine/bomber/move.js';
import { narrate } from '../../../engine/bomber/narrate.js';

const MAX_LOG_LINES = 250_000;
const MAX_LOG_CHARACTERS = 24_000_000;
/** Dropping a fifth at once keeps the cost of a line constant. */
const KEPT_SHARE = 0.8;

export interface LogEntry {
  readonly turn: number;
  readonly seat: number;
  readonly kind: LogLine['kind'] | 'move' | 'event' | 'fault';
  readonly text: string;
  /** The first turn whose board it belongs beside: what a turn's moves caused shows with the next one. */
  readonly shownFrom: number;
}

/** How much each has to give up for all to shrink to `KEPT_SHARE`, when the largest give first. */
function excessOf(weights: Float64Array): Float64Array {
  let room = KEPT_SHARE * weights.reduce((sum, weight) => sum + weight);
  let ceiling = 0;
  for (const [rank, weight] of weights.toSorted().entries()) {
    ceiling = Math.min(weight, room / (weights.length - rank));
    room -= ceiling;
  }
  return weights.map((weight) => weight - ceiling);
}

/** A match's log, in order and bounded. When it is full, the noisiest bots lose their oldest lines. */
export class LogStore {
  entries: LogEntry[] = [];
  /** Changes whenever `entries` changes in any way but growing. */
  generation = 0;
  /** By seat: lines that the referee or this store did not keep. */
  readonly dropped: number[] = [];
  private characters = 0;
  private narratedTurns = 0;

  constructor(
    private readonly limits: { lines: number; characters: number } = {
      lines: MAX_LOG_LINES,
      characters: MAX_LOG_CHARACTERS,
    },
  ) {}

  log({ turn, seat, kind, text, count }: LogLine): void {
    if (count) this.dropped[seat] = (this.dropped[seat] ?? 0) + count;
    this.add({ turn, seat, kind, text, shownFrom: Math.max(turn, this.entries.at(-1)?.shownFrom ?? 0) });
  }

  /** Adds the moves and events of the turns played since it was last called. */
  narrate(match: Match): void {
    const { timeline, faults } = match;
    const isInOrder = (this.entries.at(-1)?.shownFrom ?? 0) <= this.narratedTurns;
    for (; this.narratedTurns < timeline.turns; this.narratedTurns++) {
      const turn = this.narratedTurns;
      for (const [seat, move] of timeline.moves[turn].entries()) {
        if (move !== Move.None) this.add({ turn, seat, kind: 'move', text: `>> ${formatMove(move)}`, shownFrom: turn });
      }
      for (const [seat, fault] of faults.entries()) {
        if (fault?.turn !== turn) continue;
        for (const text of `went offline: ${fault.detail}`.split('\n'))
          this.add({ turn, seat, kind: 'fault', text, shownFrom: turn + 1 });
      }
      for (const event of timeline.events[turn]) {
        for (const { seat, text } of narrate(match, event))
          this.add({ turn, seat, kind: 'event', text, shownFrom: turn + 1 });
      }
    }
    if (isInOrder) return;
    this.entries.sort((a, b) => a.shownFrom - b.shownFrom || a.turn - b.turn);
    this.generation++;
  }

  private add(entry: LogEntry): void {
    this.entries.push(entry);
    this.characters += entry.text.length;
    if (this.fullness() <= 1) return;
    do this.dropFromNoisiest();
    while (this.fullness() > (1 + KEPT_SHARE) / 2);
  }

  private fullness(): number {
    return Math.max(this.entries.length / this.limits.lines, this.characters / this.limits.characters);
  }

  private dropFromNoisiest(): void {
    const weightOf = ({ text }: LogEntry): number => 1 / this.limits.lines + text.length / this.limits.characters;
    // A bot's moves and events are weighed apart from its output, so that its own flood does not push them out.
    const sourceOf = ({ seat, kind }: LogEntry): number =>
      2 * seat + Number(kind === 'move' || kind === 'event' || kind === 'fault');
    const weights = new Float64Array(2 * MAX_PLAYERS);
    for (const entry of this.entries) weights[sourceOf(entry)] += weightOf(entry);
    const excess = excessOf(weights);
    this.entries = this.entries.filter((entry) => {
      if (excess[sourceOf(entry)] <= 0) return true;
      excess[sourceOf(entry)] -= weightOf(entry);
      this.characters -= entry.text.length;
      if (entry.kind !== 'dropped') this.dropped[entry.seat] = (this.dropped[entry.seat] ?? 0) + 1;
      return false;
    });
    this.generation++;
  }
}
