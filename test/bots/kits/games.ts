// Games for the kits to play through, with what the engine makes of each turn, in the form that the trace programs print.
import { formatDrawing } from '../../../src/engine/bomber/drawing.js';
import { forecastBlasts, isSurvivable, turnsUntilFire } from '../../../src/engine/bomber/forecast.js';
import { generateMap } from '../../../src/engine/bomber/generate.js';
import { formatMove, Move, WALKS } from '../../../src/engine/bomber/move.js';
import { formatState } from '../../../src/engine/bomber/protocol.js';
import { type GameState, STATUS_NAMES, Status, startState } from '../../../src/engine/bomber/state.js';
import { step } from '../../../src/engine/bomber/turn.js';
import { Random } from '../../../src/engine/random.js';
import { SCRIPT_MOVES } from '../../../src/referee/check/positions.js';
import { game, randomMatch } from '../../support/bomber.js';

const NAMES = ['alfa', 'bravo', 'Zoë', 'END', 'a[b]', 'f', 'g', 'h', 'i', 'j'];

export interface Turn {
  readonly state: GameState;
  readonly moves: readonly Move[];
}

function replay({ timeline }: ReturnType<typeof randomMatch>): Turn[] {
  return timeline.moves.map((moves, turn) => ({ state: timeline.stateAt(turn), moves }));
}

/** Players who start with many bombs and mostly dodge, so that boards fill with chains. */
function armedGame(seed: number, rows: readonly string[], players: number, turns: number, range = 4): Turn[] {
  const random = new Random(seed);
  const state = startState({ name: 'armed', rows }, players);
  for (let seat = 0; seat < players; seat++) {
    state.range[seat] = random.between(1, range);
    state.bombsInHand[seat] = state.maxBombs[seat] = random.between(1, 9);
  }
  const played: Turn[] = [];
  while (state.turn < turns && !state.isOver()) {
    const forecast = forecastBlasts(state);
    const moves = Array.from(state.position, (cell): Move => {
      if (random.between(0, 3) === 0) return random.between(0, 60) === 0 ? Move.None : Move.Bomb;
      return random.pick(WALKS.filter((walk) => isSurvivable(forecast, state.destination(cell, walk)))) ?? Move.Stay;
    });
    played.push({ state: state.clone(), moves });
    step(state, moves);
  }
  return played;
}

/** `scripts` are as in `game`. Seat 0 has a range of 2. */
function scriptedGame(rows: string, ...scripts: string[]): Turn[] {
  const { state } = game(rows);
  state.range[0] = 2;
  return Array.from({ length: 14 }, (_, turn) => {
    const moves = Array.from(state.status, (_, seat) => SCRIPT_MOVES[scripts[seat]?.[turn] ?? '.']);
    const played = { state: state.clone(), moves };
    step(state, moves);
    return played;
  });
}

export const HARD_GAMES: Turn[][] = [
  // A shared bomb breaks a wall and kills an offline player, and pays its two dead owners.
  scriptedGame('0.1X/X2X./##../3.4.', 'RB', 'LB', '-'),
  // One wall stops two blasts, and pays both.
  scriptedGame('.0X1./.###./.2.3.', 'BLD', 'BRD'),
  // A bomb is dropped as it comes back, beside a player who has one out.
  scriptedGame('0......1/........', 'BRRR....B', 'LLB.LL'),
  // Two players take one power-up.
  scriptedGame('..0P1../#.###.#', 'BLD.......URR', '.RD.......ULL'),
  // A player walks into an old flare, which pays nobody.
  scriptedGame('..0...1/2####.3', 'BLLD', '.L.......L'),
  // A dead end opens too late for the player in it.
  scriptedGame('0.X../##.#1', '.B'),
];

const CROWD = ['0.1.2.X', '.3.4.5P', '6.7.8.B', 'X.9.PBX'];
const HUGE = Array.from({ length: 200 }, (_, y) =>
  (y === 199 ? 'X0.1.2.3.4.5.6.7.8.9' : y % 2 ? '' : 'PB').padStart(200, '.'),
);

export const SMALL_GAMES: Turn[][] = [
  ...HARD_GAMES,
  ...Array.from({ length: 20 }, (_, seed) => replay(randomMatch(seed))),
  ...Array.from({ length: 20 }, (_, seed) => armedGame(seed, CROWD, 10, 40, seed % 2 ? 2 : 12)),
  ...[2, 4, 10].map((players) => armedGame(players, generateMap(players, players).rows, players, 80)),
];
export const HUGE_GAME: Turn[] = armedGame(1, HUGE, 10, 12, 250);

export function inputOf({ state }: Turn) {
  return `${formatState(state, NAMES)}END\n`;
}

function show(title: string, state: GameState) {
  const players = Array.from(state.status, (status, seat) => [
    STATUS_NAMES[status],
    status === Status.Dead ? '-' : state.position[seat],
    ...[state.score, state.bombsInHand, state.maxBombs, state.range].map((column) => column[seat]),
  ]);
  const bombs = Array.from({ length: state.bombCount }, (_, bomb) =>
    [state.bombCell, state.bombDue, state.bombRange, state.bombOwners].map((column) => column[bomb]),
  ).sort(([a], [b]) => a - b);
  const board = Array.from(
    state.cells,
    (flags, cell) => String.fromCharCode(64 + (flags & 31)) + '_12'[state.flareAt(cell)],
  );
  const words = [players, bombs.map((bomb) => ['bomb', ...bomb])].flat(2);
  return [title, state.turn, Number(state.isOver()), ...words, board.join('')].join(' ');
}

function drawingsOn(state: GameState) {
  const at = { x: state.xOf(state.position[1]), y: state.yOf(state.position[1]) };
  return [
    formatDrawing({ type: 'mark', at, colour: 'red', text: 'two lines' }),
    '@path 0,0 1,0 green',
    `@heat 0 - 1.5${' -'.repeat(state.width - 2)}`,
    '@plot seat 1',
  ];
}

export function traceOf({ state, moves }: Turn) {
  const forecast = forecastBlasts(state);
  const fires = [...forecast.burning.entries()]
    .filter(([cell, turns]) => turns !== 0 || !isSurvivable(forecast, cell))
    .map(([cell, turns]) => [cell, turns, turnsUntilFire(forecast, cell), Number(isSurvivable(forecast, cell))]);
  const next = state.clone();
  step(next, moves);
  return [
    ...(state.turn === 0 ? drawingsOn(state) : []),
    show('read', state),
    ['forecast', ...fires.map((fire) => fire.join(':'))].join(' '),
    show('stepped', next),
    `>> ${formatMove((state.turn % 6) as Move)}`,
  ];
}
