import fs from 'node:fs';
import path from 'node:path';
import { type LogLine, Match } from '../../src/engine/bomber/match.js';
import { standingsOf } from '../../src/engine/contest/standings.js';
import { formatGameScript, formatPage } from '../../src/export/document.js';
import { exportMatch } from '../../src/export/export-match.js';
import { packMatch } from '../../src/export/pack.js';
import { unpackGame } from '../../src/export/page/unpack.js';
import { readMap } from '../../src/repository/maps.js';
import { openMatchFile } from '../../src/repository/recordings/reader.js';
import { Recorder } from '../../src/repository/recordings/writer.js';
import { game } from '../support/bomber.js';
import { botFolder, jsonOf } from '../support/contest.js';
import { scratchFolder } from '../support/scratch.js';
import { STAY, shellBot } from '../support/shell-bot.mjs';

export const MARKUP = '</script><img src=x onerror=alert(1)><!--';

/** Seat 0 breaks a wall and dies by that bomb on turn 8; seat 1 breaks one and lives. */
export function sampleRecording(log: (turn: number) => Omit<LogLine, 'turn'>[] = () => []) {
  const played = game('0X...X1/......./2......').play('B........', 'BDL......').match;
  const bots = [MARKUP, 'Second Bot', 'third'].map((name) => ({ name, hash: 'secret-hash' }));
  const match = new Match({ ...played.setup, bots, seed: 7, turnLimit: 30 });
  const recorder = new Recorder(path.join(scratchFolder(), 'game.jsonl'), match);
  for (let turn = 0; !match.finished; turn++) {
    const moves = played.timeline.moves[turn] ?? [6, 0, 0];
    const next = { moves, times: [1.4, 2, 3], faults: [null, null, null] };
    for (const line of log(turn)) recorder.log({ turn, ...line });
    recorder.turn(next);
    match.add(next);
  }
  recorder.close();
  return recorder.file;
}

export function matchPage() {
  const recording = openMatchFile(
    sampleRecording((turn) => [
      { seat: 0, kind: 'stdout', text: `first says ${turn} ${MARKUP}` },
      { seat: 1, kind: 'stderr', text: `second says ${turn}` },
      { seat: 1, kind: 'stdout', text: `@mark 3,1 red goal${turn}` },
      { seat: 1, kind: 'stdout', text: `@plot depth ${2 * turn}` },
    ]),
  );
  const [file, match] = [path.join(scratchFolder(), 'game.html'), recording.read()];
  exportMatch(match, recording, { out: file });
  return { file, match };
}

/** Ten players for 200 turns. Seats 0 and 1 die on turn 8 and seat 2 on turn 9; seat 9 prints a wide board. */
export function crowdedPage() {
  const names = Array.from({ length: 10 }, (_, seat) => `player-${seat}`);
  const match = new Match({ map: readMap('ten'), names, seed: 1, turnLimit: 200, firstTurn: 0 });
  for (let turn = 0; !match.finished; turn++) {
    const moves = names.map((_, seat) => (seat < 3 && turn === seat >> 1 ? 5 : 0));
    match.add({ moves, times: names.map(() => 1), faults: [] });
  }
  const lines = Array.from({ length: 4000 }, (_, line) => ({
    turn: Math.floor(line / 20),
    seat: 9,
    kind: 'stdout',
    text: `row ${line % 20} ${'[ ### ]'.repeat(17)} ${line}`,
  }));
  const file = path.join(scratchFolder(), 'game.html');
  exportMatch(match, { logs: () => [lines] }, { out: file });
  return file;
}

/** 13 bots meet their neighbours in 39 games. Game 1 is won, game 2 is drawn, game 3 is lost, and so on. */
export function sampleSite(folder: string, gamesFolder = 'games-a') {
  const names = ['Zoë', ...Array.from({ length: 12 }, (_, bot) => `Bot ${bot + 1}`)];
  const games = Array.from({ length: 39 }, (_, at) => [
    ...[at + 1, 0, 30, true],
    [
      [at % 13, 20 - 10 * (at % 3), null],
      [(at + 1) % 13, 10, null],
    ],
  ]);
  const standings = standingsOf(names, games.map(unpackGame));
  const { packed } = packMatch(game('0..1').play('..', '..').match, ['a', 'b'], {});
  fs.mkdirSync(path.join(folder, gamesFolder));
  for (const [number] of games)
    fs.writeFileSync(path.join(folder, gamesFolder, `game-${number}.js`), formatGameScript(number, packed));
  const page = { kind: 'site', title: 'Sample', notes: [], names, standings, excluded: [], maps: ['tiny'], games };
  fs.writeFileSync(path.join(folder, 'index.html'), formatPage({ ...page, gamesFolder }));
  return path.join(folder, 'index.html');
}

export const SITE_IDS = ['90417', '90418', '90419', '90420'];

/** A Moodle class, played. Each bot prints its secret, its input's names and where it is. */
export async function playedClass() {
  const talker = (secret: string, move: string) =>
    shellBot(`echo "${secret} at $0 in $PWD/x 50%/25%/25% fears Zeta Student" >&2\n${move}`);
  const folder = (name: string, id: number) => `download/${name}_${SITE_IDS[id]}_assignsubmission_file`;
  const cwd = botFolder({
    [`${folder('Zeta Student', 0)}/bot.sh`]: talker('zeta-secret', `[ $turn = 0 ] && echo '>> DROP BOMB' || ${STAY}`),
    [`${folder('Alpha Student', 1)}/bot.sh`]: talker('alpha-secret', `[ $turn = 3 ] && exit 3\n${STAY}`),
    [`${folder('Alpha Student', 2)}/bot.sh`]: talker('twin-secret', STAY),
    [`${folder('Broken Student', 3)}/bot.js`]: 'let above = [1, 2\n\nlet broken_secret = 1;\n',
    'map.txt': '0X..X1',
  });
  const settings = [
    '--maps',
    'map.txt',
    '--games',
    '6',
    '--turns',
    '12',
    '--timeout',
    '0',
    '--seed',
    '1',
    '--no-sandbox',
  ];
  const { standings } = await jsonOf(cwd, 'tournament', 'download', ...settings, '--out', 'results');
  return { cwd, standings };
}

/** The text of every file under a folder, by its path. */
export function filesIn(folder: string) {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  return Object.fromEntries(
    names
      .filter((name) => fs.statSync(path.join(folder, name)).isFile())
      .map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]),
  );
}

export function dataOf(html: string) {
  return JSON.parse(/id="data">(.*?)<\/script>/s.exec(html)?.[1] ?? '');
}

/** The page of a student whose bot in seat 0 stops on turn 3. */
export function feedbackPage() {
  const { packed } = packMatch(game('0..1/....').play('RR.-').match, ['Ana', 'Bot 417'], { ownSeat: 0 });
  const link = { game: 4, turn: 3, seat: 0, about: 'fault', note: 'no move' };
  const commands = [{ words: 'Play it again:', line: 'blastdeck match', savesGame: true }];
  const step = { what: 'It hangs.', link, fix: 'Think less.', commands, showsInput: true };
  const page = { kind: 'student', title: 'Ana', notes: [], rankedBots: 2, standing: null, verdict: '', sections: [] };
  const file = path.join(scratchFolder(), 'ana.html');
  fs.writeFileSync(file, formatPage({ ...page, step, games: [{ ...link, match: packed }] }));
  return file;
}
