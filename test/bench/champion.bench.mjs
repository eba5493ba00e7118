// What a move of the champion costs in self-play, beside reading the turn's input, which every bot must do.
// With BASELINE set to another built checkout, also what it costs in duels with that one's champion.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Champion } from '../../dist/bots/champion/champion.js';
import { generateMap } from '../../dist/src/engine/bomber/generate.js';
import { inferOwners } from '../../dist/src/engine/bomber/owners.js';
import { parseState } from '../../dist/src/engine/bomber/parse-state.js';
import { formatState } from '../../dist/src/engine/bomber/protocol.js';
import { startState } from '../../dist/src/engine/bomber/state.js';
import { step } from '../../dist/src/engine/bomber/turn.js';
import { readMap } from '../../dist/src/repository/maps.js';
import { report } from './measure.mjs';

function cpuMilliseconds(job) {
  const before = process.cpuUsage();
  job();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** A generated map for ten, repeated up to the largest size, with its spawns in the first copy. */
function largestMap() {
  const { rows } = generateMap(1, 10);
  const rowAt = (y) => {
    const row = rows[y % rows.length];
    const bare = row.replace(/\d/g, '.');
    return (y < rows.length ? row : bare).padEnd(200, bare);
  };
  return { name: '200 by 200', rows: Array.from({ length: 200 }, (_, y) => rowAt(y)) };
}

function measure(map, players, turns) {
  const state = startState(map, players);
  const names = Array.from({ length: players }, (_, seat) => `bot${seat}`);
  const champions = names.map((_, seat) => new Champion(seat));
  let [thinking, decisions, reading] = [0, 0, 0];
  while (state.turn < turns && !state.isOver()) {
    const text = formatState(state, names);
    let moves;
    reading += cpuMilliseconds(() => parseState(text));
    decisions += names.filter((_, seat) => state.isAlive(seat)).length;
    thinking += cpuMilliseconds(() => {
      moves = champions.map((champion, seat) => champion.decide(state, seat, Number.POSITIVE_INFINITY).move);
    });
    step(state, moves);
  }
  const [move, read] = [thinking / decisions, reading / state.turn];
  const figure = `${move.toFixed(1)} ms of CPU, ${(move / read).toFixed(1)} times reading it`;
  report(`a move on ${map.name}, ${players} champions, ${state.turn} turns`, figure, 'under 30 ms');
}

/** Each side reads the positions with its own engine, as its program does. */
async function compareWith(checkout) {
  const load = (file) => import(pathToFileURL(path.resolve(checkout, 'dist', file)));
  const sides = [
    { Champion, parseState, inferOwners },
    {
      ...(await load('bots/champion/champion.js')),
      ...(await load('src/engine/bomber/parse-state.js')),
      ...(await load('src/engine/bomber/owners.js')),
    },
  ];
  const spent = [0, 0];
  let turns = 0;
  for (let seed = 1; seed <= 60; seed++) {
    const state = startState(seed % 2 ? generateMap(seed, 2) : readMap('duel'), 2);
    const champions = sides.map((side) => new side.Champion(seed));
    const previous = [];
    for (; state.turn < 200 && !state.isOver(); turns++) {
      const text = formatState(state, ['new', 'old']);
      const moves = [];
      for (const [seat, side] of sides.entries()) {
        spent[seat] += cpuMilliseconds(() => {
          const seen = side.parseState(text).state;
          side.inferOwners(seen, previous[seat]);
          previous[seat] = seen;
          moves.push(champions[seat].decide(seen, seat, Number.POSITIVE_INFINITY).move);
        });
      }
      step(state, moves);
    }
  }
  const figure = `${(spent[0] / turns).toFixed(1)} ms of CPU, ${(spent[0] / spent[1]).toFixed(2)} times the baseline's`;
  report(`a move in 60 duels with the baseline champion`, figure, 'at most 1');
}

// First, so that neither side's code has been compiled yet.
if (process.env.BASELINE) await compareWith(process.env.BASELINE);
measure(readMap('classic'), 4, 200);
measure(readMap('ten'), 10, 80);
measure(largestMap(), 10, 20);
