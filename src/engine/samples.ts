import { type Match, rankOf } from './bomber/match.js';
import { formatMove, Move } from './bomber/move.js';
import { formatState } from './bomber/protocol.js';
import { type GameState, seatsIn } from './bomber/state.js';
import { step } from './bomber/turn.js';
import { placesOf } from './contest/result.js';

/** A bomb with its owners, which the protocol's text does not tell. */
export interface ListedBomb {
  readonly x: number;
  readonly y: number;
  readonly count: number;
  readonly range: number;
  readonly owners: readonly number[];
}

/** A position, what was played in it, and how the game ended. The lists are by seat. */
export interface Sample {
  readonly game: number;
  readonly turn: number;
  readonly input: string;
  readonly bombs: readonly ListedBomb[];
  readonly bots: readonly string[];
  readonly scores: readonly number[];
  /** Null in a game's last position. A move is null for a player who is out, or goes offline on this turn. */
  readonly moves: readonly (string | null)[] | null;
  /** Null for a game that was cut short. */
  readonly places: readonly number[] | null;
}

/** In the order of the board's text, so that equal positions give equal lists. */
export function listBombs(state: GameState): ListedBomb[] {
  const bombs: ListedBomb[] = [];
  for (let bomb = 0; bomb < state.bombCount; bomb++) {
    bombs.push({
      x: state.xOf(state.bombCell[bomb]),
      y: state.yOf(state.bombCell[bomb]),
      count: state.bombDue[bomb] - state.turn,
      range: state.bombRange[bomb],
      owners: seatsIn(state.bombOwners[bomb]),
    });
  }
  return bombs.sort((a, b) => a.y - b.y || a.x - b.x);
}

/** By seat, and null until the match is over. */
export function finalPlaces(
  { finished, setup, timeline, faults }: Match,
  inContest: boolean | undefined = setup.inContest,
): number[] | null {
  if (!finished) return null;
  const seats = faults.map((fault, seat) => ({ points: timeline.latest.score[seat], fault }));
  return inContest ? placesOf({ seats }) : seats.map((_, seat) => rankOf(timeline.latest, seat));
}

/** Every position from where these bots took over, the last one too. */
export function* samplesOf(match: Match, game: number, inContest?: boolean): Generator<Sample> {
  const { timeline, setup, shownNames: bots } = match;
  const places = finalPlaces(match, inContest);
  for (const state = timeline.stateAt(Math.min(setup.firstTurn, timeline.turns)); ; ) {
    const played = timeline.moves.at(state.turn);
    const moves = played?.map((move, seat) => (state.isAlive(seat) && move !== Move.None ? formatMove(move) : null));
    const input = `${formatState(state, setup.names)}END\n`;
    const scores = [...state.score];
    yield { game, turn: state.turn, input, bombs: listBombs(state), bots, scores, moves: moves ?? null, places };
    if (!played) return;
    step(state, played);
  }
}
