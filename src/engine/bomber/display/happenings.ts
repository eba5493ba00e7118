import type { GameEvent } from '../events.js';
import type { Match } from '../match.js';
import { narrate } from '../narrate.js';
import { seatsIn } from '../state.js';

/** What an audience is told. `text` follows the seat's name. */
export interface Happening {
  readonly turn: number;
  readonly seat: number;
  readonly text: string;
  /** Somebody went out. */
  readonly isMajor: boolean;
}

/** Says once what happened to a seat several times in one turn. */
export function withoutRepeats<Line extends { seat: number; text: string }>(lines: readonly Line[]): Line[] {
  return lines.flatMap((line) => {
    const same = lines.filter(({ seat, text }) => seat === line.seat && text === line.text);
    if (same[0] !== line) return [];
    return same.length > 1 ? { ...line, text: `${line.text} ×${same.length}` } : line;
  });
}

function tell(match: Match, event: GameEvent): { seat: number; text: string }[] {
  if (event.type === 'offline') return [{ seat: event.seat, text: 'went offline' }];
  if (event.type !== 'death') return narrate(match, event);
  const killers = seatsIn(event.killers).map((seat) => match.shownNames[seat]);
  return [
    { seat: event.seat, text: killers.length > 0 ? `was killed by ${killers.join(' and ')}` : 'died in a blast' },
  ];
}

/** Up to `count` things that led to the board of `turn`, the newest first. */
export function latestHappenings(match: Match, turn: number, count: number): Happening[] {
  const found: Happening[] = [];
  for (let earlier = turn - 1; earlier >= 0 && found.length < count; earlier--) {
    const ofTurn = match.timeline.events[earlier].flatMap((event) =>
      tell(match, event).map((told) => ({
        ...told,
        turn: earlier,
        isMajor: event.type === 'death' || event.type === 'offline',
      })),
    );
    found.push(...withoutRepeats(ofTurn).sort((a, b) => Number(b.isMajor) - Number(a.isMajor)));
  }
  return found.slice(0, count);
}
