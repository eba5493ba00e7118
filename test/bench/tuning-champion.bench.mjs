// One real run of `tune`, on the weights of the champion's race. It plays 240 games, and takes some minutes.
import { execFileSync } from 'node:child_process';
import { ENTRY, report } from './measure.mjs';

const WEIGHTS = ['PATIENCE=0.93:0.7..0.99', 'WALL=14:0..40', 'EXTRA_BOMB=40:0..150'];
const parameters = WEIGHTS.flatMap((weight) => ['--param', `CHAMPION_RACE_${weight}`]);
const settings = ['--games', '240', '--stall', '30', '--timeout', '0', '--seed', '1', '--json'];
const output = execFileSync(process.execPath, [ENTRY, 'tune', 'champion', ...parameters, ...settings], {
  stdio: ['ignore', 'pipe', 'ignore'],
});
const { bot, improved, elo, eloInterval } = JSON.parse(output);
report('tuned', bot);
report(
  'against the starting values',
  `Elo ${elo} (${eloInterval.join(' to ')}): ${improved ? 'a' : 'no'} gain was shown`,
);
