// Many short games, as whole commands, against a bare referee that starts the same programs. GAMES sets their number.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { workAmong } from './contest.mjs';
import { IDLE_C, IDLE_JAVA } from './idle-bots.mjs';
import { ENTRY, race, report } from './measure.mjs';

const GAMES = Number(process.env.GAMES ?? 500);
const TURNS = 30;
const FLOOR = path.join(import.meta.dirname, 'bare-referee.mjs');
const BUBBLEWRAP = 'bwrap --unshare-all --die-with-parent --ro-bind / / --proc /proc --dev /dev --tmpfs /run'.split(
  ' ',
);
const folder = workAmong({ 'a.c': IDLE_C, 'b.c': `${IDLE_C}\n` });
for (const student of ['a', 'b']) {
  fs.mkdirSync(`java/${student}`, { recursive: true });
  fs.writeFileSync(`java/${student}/Idle.java`, IDLE_JAVA);
}

const node = (...args) => execFileSync(process.execPath, args.map(String), { stdio: 'pipe' });
const works = (program, ...args) => spawnSync(program, args).status === 0;
const bare =
  (games, ...command) =>
  () =>
    node(FLOOR, 'input.txt', games, 2, TURNS, ...command);
const tournament =
  (games, ...args) =>
  () => {
    fs.rmSync('out', { recursive: true, force: true });
    node(
      ENTRY,
      'tournament',
      ...args,
      '--games',
      games,
      '--turns',
      TURNS,
      '--maps',
      'generated',
      '--jobs',
      1,
      '--out',
      'out',
    );
  };

async function compare(games, floor, jobs) {
  const [least, ...times] = await race([floor, ...jobs.map(([, job]) => job)], 3);
  for (const [index, [what, , target]] of jobs.entries()) {
    const figure = `${(times[index] / least).toFixed(2)} times; ${(times[index] / games).toFixed(1)} ms a game`;
    report(what, figure, `at most ${target}`);
  }
}

execFileSync('cc', ['-O2', '-o', 'idle', 'bots/a.c']);
node(ENTRY, 'match', 'generated', 'idle', 'idle', '--turns', 1, '--json', '--record', 'one.jsonl');
fs.writeFileSync('input.txt', node(ENTRY, 'replay', 'one.jsonl', '--turn', 0, '--input', 0));

await compare(GAMES, bare(GAMES, './idle'), [
  [`${GAMES} games of two C files`, tournament(GAMES, 'bots/a.c', 'bots/b.c'), 2],
  ['the same as a class, with --no-sandbox', tournament(GAMES, 'bots', '--no-sandbox'), 2],
]);
if (works(...BUBBLEWRAP, 'true')) {
  const [some, few] = [Math.ceil(GAMES / 2), Math.ceil(GAMES / 2.5)];
  await compare(some, bare(some, ...BUBBLEWRAP, `${folder}/idle`), [
    ['in the sandbox, against bare bubblewrap', tournament(some, 'bots'), 1.5],
  ]);
  if (works('javac', '-d', '.', 'java/a/Idle.java'))
    await compare(few, bare(few, 'java', 'Idle'), [
      ['a class in Java, against bare JVMs', tournament(few, 'java'), 1.5],
    ]);
}
