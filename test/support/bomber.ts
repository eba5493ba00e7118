import fc from 'fast-check';
import { generateMap } from '../../src/engine/bomber/generate.js';
import { type BomberMap, parseMap } from '../../src/engine/bomber/map.js';
import { Match } from '../../src/engine/bomber/match.js';
import { Move, WALKS } from '../../src/engine/bomber/move.js';
import { formatState } from '../../src/engine/bomber/protocol.js';
import { Random } from '../../src/engine/random.js';
import { SCRIPT_MOVES } from '../../src/referee/check/positions.js';

const NAMES = ['alfa', 'bravo', 'charlie', 'delta', 'echo', 'foxtrot', 'golf', 'hotel', 'india', 'juliett'];

function newMatch(map: BomberMap, players: number, turnLimit = 1000) {
  return new Match({ map, names: NAMES.slice(0, players), seed: 1, turnLimit, firstTurn: 0 });
}

function addMoves(match: Match, wanted: Move[]) {
  const state = match.timeline.latest;
  const moves = wanted.map((move, seat) => (state.isAlive(seat) ? move : Move.None));
  const faults = moves.map((move, seat) =>
    move === Move.None && state.isAlive(seat) ? { turn: state.turn, kind: 'timeout' as const, detail: 'slow' } : null,
  );
  match.add({ moves, times: moves.map((move) => (move === Move.None ? null : 1.5)), faults });
}

/** A match on `rows`, which are split at `/`. `play` takes a script for each seat: L R U D, B for a bomb, . to stay, - for no move. */
export function game(rows: string) {
  const match = newMatch(parseMap(rows.replaceAll('/', '\n'), 'test'), rows.replace(/\D/g, '').length);
  const state = match.timeline.latest;
  const text = () => formatState(state, match.setup.names);
  const self = {
    match,
    state,
    text,
    play(...scripts: string[]) {
      for (let turn = 0; scripts.some((script) => turn < script.length); turn++) {
        addMoves(
          match,
          match.setup.names.map((_, seat) => SCRIPT_MOVES[scripts[seat]?.[turn] ?? '.']),
        );
      }
      return self;
    },
    wait: (turns: number) => self.play('.'.repeat(turns)),
    /** The cells of a row as the protocol shows them, between bars. */
    row: (y: number) =>
      text().split('\n')[3 + state.players + y].replaceAll(' ', '').slice(1, -1).replaceAll('][', '|'),
    player: (seat: number) => text().split('\n')[2 + seat].split(' ').slice(2).join(' '),
    scores: () => [...state.score],
  };
  return self;
}

/** A whole match of random moves on a small crowded board, where every rule soon comes up. */
export function randomMatch(seed: number, turnLimit = 60) {
  const random = new Random(seed);
  const players = random.between(2, 6);
  const [width, height] = [random.between(4, 7), random.between(2, 5)];
  const cells = random.shuffled(
    Array.from({ length: width * height }, (_, index) =>
      index < players ? String(index) : random.pick([...'.....#XBP']),
    ),
  );
  const rows = Array.from({ length: height }, (_, y) => cells.slice(y * width, (y + 1) * width).join(''));
  const match = newMatch(seed % 5 === 0 ? generateMap(seed, players) : { name: 'random', rows }, players, turnLimit);
  const choose = () =>
    random.between(0, 150) === 0 ? Move.None : random.between(0, 7) === 0 ? Move.Bomb : random.pick(WALKS);
  while (!match.finished) addMoves(match, match.setup.names.map(choose));
  return match;
}

export const seeds = fc.nat();

/** `text` after a few cuts, insertions and repeats, as damage and careless editing leave it. */
export function mangled(text: string) {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 4 }),
    fc.constantFrom('\n', '9', '99999999999', '-1', ';', '][', '"', 'null', '[]', '{}', 'B18', 'F2', '0', '1e9'),
  );
  const edit = fc.record({
    at: fc.nat(text.length),
    cut: fc.oneof(fc.nat(3), fc.nat(200)),
    insert: piece,
    repeat: fc.boolean(),
  });
  return fc
    .array(edit, { minLength: 1, maxLength: 4 })
    .map((edits) =>
      edits.reduce(
        (now, { at, cut, insert, repeat }) =>
          now.slice(0, at) + (repeat ? now.slice(at, at + cut).repeat(2) : insert) + now.slice(at + cut),
        text,
      ),
    );
}

/** What a parser made of some input: 'value', or the name of the error that it threw. */
export function outcomeOf(parse: () => unknown) {
  try {
    parse();
    return 'value';
  } catch (error) {
    return ['InputError', 'JobError'].includes((error as Error).name) ? (error as Error).name : error;
  }
}

/** Text as Windows and its editors save it. */
export const SAVED_AS: Record<string, (text: string) => Buffer> = {
  CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  'UTF-8 with a BOM': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'no final newline': (text) => Buffer.from(text.trimEnd()),
  'blank lines around it and spaces at line ends': (text) => Buffer.from(`\n\n${text.replaceAll('\n', '  \n')}\n\n`),
};
