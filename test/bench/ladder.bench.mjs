// How often each bundled bot beats the one below it, and the champion its sparring partners. With no clock, the games
// repeat exactly. GAMES sets the games a row, and ONLY picks the rows that hold its text. With BASELINE set to
// another built checkout, the champion also plays that one's.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'csv-parse/sync';
import { workAmong } from './contest.mjs';
import { ENTRY, report } from './measure.mjs';

// No bot was tuned on this seed.
const { GAMES = '12', SEED = '20270101', ONLY = '', BASELINE } = process.env;
const node = (...words) => [process.execPath, ...words].map((word) => JSON.stringify(word)).join(' ');
const sprinter = (patience) => node(fileURLToPath(new URL('sprinter.mjs', import.meta.url)), patience);
const COMMANDS = {
  'sprinter 0.7': sprinter('0.7'),
  'sprinter 0.9': sprinter('0.9'),
  'baseline champion': BASELINE && node(path.resolve(BASELINE, 'dist/bots/champion.js')),
};
const ROWS = [
  ['random', ['idle'], ['generated'], 'most'],
  ['greedy', ['random'], ['generated'], 'most'],
  ['hunter', ['greedy'], ['generated'], '70 to 90%'],
  ['champion', ['hunter'], ['generated'], '70 to 90%'],
  ['champion', ['sprinter 0.7'], ['generated', 'duel'], '60%'],
  ['champion', ['sprinter 0.9'], ['generated', 'duel'], '60%'],
  ['champion', ['baseline champion'], BASELINE ? ['generated', 'duel'] : [], 'most'],
  ['champion', ['greedy', 'greedy', 'greedy'], ['generated', 'classic'], '95% of all'],
];
workAmong({});

function play(bot, opponents, map) {
  fs.rmSync('out', { recursive: true, force: true });
  const bots = [`ours=${bot}`, ...opponents.map((name, index) => `other${index}=${COMMANDS[name] ?? name}`)];
  const flags = ['--maps', map, '--games', GAMES, '--seed', SEED, '--timeout', '0', '--stall', '100', '--out', 'out'];
  execFileSync(process.execPath, [ENTRY, 'tournament', ...bots, ...flags], { stdio: 'pipe' });
  return parse(fs.readFileSync('out/games.csv'), { columns: true, bom: true }).map((game) => {
    if (bots.some((_, seat) => game[`fault_${seat}`])) throw new Error(`a bot failed in game ${game.game}`);
    const first = bots.flatMap((_, seat) => (game[`place_${seat}`] === '1' ? game[`bot_${seat}`] : []));
    return { result: !first.includes('ours') ? 'lost' : first.length === 1 ? 'won' : 'drawn', turns: +game.turns };
  });
}

for (const [bot, opponents, maps, target] of ROWS) {
  for (const map of maps) {
    const what = `${bot} against ${opponents.length > 1 ? `${opponents.length} ` : ''}${opponents[0]}, ${map}`;
    if (!what.includes(ONLY)) continue;
    const games = play(bot, opponents, map);
    const [won, lost, drawn] = ['won', 'lost', 'drawn'].map(
      (kind) => games.filter(({ result }) => result === kind).length,
    );
    const turns = Math.round(games.reduce((sum, game) => sum + game.turns, 0) / games.length);
    const share = `${Math.round((100 * won) / (won + lost))}% of the decided`;
    report(what, `${won} won, ${lost} lost, ${drawn} drawn: ${share}, in ${turns} turns`, target);
  }
}
