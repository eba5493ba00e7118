// The champion's sparring partner: it farms as fast as it can, and ends the match as soon as it surely leads.
// It shares no search with the champion. `node sprinter.mjs PATIENCE` farms for the longer run as PATIENCE nears 1.
import { playGames } from '../../dist/bots/loop.js';
import { ALL_STAY, forecastBlasts, isSurvivable } from '../../dist/src/engine/bomber/forecast.js';
import { Move, WALKS } from '../../dist/src/engine/bomber/move.js';
import { Cell } from '../../dist/src/engine/bomber/state.js';
import { step } from '../../dist/src/engine/bomber/turn.js';
import { Random } from '../../dist/src/engine/random.js';

const PATIENCE = Number(process.argv[2] ?? 0.9);
const DEPTH = 14;
const WIDTH = 24;
const POWER_UPS = Cell.BombUp | Cell.PowerUp;

function played(state, seat, move, other, reply) {
  const moves = Uint8Array.from(ALL_STAY);
  moves[seat] = move;
  if (other !== undefined) moves[other] = reply;
  const next = state.clone();
  step(next, moves);
  return next;
}

const leads = (state, seat) => state.score.every((score, other) => other === seat || score < state.score[seat]);

/** The first move of a walk, of up to `turns`, into a fire that ends the match in front, whatever the last reply. */
function exitWithin(state, seat, turns, forecast) {
  const other = state.status.findIndex((_, player) => player !== seat && state.isAlive(player));
  const seen = new Set();
  const search = (now, ahead) =>
    WALKS.find((walk) => {
      const cell = now.destination(now.position[seat], walk);
      if ((forecast.burning[cell] >> ahead) & 1) {
        const ends = WALKS.map((reply) => played(now, seat, walk, other, reply));
        return ends.every((end) => end.isOver() && leads(end, seat));
      }
      const key = cell * 16 + ahead;
      if (ahead === turns || seen.has(key) || !((forecast.survivable[cell] >> ahead) & 1)) return false;
      seen.add(key);
      return search(played(now, seat, walk), ahead + 1) !== undefined;
    });
  return search(state, 1);
}

function worthOfWalls(state, without, withBomb) {
  let worth = 0;
  for (const [cell, content] of state.cells.entries()) {
    if (!(content & Cell.Breakable) || without.burning[cell] || !withBomb.burning[cell]) continue;
    worth += content & Cell.BombUp ? 35 : content & Cell.PowerUp ? 28 : 12;
  }
  return worth;
}

function extend(line, seat, move, ahead, random) {
  const here = line.state.position[seat];
  const cell = line.state.destination(here, move);
  if ((cell === here) !== (move === Move.Stay || move === Move.Bomb) || !isSurvivable(line.forecast, cell)) return [];
  const state = played(line.state, seat, move);
  const isDrop = state.bombCount > 0 && state.bombDue[state.bombCount - 1] === state.turn + 8;
  if (move === Move.Bomb && !isDrop) return [];
  const forecast = forecastBlasts(state);
  if (!(forecast.survivable[cell] & 1)) return [];
  const found = line.state.cells[cell] & POWER_UPS;
  let gain = 0.01 * random.fraction() + (found === Cell.BombUp ? 80 : found ? 60 : 0);
  // A leader wants a fire soon, whatever it breaks.
  if (isDrop) gain += worthOfWalls(state, line.forecast, forecast) + (leads(line.state, seat) ? 10 : -1);
  const drops = isDrop ? `${line.drops} ${cell}` : line.drops;
  return [{ first: line.first ?? move, state, forecast, drops, worth: line.worth + gain * PATIENCE ** ahead }];
}

function choose(state, seat, random) {
  const forecast = forecastBlasts(state);
  for (let turns = 1; turns <= 3 && state.bombCount + forecast.fireCount > 0; turns++) {
    const exit = exitWithin(state, seat, turns, forecast);
    if (exit !== undefined) return exit;
  }
  let lines = [{ state, forecast, drops: '', worth: 0 }];
  for (let ahead = 0; ahead < DEPTH; ahead++) {
    const longer = lines.flatMap((line) =>
      [Move.Bomb, ...WALKS].flatMap((move) => extend(line, seat, move, ahead, random)),
    );
    const kept = new Map();
    const crowding = new Map();
    for (const line of longer.sort((a, b) => b.worth - a.worth)) {
      const cell = line.state.position[seat];
      const place = `${cell} ${line.state.bombsInHand[seat]}`;
      if (kept.size === WIDTH || kept.has(place + line.drops) || crowding.get(place) === 2) continue;
      kept.set(place + line.drops, line);
      crowding.set(place, (crowding.get(place) ?? 0) + 1);
    }
    lines = [...kept.values()];
  }
  return lines[0]?.first ?? Move.Stay;
}

await playGames(({ seed }) => {
  const random = new Random(seed);
  return (state, seat) => ({ move: choose(state, seat, random) });
}, 'sprinter');
