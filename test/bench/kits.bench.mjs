// Each kit's steps a second of processor time beside the engine's, on the same games of four greedy on classic.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { formatState } from '../../dist/src/engine/bomber/protocol.js';
import { step } from '../../dist/src/engine/bomber/turn.js';
import { readMatchFile } from '../../dist/src/repository/recordings/reader.js';
import { ENTRY, median, report } from './measure.mjs';

const PASSES = 1500;
const ROUNDS = 5;

const cwd = fs.mkdtempSync(path.join(process.env.BLASTDECK_HOME, 'kits-'));
for (const folder of ['kits', '../../bots/starters/search'])
  fs.cpSync(path.join(import.meta.dirname, folder), cwd, { recursive: true });
const run = (program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8' });

const games = [1, 2, 3, 4, 5, 6].map((seed) => {
  const flags = [`--seed=${seed}`, '--turns=200', '--timeout=0', '--json', `--record=${seed}.jsonl`];
  run(process.execPath, ENTRY, 'match', 'classic', 'greedy', 'greedy', 'greedy', 'greedy', ...flags);
  const { timeline, setup } = readMatchFile(path.join(cwd, `${seed}.jsonl`));
  const [start, turns] = [timeline.stateAt(0), timeline.moves.map((moves) => Uint8Array.from(moves))];
  const text = `${formatState(start, setup.names)}END\n${turns.map((moves) => moves.join('')).join(' ')}`;
  return { start, turns, text, points: timeline.latest.score.reduce((sum, score) => sum + score) };
});
fs.writeFileSync(path.join(cwd, 'games'), games.map(({ text }) => text).join('\n\n'));
const total = (figureOf) => games.reduce((sum, game) => sum + figureOf(game), 0);
const pool = [games[0].start.clone(), games[0].start.clone()];

function inPlace({ start, turns }) {
  const state = pool[0].copyFrom(start);
  for (let turn = 0; turn < turns.length; turn++) step(state, turns[turn]);
}

function onCopies({ start, turns }) {
  pool[0].copyFrom(start);
  for (let turn = 0; turn < turns.length; turn++) step(pool[(turn + 1) & 1].copyFrom(pool[turn & 1]), turns[turn]);
}

function engineRates() {
  return [inPlace, onCopies].map((play) => {
    const before = process.cpuUsage();
    for (let pass = 0; pass < PASSES; pass++) for (const game of games) play(game);
    const { user, system } = process.cpuUsage(before);
    return (1e6 * PASSES * total(({ turns }) => turns.length)) / (user + system);
  });
}

function kitRates(command, passes) {
  const [place, copies, points] = run(...command, 'games', `${passes}`)
    .split('\n')
    .map(Number);
  if (points !== total((game) => game.points)) throw new Error(`the games ended differently in ${command}`);
  return [place, copies];
}

// C++ is built as the referee builds a bot.
const KITS = [
  { name: 'C++', build: ['g++', '-O2', '-std=gnu++17', 'speed.cpp', '-o', 'speed'], command: ['./speed'], target: 1 },
  { name: 'Java', build: ['javac', 'Speed.java', 'Kit.java'], command: ['java', '-cp', '.', 'Speed'], target: 0.5 },
  { name: 'Python', build: ['python3', '--version'], command: ['python3', 'speed.py'], passes: 20 },
].filter(({ name, build: [tool, ...args] }) => {
  const { error, status } = spawnSync(tool, args, { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
  if (error) report(name, `skipped: there is no ${tool}`);
  else if (status !== 0) throw new Error(`${tool} failed`);
  return !error;
});

engineRates();
const rounds = Array.from({ length: ROUNDS }, () => [
  engineRates(),
  ...KITS.map(({ command, passes = PASSES }) => kitRates(command, passes)),
]);
for (const [way, what] of ['in place', 'each on a copy'].entries()) {
  const [ours, ...theirs] = rounds[0].map((_, index) => median(rounds.map((round) => round[index][way])));
  const rate = (steps) => `${(steps / 1e6).toPrecision(3)} million a second`;
  report(`the engine's steps, ${what}`, rate(ours));
  for (const [index, { name, target }] of KITS.entries()) {
    const figure = `${rate(theirs[index])}, ${(theirs[index] / ours).toPrecision(2)} times the engine`;
    report(`  ${name}`, figure, target ? `at least ${target}` : '');
  }
}
