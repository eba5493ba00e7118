import { parseMap } from '../../engine/bomber/map.js';
import { Move } from '../../engine/bomber/move.js';
import { addBomb, Cell, FLARE_SHIFT, FLARE_TURNS, type GameState, startState } from '../../engine/bomber/state.js';
import { step } from '../../engine/bomber/turn.js';
import { readMap } from '../../repository/maps.js';

/** Positions to send, in order, to one run of a bot. Each begins at turn 0, since a bot may set itself up then. */
export interface Trial {
  readonly seat: number;
  readonly states: readonly GameState[];
}

export interface CheckPosition {
  readonly name: string;
  /** The likely fix for a bot that passes the plain trials and fails these. */
  readonly fix: string;
  readonly trials: readonly Trial[];
}

export const SCRIPT_MOVES: Record<string, Move> = {
  '.': Move.Stay,
  L: Move.Left,
  R: Move.Right,
  U: Move.Up,
  D: Move.Down,
  B: Move.Bomb,
  '-': Move.None,
};

/** The start, and the position after each turn of `scripts`: a letter a move, by seat. The engine keeps them legal. */
function played(start: GameState, scripts: readonly string[]): GameState[] {
  const states = [start];
  for (let turn = 0; scripts.some((script) => turn < script.length); turn++) {
    const state = states[turn].clone();
    step(
      state,
      Array.from({ length: state.players }, (_, seat) => SCRIPT_MOVES[scripts[seat]?.[turn] ?? '.']),
    );
    states.push(state);
  }
  return states;
}

function startOn(map: string, players: number): GameState {
  return startState(map.includes('\n') ? parseMap(map, 'check') : readMap(map), players);
}

function withLongRange(): GameState[] {
  const start = startOn('0..............\n.#X#X#X#X#X#X#.\n..............1', 2);
  const later = Object.assign(start.clone(), { turn: 300 });
  later.range.set([12, 10]);
  later.maxBombs.set([11, 10]);
  later.bombsInHand.set([11, 10]);
  later.score.set([1260, 1080]);
  return [start, ...played(later, ['BDDR.....', 'BUUL.....'])];
}

/** A flare kills, so no match leaves a player in one; a bot that splits cells properly reads this all the same. */
function withPlayerInFlare(): GameState[] {
  const [start, , , moved] = played(startOn('0..1.\n.#.#.\n....2', 3), ['DD.']);
  const cell = moved.position[1];
  addBomb(moved, cell, 1, 1, 1 << 1);
  moved.bombsInHand[1] = 0;
  moved.cells[cell] = Cell.Bomb | ((moved.turn + FLARE_TURNS) << FLARE_SHIFT);
  return [start, moved];
}

/** An ordinary opening on the contest's board, up to the first blasts. */
export function plainTrial(): Trial {
  return { seat: 0, states: played(startOn('classic', 4), ['RBLD........', 'LBRD', 'RBLU', 'LBRU']) };
}

export function awkwardPositions(): CheckPosition[] {
  const crowd = played(startOn('0.1..\n.#.#.\n2....', 3), ['R.B.RR', 'L.BLDD', 'UUR.BR']);
  const flares = played(startOn('1.B...\n2.....\n.....0', 3), ['', 'RBDRRU...BRR......', 'R...BDRR']);
  const out = played(startOn('0...1\n.#.#.\n2...3', 4), ['...........', 'B', '.-']);
  const opening = plainTrial().states.slice(0, 3);
  const ten = played(startOn('ten', 10), Array(10).fill('BLL'));
  return [
    {
      name: 'plays from any seat',
      fix: 'Find your seat by your name in the player lines (or read BLASTDECK_SEAT); it is not always 0.',
      trials: [1, 2, 3].map((seat) => ({ seat, states: opening })),
    },
    {
      name: 'reads shared cells',
      fix: 'A cell can hold several things joined by ";", and is then wider than 5 characters. Split rows at "][".',
      trials: [0, 1].map((seat) => ({ seat, states: crowd })),
    },
    {
      name: 'reads flares with bombs and power-ups',
      fix: 'Cells such as "B11;F2", "F2;+B" and "+B;F2" occur. Split each cell at ";", and take its things in any order.',
      trials: [{ seat: 0, states: flares }],
    },
    {
      name: 'reads a player on a bomb in a flare',
      fix: 'Split each cell at ";", and take any number of things from it.',
      trials: [{ seat: 0, states: withPlayerInFlare() }],
    },
    {
      name: 'reads a range of two digits',
      fix: 'In "B128" the last digit is the count, and all before it is the range. "Range:" and "Bomb:" can pass 9 too.',
      trials: [{ seat: 0, states: withLongRange() }],
    },
    {
      name: 'plays among ten players',
      fix: 'Take the number of players from PLAYER, and the size from BOARD (height, then width).',
      trials: [0, 9].map((seat) => ({ seat, states: ten })),
    },
    {
      name: 'plays with dead and offline opponents',
      fix: 'A Dead player is not on the board, and an Offline one is. Do not expect to find everyone.',
      trials: [{ seat: 0, states: out }],
    },
  ];
}
