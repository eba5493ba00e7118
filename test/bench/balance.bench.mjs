// The balance of the story and the expedition, from seeded simulations: the figures are the same on every machine.
// The story's agent follows the briefing, plays well, and tosses a coin between the two ways. Every fight counts, won or
// lost, and so does each arena stage. Each boss is fought 100 times a game, with other dice than the briefing's.
// To measure saves of your own, after a build: node test/bench/balance.bench.mjs FOLDER...
import path from 'node:path';
import { startersOf } from '../../dist/src/engine/rpg/accounts.js';
import { STARTER_WORLD } from '../../dist/src/repository/saves/library.js';
import { loadSave } from '../../dist/src/repository/saves/save.js';
import { median } from './measure.mjs';
import { bestReward, playRun, STYLES } from './rpg-expedition.mjs';
import { playStory } from './rpg-player.mjs';
import { generatedWorld, lopsidedWorld } from './rpg-worlds.mjs';

const WORLD_SIZES = [1, 2, 3, 6, 20, 200];
const RUNS_A_ROW = 300;
const JUDGED_RUNS = 160;
const FUTURES = 8;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => Math.round(sum(values) / values.length);

function printRow([name, ...cells]) {
  console.log(`  ${name.padEnd(30)}${cells.map((cell) => String(cell).padEnd(15)).join('')}`.trimEnd());
}

function summarise(name, games) {
  const totals = games.map(({ total }) => total);
  const bosses = (style) => [2, 3, 4].map((chapter) => mean(games.map((game) => game.bosses[chapter]?.[style] ?? 0)));
  printRow([
    name,
    `${games.filter(({ isFinished }) => isFinished).length} of ${games.length}`,
    `${median(totals)} (${Math.min(...totals)} to ${Math.max(...totals)})`,
    `${Math.round((100 * sum(games.map(({ fights }) => fights.arena))) / sum(totals))}%`,
    `${bosses('attacking').join(' ')}%`,
    `${bosses('playedWell').join(' ')}%`,
    `${Math.min(...games.map((game) => game.bosses[4]?.playedWell ?? 0))}%`,
  ]);
}

/** Takes each of the world's starters in turn. */
function gamesIn(world, count) {
  return times(count, (seed) => playStory(world, seed % startersOf(world).length, seed));
}

printRow(['', 'games', 'fights, median', 'of them in', 'bosses 3 to 5,', 'bosses 3 to 5,', 'last fight,']);
printRow(['world', 'finished', '(range)', 'the arena', 'only attacking', 'played well', 'worst game']);
printRow(['(target)', 'all', '30 to 45', 'at most 33%', 'under 30%', 'over 80%', 'over 60%']);
const folders = process.argv.slice(2);
for (const folder of folders) summarise(path.basename(folder), gamesIn(loadSave(folder).world, 5));
if (folders.length === 0) {
  const { world } = loadSave(STARTER_WORLD);
  for (const [starter, { name }] of startersOf(world).entries()) {
    summarise(
      `starter world, ${name}`,
      times(7, (seed) => playStory(world, starter, seed)),
    );
  }
  summarise('one far stronger, no balls', gamesIn(lopsidedWorld(), 5));
  for (const size of WORLD_SIZES) {
    const play = (seed) => playStory(generatedWorld(size, seed), seed % Math.min(5, size), seed);
    summarise(`6 odd worlds of ${size} species`, times(6, play));
  }
}

const oddWorlds = (size) => times(6, (seed) => generatedWorld(size, seed));
const groups =
  folders.length > 0
    ? folders.map((folder) => [path.basename(folder), [loadSave(folder).world]])
    : [
        ['starter world', [loadSave(STARTER_WORLD).world]],
        ['one far stronger', [lopsidedWorld()]],
        ...WORLD_SIZES.map((size) => [`6 odd worlds of ${size} species`, oddWorlds(size)]),
      ];

console.log();
printRow([`expeditions won, of ${RUNS_A_ROW}`, 'sound picks', 'random picks', 'only attacking', 'turns a win']);
printRow(['(target)', '40 to 60%', 'at most half', 'under 5%']);
for (const [name, worlds] of groups) {
  const wins = Object.values(STYLES).map((style) =>
    times(RUNS_A_ROW, (seed) => playRun(worlds[seed % worlds.length], seed, style)).filter(
      ({ state }) => state === 'won',
    ),
  );
  printRow([
    name,
    ...wins.map(({ length }) => `${Math.round((100 * length) / RUNS_A_ROW)}%`),
    mean(wins[0].map(({ turns }) => turns)),
  ]);
}

// Half of these runs are in the first world, and half in the others.
const [first, ...others] = groups.flatMap(([, worlds]) => worlds);
const verdicts = [];
for (let seed = 0; seed < JUDGED_RUNS; seed++) {
  const world = (seed % 2 === 1 && others[(seed >> 1) % others.length]) || first;
  playRun(world, seed, STYLES.sound, (options) => {
    const best = bestReward(world, options, FUTURES);
    verdicts.push(...options.map(({ name }) => ({ name, isBest: name === best })));
  });
}
console.log();
printRow(['reward', 'offers', 'best pick']);
printRow(['(target)', '', 'at most 50%']);
for (const reward of new Set(verdicts.map(({ name }) => name).sort())) {
  const offers = verdicts.filter(({ name }) => name === reward);
  printRow([reward, offers.length, `${mean(offers.map(({ isBest }) => 100 * isBest))}%`]);
}
