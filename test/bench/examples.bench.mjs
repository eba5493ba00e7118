// How strong the bots of new --search and new --learn are, one on one on generated maps.
// Training takes minutes, so it runs only with LEARNING_PYTHON set to a Python that has numpy and gymnasium.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { finalPlaces } from '../../dist/src/engine/samples.js';
import { gamesIn } from '../../dist/src/repository/dataset.js';
import { ENTRY, report } from './measure.mjs';

const { LEARNING_PYTHON, GAMES = '40' } = process.env;
process.chdir(process.env.BLASTDECK_HOME);
const blastdeck = (...args) => execFileSync(process.execPath, [ENTRY, ...args], { stdio: 'pipe' });

function play(bot, opponent, target) {
  const out = `${bot}-${opponent}`;
  const flags = ['--maps=generated', `--games=${GAMES}`, '--seed=2017', `--out=${out}`];
  blastdeck('tournament', `${bot}=${bot}`, opponent, ...flags);
  const winners = [...gamesIn([out], console.log)].map(({ match }) => {
    return match.shownNames[1 - finalPlaces(match).indexOf(2)];
  });
  const [won, lost] = [bot, opponent].map((name) => winners.filter((winner) => winner === name).length);
  report(`${bot} against ${opponent}`, `won ${won} and lost ${lost} of ${winners.length}`, target);
}

// It plays the same moves in every language.
blastdeck('new', 'javascript', 'Searcher', '--search');
play('Searcher', 'greedy', 'wins most');
play('Searcher', 'champion', 'loses most');

if (LEARNING_PYTHON) {
  process.env.PATH = path.dirname(LEARNING_PYTHON) + path.delimiter + process.env.PATH;
  process.env.BLASTDECK_COMMAND = `"${process.execPath}" "${ENTRY}"`;
  for (const [bot, ...flags] of [['Untrained', '--games=0'], ['Trained']]) {
    blastdeck('new', 'python', bot, '--learn');
    const start = performance.now();
    execFileSync(LEARNING_PYTHON, [`${bot}/train.py`, ...flags], { stdio: 'pipe' });
    if (flags.length === 0) report('training', `${Math.round((performance.now() - start) / 1000)} s`, 'a few minutes');
    play(bot, 'random', flags.length === 0 ? 'wins at least 70%' : '');
  }
} else report('the learning example', 'skipped: LEARNING_PYTHON is not set');
