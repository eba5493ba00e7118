import type { Drawing, DrawingColour } from '../drawing.js';
import { deathOf, winningLead } from '../explain.js';
import { lastEscape } from '../hindsight/last-escape.js';
import { lostOnPoints, playLine, type TurningPoint, turningPointOf } from '../hindsight/turning-point.js';
import type { Match } from '../match.js';
import type { Move } from '../move.js';
import { explainDeath, explainLoss } from '../narrate.js';

export interface Explanation {
  readonly lines: string[];
  /** The turn to look at to see what went wrong. */
  readonly decisiveTurn: number;
  /** For that turn's board. `LINE_LEGEND` tells the colours. */
  readonly drawings?: readonly Drawing[];
}

/** What a timeline marks, and `x` explains. A `loss` is one with no turning point. */
export interface Incident {
  readonly kind: 'death' | 'winningDeath' | 'fault' | 'turningPoint' | 'loss';
  readonly seat: number;
  readonly turn: number;
  /** The turn whose board first shows it. */
  readonly shownFrom: number;
  /** Worked out only when asked for. */
  explain(): Explanation;
}

/** `words` follow the seat's name, and may be followed by "on turn N". */
export const INCIDENT_LOOKS: Readonly<Record<Incident['kind'], { mark: string; words: string }>> = {
  death: { mark: '×', words: 'died' },
  winningDeath: { mark: '×', words: 'ended the match in front' },
  fault: { mark: '!', words: 'went offline' },
  turningPoint: { mark: '◆', words: 'had its turning point' },
  loss: { mark: '', words: 'lost' },
};

export const LINE_LEGEND: readonly { colour: DrawingColour; words: string }[] = [
  { colour: 'red', words: 'played' },
  { colour: 'green', words: 'better' },
];

const FAULT_COST_THE_GAME = 'in a contest, a fault costs the game whatever the points say';

function byTurn(incidents: Incident[]): Incident[] {
  return incidents.sort((a, b) => a.turn - b.turn);
}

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
      decisiveTurn: (lastEscape(match, death) ?? death).turn,
    });
    const kind = winningLead(match, death) ? 'winningDeath' : 'death';
    incidents.push({ kind, seat, turn: death.turn, shownFrom: death.turn + 1, explain });
  }
  return byTurn(incidents);
}

function drawLines(match: Match, { seat, turn, moves }: TurningPoint): Drawing[] {
  const played = match.timeline.moves.slice(turn).map((ofTurn) => ofTurn[seat]);
  return [played, moves].flatMap((line: readonly Move[], index): Drawing[] => {
    const { colour } = LINE_LEGEND[index];
    const { cells, bombs } = playLine(match, seat, turn, line);
    const walk = cells.filter(({ x, y }, at) => x !== cells[at - 1]?.x || y !== cells[at - 1]?.y);
    return [
      { type: 'path', cells: walk, colour },
      ...bombs.map((at): Drawing => ({ type: 'mark', at, colour, text: 'B' })),
    ];
  });
}

function lossOf(match: Match, seat: number): Incident {
  const point = turningPointOf(match, seat);
  const turn = point?.turn ?? match.timeline.turns - 1;
  const explain: Incident['explain'] = () => ({
    lines: explainLoss(match, seat),
    decisiveTurn: turn,
    drawings: point && drawLines(match, point),
  });
  return { kind: point ? 'turningPoint' : 'loss', seat, turn, shownFrom: turn, explain };
}

/** All that there is to explain, in order: deaths, faults and, once the match is over, each loser's turning point. */
export function lessonsOf(match: Match): Incident[] {
  const losers = [...match.faults.keys()].filter((seat) => lostOnPoints(match, seat));
  return byTurn([...losers.map((seat) => lossOf(match, seat)), ...incidentsOf(match)]);
}

/** Those that a timeline marks. */
export function marksOf(match: Match): Incident[] {
  return lessonsOf(match).filter(({ kind }) => kind !== 'loss');
}
