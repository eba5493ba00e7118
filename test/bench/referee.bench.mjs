import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { IDLE_JAVA } from './idle-bots.mjs';
import { ENTRY, peakMegabytes, race, report } from './measure.mjs';

const home = process.env.BLASTDECK_HOME;
const node =
  (...args) =>
  () =>
    execFileSync(process.execPath, args, { maxBuffer: 2 ** 28 });

const [bare, version] = await race([node('-e', '0'), node(ENTRY, '--version')], 21);
report('--version against node -e 0', `${(version / bare).toFixed(2)} times (${version.toFixed(0)} ms)`, 'at most 1.2');

fs.writeFileSync(path.join(home, 'Idle.java'), IDLE_JAVA);
if (spawnSync('javac', ['Idle.java'], { cwd: home }).status === 0) {
  const match = [ENTRY, 'match', 'classic', home, 'Idle', 'Idle', 'Idle', 'Idle', '--plain'];
  const [recording, input] = [path.join(home, 'idle.jsonl'), path.join(home, 'input.txt')];
  if (!node(...match, '--record', recording)().includes('TURN 1000\n')) throw new Error('the idle bots did not last');
  fs.writeFileSync(input, node(ENTRY, 'replay', recording, '--turn', '0', '--input', '0')());
  const floorScript = path.join(import.meta.dirname, 'bare-referee.mjs');
  // BASELINE may name a built checkout of another release, to run beside this one.
  const old = process.env.BASELINE && path.resolve(process.env.BASELINE, 'dist/src/cli/main.js');
  const [floor, whole, oldWhole] = await race(
    [
      node(floorScript, input, '1', '4', '1000', 'java', '-cp', home, 'Idle'),
      node(...match),
      ...(old ? [node(old, ...match.slice(1))] : []),
    ],
    15,
  );
  const againstFloor = (ms) => `${(ms / floor).toFixed(2)} times (${ms.toFixed(0)} ms)`;
  report('the bare pipes: 1000 turns, four idle Java bots', `${floor.toFixed(0)} ms`);
  report('match --plain with the same bots', againstFloor(whole), 'at most 1.25');
  if (old) report('the same in the baseline', againstFloor(oldWhole));
} else report('match --plain against the bare pipes', 'skipped: javac is not installed');

const quiet = peakMegabytes([ENTRY, 'match', 'small', 'idle', 'idle', '--plain']);
report('peak memory of a quiet match', `${quiet} MB`);
for (const [what, flood] of [
  ['lines on standard output', 'yes'],
  ['no newlines on standard error', 'cat /dev/zero >&2'],
  ['moves', `yes '>> STAY'`],
]) {
  const peak = peakMegabytes([ENTRY, 'match', 'small', flood, 'idle', '--plain']);
  report(`under a flood of ${what}`, `${peak} MB, ${(peak / quiet).toFixed(1)} times`, 'under 250 MB');
}
