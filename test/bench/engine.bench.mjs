import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { step } from '../../dist/src/engine/bomber/turn.js';
import { readMatchFile } from '../../dist/src/repository/recordings/reader.js';
import { ENTRY, race, report } from './measure.mjs';

const PASSES = 1500;

const games = [1, 2, 3, 4, 5, 6].map((seed) => {
  const file = path.join(process.env.BLASTDECK_HOME, `engine-${seed}.jsonl`);
  const bots = ['greedy', 'greedy', 'greedy', 'greedy'];
  execFileSync(process.execPath, [
    ENTRY,
    'match',
    'classic',
    ...bots,
    '--seed',
    `${seed}`,
    '--turns',
    '200',
    '--json',
    '--record',
    file,
  ]);
  const { timeline } = readMatchFile(file);
  return {
    start: timeline.stateAt(0),
    moves: timeline.moves.map((moves) => Uint8Array.from(moves)),
    scores: timeline.latest.score.join(),
  };
});
const steps = PASSES * games.reduce((sum, { moves }) => sum + moves.length, 0);
const pool = [games[0].start.clone(), games[0].start.clone()];

function copyOnly({ start, moves }) {
  pool[0].copyFrom(start);
  for (let turn = 0; turn < moves.length; turn++) pool[(turn + 1) & 1].copyFrom(pool[turn & 1]);
}

function inPlace({ start, moves }) {
  const state = pool[0].copyFrom(start);
  for (let turn = 0; turn < moves.length; turn++) step(state, moves[turn]);
  return state;
}

function onCopies({ start, moves }) {
  pool[0].copyFrom(start);
  for (let turn = 0; turn < moves.length; turn++) step(pool[(turn + 1) & 1].copyFrom(pool[turn & 1]), moves[turn]);
  return pool[moves.length & 1];
}

for (const game of games) {
  if ([inPlace, onCopies].some((play) => play(game).score.join() !== game.scores))
    throw new Error('a replay ended differently');
}
const [copy, place, copies] = await race(
  [copyOnly, inPlace, onCopies].map((play) => () => {
    for (let pass = 0; pass < PASSES; pass++) for (const game of games) play(game);
  }),
);
const rate = (ms) => `${(steps / ms / 1000).toFixed(1)} million a second`;
report('copying the state, and nothing else', rate(copy));
report('steps in place', `${rate(place)}, ${(place / copy).toFixed(1)} times a copy`, '10 million');
report('steps, each on a copy', `${rate(copies)}, ${(copies / copy).toFixed(1)} times a copy`, '5 million');
