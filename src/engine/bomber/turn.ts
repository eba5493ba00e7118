import { type GameEvent, Points } from './events.js';
import { MAX_SIDE } from './map.js';
import { Move } from './move.js';
import { addBomb, Cell, FLARE_SHIFT, FLARE_TURNS, FUSE_TURNS, type GameState, Status } from './state.js';

// V8 folds a module's own constants into the code, but reads an imported one at every use.
const { BombUp, PowerUp, Breakable, Solid, Bomb, FlareFirst } = Cell;
const { Alive, Offline, Dead } = Status;
const { Left, Down, Bomb: DropBomb, None: NoMove } = Move;
const SHIFT = FLARE_SHIFT;
const FLARE = FLARE_TURNS;
const FLAGS = (1 << SHIFT) - 1;
const POWER_UPS = BombUp | PowerUp;

// Scratch space, so that a step allocates nothing. `coveredBy` holds only for cells that this turn's blasts covered.
const coveredBy = new Int32Array((MAX_SIDE + 1) * (MAX_SIDE + 2));
const brokenWalls = new Int32Array(coveredBy.length);
let brokenCount = 0;

/** Plays one turn in place. `moves` is by seat; those of players who are out are ignored. */
export function step(state: GameState, moves: ArrayLike<number>, events?: GameEvent[]): void {
  state.turn++;
  if (movePlayers(state, moves)) takePowerUps(state, events);
  const { bombDue, bombCount, turn } = state;
  for (let bomb = 0; bomb < bombCount; bomb++) {
    if (bombDue[bomb] === turn) {
      explodeBombs(state, events);
      break;
    }
  }
  settlePlayers(state, moves, events);
}

/** The owners of the blasts that covered a cell. It holds only for a cell that the latest `step` covered. */
export function ownersCovering(cell: number): number {
  return coveredBy[cell];
}

/** Tells whether anyone reached a power-up. */
function movePlayers(state: GameState, moves: ArrayLike<number>): boolean {
  const { players, position, status, cells } = state;
  let entered = 0;
  for (let seat = 0; seat < players; seat++) {
    const from = position[seat];
    const to = state.destination(from, moves[seat] as Move);
    if (to === from || status[seat] !== Alive) continue;
    position[seat] = to;
    state.arrival[seat] = state.turn;
    entered |= cells[to];
  }
  return (entered & POWER_UPS) !== 0;
}

function takePowerUps(state: GameState, events: GameEvent[] | undefined): void {
  const { players, position, status, cells } = state;
  for (let seat = 0; seat < players; seat++) {
    const found = status[seat] === Alive ? cells[position[seat]] & POWER_UPS : 0;
    if (found === 0) continue;
    if (found === BombUp) {
      state.bombsInHand[seat]++;
      state.maxBombs[seat]++;
    } else state.range[seat]++;
    state.score[seat] += Points.PowerUp;
    events?.push({ type: 'pickup', seat, powerUp: found === BombUp ? 'Bomb+' : 'Power+' });
  }
  // Only now, since everyone on the cell gets it.
  for (let seat = 0; seat < players; seat++) if (status[seat] === Alive) cells[position[seat]] &= ~POWER_UPS;
}

function addToEach(bySeat: Int32Array, seats: number, amount: number): void {
  for (let rest = seats; rest !== 0; rest &= rest - 1) bySeat[31 - Math.clz32(rest & -rest)] += amount;
}

function isCoveredNow(state: GameState, cell: number): boolean {
  return state.cells[cell] >> SHIFT === state.turn + FLARE;
}

