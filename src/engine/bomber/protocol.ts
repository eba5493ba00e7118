import { ownName } from './names.js';
import { Cell, type GameState, STATUS_NAMES, Status } from './state.js';

/** The words for what never moves, by a cell's four lowest flags. */
export const TERRAIN_WORDS: Readonly<Record<number, string>> = {
  0: '',
  1: '+B',
  2: '+P',
  4: 'XXX',
  5: 'XBX',
  6: 'XPX',
  8: '###',
};
const TERRAIN = Cell.BombUp | Cell.PowerUp | Cell.Breakable | Cell.Solid;

function bracket(content: string): string {
  const before = [5, 2, 1, 1][content.length] ?? 0;
  return `[${(' '.repeat(before) + content).padEnd(5)}]`;
}

/** By a cell's four lowest flags: its text when nothing else is on it. */
export const BARE_CELLS: readonly string[] = Array.from({ length: TERRAIN + 1 }, (_, terrain) =>
  bracket(TERRAIN_WORDS[terrain] ?? ''),
);

function formatBusyCell(state: GameState, cell: number): string {
  const things: (string | number)[] = state.playersAt(cell);
  const content = state.cells[cell];
  if (content & Cell.Bomb) {
    const bomb = state.bombAt(cell);
    things.push(`B${state.bombRange[bomb]}${state.bombDue[bomb] - state.turn}`);
  }
  if (content & TERRAIN) things.push(TERRAIN_WORDS[content & TERRAIN]);
  const flare = state.flareAt(cell);
  if (flare > 0) things.splice(content & TERRAIN && content & Cell.FlareFirst ? -1 : things.length, 0, `F${flare}`);
  return bracket(things.join(';'));
}

function formatBoard(state: GameState): string {
  const { cells, width, height } = state;
  const occupied = new Uint8Array(cells.length);
  for (let seat = 0; seat < state.players; seat++) {
    if (state.status[seat] !== Status.Dead) occupied[state.position[seat]] = 1;
  }
  let text = `BOARD ${height} ${width}\n`;
  for (let y = 0; y < height; y++) {
    for (let cell = state.cellAt(0, y), end = cell + width; cell < end; cell++) {
      const isBare = occupied[cell] === 0 && !(cells[cell] & Cell.Bomb) && state.flareAt(cell) === 0;
      text += isBare ? BARE_CELLS[cells[cell] & TERRAIN] : formatBusyCell(state, cell);
    }
    text += '\n';
  }
  return text;
}

/** A position as the transcript shows it. */
export function formatState(state: GameState, labels: readonly string[]): string {
  let text = `TURN ${state.turn}\nPLAYER ${state.players}\n`;
  for (let seat = 0; seat < state.players; seat++) {
    const bombs = `Bomb:${state.bombsInHand[seat]}/${state.maxBombs[seat]}`;
    text += `P${seat} ${labels[seat]} ${bombs} Range:${state.range[seat]} ${STATUS_NAMES[state.status[seat]]} ${state.score[seat]}\n`;
  }
  return text + formatBoard(state);
}

/** What one seat's bot reads, given the turn's `formatState`. */
export function inputFor(stateText: string, labels: readonly string[], seat: number): string {
  const name = ownName(labels, seat);
  if (name === labels[seat]) return `${stateText}END\n`;
  return `${stateText.replace(`\nP${seat} ${labels[seat]} `, () => `\nP${seat} ${name} `)}END\n`;
}

/** What the environment tells a bot of its game. */
export interface BotSettings {
  readonly seat: number;
  readonly seed: number;
  /** 0 for no limit. */
  readonly timeoutMs: number;
  readonly turnLimit: number;
  /** The quiet turns that end the match. The environment has 0 for no such limit. */
  readonly stall?: number;
}

/** The line that makes a running bundled bot play on as if it had just been started with these settings. */
export function formatNewGame({ seat, seed, timeoutMs, turnLimit, stall = 0 }: BotSettings): string {
  return `NEW GAME ${seat} ${seed} ${timeoutMs} ${turnLimit} ${stall}\n`;
}

/** When a turn's input starts with that line: the settings, and the input without it. */
export function parseNewGame(input: string): { settings: BotSettings; rest: string } | undefined {
  // Of several, the last counts: a game can be over before the bot is asked for a move.
  const found = /^(?:NEW GAME (\d+) (\d+) (\d+) (\d+) (\d+)\n)+/.exec(input);
  if (!found) return undefined;
  const [seat, seed, timeoutMs, turnLimit, stall] = found.slice(1).map(Number);
  return {
    settings: { seat, seed, timeoutMs, turnLimit, stall: stall || undefined },
    rest: input.slice(found[0].length),
  };
}
