import { deathOf, lastEscape } from '../explain.js';
import type { Match } from '../match.js';
import { explainDeath } from '../narrate.js';

/** A death or a fault: what a timeline marks. */
export interface Incident {
  readonly kind: 'death' | 'fault';
  readonly seat: number;
  readonly turn: number;
  /** The turn whose board first shows it. */
  readonly shownFrom: number;
  /** The sentences, and the turn to look at to see what went wrong. Worked out only when asked for. */
  explain(): { lines: string[]; decisiveTurn: number };
}

export const INCIDENT_LOOKS: Readonly<Record<Incident['kind'], { mark: string; words: string }>> = {
  death: { mark: '×', words: 'died' },
  fault: { mark: '!', words: 'went offline' },
};

const FAULT_COST_THE_GAME = 'in a contest, a fault costs the game whatever the points say';

/** Deaths and faults so far, in order. */
export function incidentsOf(match: Match): Incident[] {
  const incidents: Incident[] = [];
  for (const [seat, fault] of match.faults.entries()) {
    if (fault) {
      const { turn, detail } = fault;
      const lines = [...detail.split('\n'), ...(match.setup.inContest ? [FAULT_COST_THE_GAME] : [])];
      incidents.push({
        kind: 'fault',
        seat,
        turn,
        shownFrom: turn + 1,
        explain: () => ({ lines, decisiveTurn: turn }),
      });
    }
    const death = deathOf(match.timeline, seat);
    if (!death) continue;
    const explain: Incident['explain'] = () => ({
      lines: explainDeath(match, death),
      decisiveTurn: (lastEscape(match.timeline, death) ?? death).turn,
    });
    incidents.push({ kind: 'death', seat, turn: death.turn, shownFrom: death.turn + 1, explain });
  }
  return incidents.sort((a, b) => a.turn - b.turn);
}
