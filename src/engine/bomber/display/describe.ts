import { plural } from '../../text.js';
import type { Point } from '../drawing.js';
import type { Match } from '../match.js';
import { formatMove, Move } from '../move.js';
import type { Frame, FrameBomb } from './frame.js';
import { shortNumber } from './numbers.js';
import type { Sketch, SketchCell } from './sketch.js';

export function formatPoint({ x, y }: Point): string {
  return `(${x},${y})`;
}

function describeBomb(frame: Frame, { x, y }: Point, bomb: FrameBomb, names: readonly string[]): string[] {
  const whose = bomb.owners.map((seat) => `${names[seat]}'s`).join(' and ') || 'a';
  const { inTurns, cells } = frame.blastOf(x, y) ?? { inTurns: bomb.count, cells: [{ x, y }] };
  const span = (values: number[]): string => [...new Set([Math.min(...values), Math.max(...values)])].join('-');
  const chained = inTurns < bomb.count ? ` by a chain (its count is ${bomb.count})` : '';
  return [
    `${whose} bomb, range ${bomb.range}, explodes in ${inTurns}${chained}`,
    `blast x ${span(cells.map((cell) => cell.x))}, y ${span(cells.map((cell) => cell.y))}`,
  ];
}

function describeSketch({ heat, paths = [], marks = [] }: SketchCell): string {
  return [
    ...marks.map(({ colour, text }) => (text ? `${colour} mark "${text}"` : `${colour} mark`)),
    ...paths.map(({ colour, index, last }) => `${colour} path, step ${index} of ${last}`),
    ...(heat ? [`heat ${shortNumber(heat.value, 12)}`] : []),
  ].join(', ');
}

/** All about a cell, a phrase for each thing, the deadliest first. `sketches` and `names` are by seat. */
export function describeCell(
  frame: Frame,
  at: Point,
  names: readonly string[],
  sketches: readonly (Sketch | undefined)[] = [],
): string[] {
  const { ground, powerUp, flare, bomb, players, fallen } = frame.cell(at.x, at.y);
  const burnsIn = frame.burnsIn(at.x, at.y);
  const isOwnBlast = bomb && frame.blastOf(at.x, at.y)?.inTurns === burnsIn;
  const things = [
    flare > 0 && (flare === 2 ? 'flare, deadly this turn' : 'dying flare, harmless'),
    ...players.map((seat) => (frame.isOffline(seat) ? `${names[seat]} (offline)` : names[seat])),
    ...(bomb ? describeBomb(frame, at, bomb, names) : []),
    ...fallen.map((seat) => `${names[seat]} died here`),
    ground === 'solid' && 'solid wall',
    ground === 'breakable' && `breakable wall, hides ${powerUp ?? 'nothing'}`,
    ground === 'floor' && powerUp,
  ].filter((phrase) => typeof phrase === 'string');
  const fire = `${ground === 'breakable' ? 'breaks' : 'burns'} in ${plural(burnsIn, 'turn')}`;
  const drawn = sketches.flatMap((sketch, seat) => {
    const cell = sketch?.at(at.x, at.y);
    return cell ? `${names[seat]} drew: ${describeSketch(cell)}` : [];
  });
  return [
    ...(things.length > 0 ? things : ['floor']),
    ...(burnsIn > 0 && flare < 2 && !isOwnBlast ? [fire] : []),
    ...drawn,
  ];
}

/** What a seat played on a turn, such as "MOVE DOWN in 3 ms". Nothing for one that is out, or still thinking. */
export function describeMove(match: Match, turn: number, seat: number): string | undefined {
  const move = match.timeline.moves[turn]?.[seat];
  if (match.faults[seat]?.turn === turn) return 'no move';
  if (move === undefined || move === Move.None) return undefined;
  const ms = match.times[turn][seat];
  return typeof ms === 'number' ? `${formatMove(move)} in ${Math.round(ms)} ms` : formatMove(move);
}