function explodeBombs(state: GameState, events: GameEvent[] | undefined): void {
  const { bombCell, bombDue, bombRange, bombOwners, bombCount, cells, turn } = state;
  brokenCount = 0;
  let kept = 0;
  for (let bomb = 0; bomb < bombCount; bomb++) {
    if (bombDue[bomb] === turn) {
      cells[bombCell[bomb]] &= ~Bomb;
      addToEach(state.bombsInHand, bombOwners[bomb], 1);
      blast(state, bombCell[bomb], bombRange[bomb], bombOwners[bomb], events);
    } else {
      bombCell[kept] = bombCell[bomb];
      bombDue[kept] = bombDue[bomb];
      bombRange[kept] = bombRange[bomb];
      bombOwners[kept++] = bombOwners[bomb];
    }
  }
  state.bombCount = kept;
  for (let bomb = 0; bomb < kept; bomb++) if (isCoveredNow(state, bombCell[bomb])) bombDue[bomb] = turn + 1;
  // Walls fall last, because a wall stops every blast of its turn.
  for (let wall = 0; wall < brokenCount; wall++) {
    const cell = brokenWalls[wall];
    cells[cell] = (cells[cell] & ~Breakable) | FlareFirst;
    addToEach(state.score, coveredBy[cell], Points.Wall);
    events?.push({ type: 'wall', cell, owners: coveredBy[cell] });
  }
}

function blast(state: GameState, origin: number, range: number, owners: number, events: GameEvent[] | undefined): void {
  const { cells, offsets, turn } = state;
  const covered = events && [origin];
  cover(cells, origin, owners, turn);
  for (let direction: number = Left; direction <= Down; direction++) {
    const offset = offsets[direction];
    for (let cell = origin + offset, left = range; left > 0; cell += offset, left--) {
      const content = cells[cell];
      if (content & Solid) break;
      cover(cells, cell, owners, turn);
      covered?.push(cell);
      if (content & Breakable) break;
    }
  }
  if (covered) events.push({ type: 'explosion', cell: origin, owners, covered });
}

function cover(cells: Int32Array, cell: number, owners: number, turn: number): void {
  const content = cells[cell];
  const flareEnd = content >> SHIFT;
  if (flareEnd === turn + FLARE) {
    coveredBy[cell] |= owners;
    return;
  }
  coveredBy[cell] = owners;
  if (content & Breakable) brokenWalls[brokenCount++] = cell;
  // A renewed flare keeps its place in the cell; a new one comes last.
  cells[cell] = (content & (flareEnd > turn ? FLAGS : FLAGS & ~FlareFirst)) | ((turn + FLARE) << SHIFT);
}

/** Deaths, drops and going offline. No seat's outcome depends on another's, so one pass serves all three. */
function settlePlayers(state: GameState, moves: ArrayLike<number>, events: GameEvent[] | undefined): void {
  const { players, position, status, cells, turn } = state;
  for (let seat = 0; seat < players; seat++) {
    const standing = status[seat];
    if (standing === Dead) continue;
    if (cells[position[seat]] >> SHIFT > turn) kill(state, seat, events);
    else if (standing === Alive) {
      const move = moves[seat];
      if (move === DropBomb) dropBomb(state, seat, events);
      else if (move === NoMove) {
        status[seat] = Offline;
        events?.push({ type: 'offline', seat });
      }
    }
  }
}

function kill(state: GameState, seat: number, events: GameEvent[] | undefined): void {
  const cell = state.position[seat];
  const killers = isCoveredNow(state, cell) ? coveredBy[cell] & ~(1 << seat) : 0;
  state.status[seat] = Dead;
  addToEach(state.score, killers, Points.Kill);
  events?.push({ type: 'death', seat, cell, killers });
}

function dropBomb(state: GameState, seat: number, events: GameEvent[] | undefined): void {
  if (state.bombsInHand[seat] === 0) return;
  const cell = state.position[seat];
  if (state.cells[cell] & Bomb) {
    const bomb = state.bombAt(cell);
    const isOlder = state.bombDue[bomb] !== state.turn + FUSE_TURNS;
    if (isOlder) return;
    state.bombOwners[bomb] |= 1 << seat;
    state.bombRange[bomb] = Math.max(state.bombRange[bomb], state.range[seat]);
  } else addBomb(state, cell, FUSE_TURNS, state.range[seat], 1 << seat);
  state.bombsInHand[seat]--;
  events?.push({ type: 'drop', seat, cell });
}
