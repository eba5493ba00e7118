import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { readMatchFile } from '../../src/repository/recordings/reader.js';
import { blastdeck, ENTRY, eventually, has } from '../support/command.js';
import {
  botFolder,
  CRASHER,
  faultsByName,
  jsonOf,
  QUICK,
  rowsOf,
  SITTER,
  shellBot,
  WANDERER,
} from '../support/contest.js';
import { scratchFolder } from '../support/scratch.js';

const THREE = { 'class/ana': WANDERER, 'class/bo': `${WANDERER}# bo`, 'class/cy': `${WANDERER}# cy` };
const RUN = [
  'tournament',
  'class',
  '--maps',
  'classic,generated',
  '--players',
  '2',
  '--turns',
  '30',
  '--games',
  '12',
  '--no-sandbox',
  '--seed',
  '5',
];
const textOf = (...file: string[]) => fs.readFileSync(path.join(...file), 'utf8');

/** The third bot's fourth game waits while the file `hold` exists, and says so by making `held`. */
function holdableClass() {
  const cwd = botFolder(THREE);
  const wait = `echo >> "${cwd}/starts"; [ $(wc -l < "${cwd}/starts") = 4 ] && while [ -e "${cwd}/hold" ]; do touch "${cwd}/held"; sleep 0.05; done`;
  fs.writeFileSync(
    path.join(cwd, 'class/cy'),
    WANDERER.replace('\n', () => `\n${wait}\n`),
  );
  fs.writeFileSync(path.join(cwd, 'hold'), '');
  const tmp = scratchFolder();
  const args = [...RUN, '--timeout', '0', '--out', 'out'];
  const running = blastdeck(args, { cwd, env: { TMPDIR: tmp } });
  return { cwd, tmp, args, running, held: eventually(() => fs.statSync(path.join(cwd, 'held'))) };
}

describe('results', () => {
  it('a tournament writes its games, its standings and a recording of each game', async () => {
    const cwd = botFolder(THREE);
    const { games, standings } = await jsonOf(cwd, ...RUN, '--out', 'out');
    expect([games, standings.map((bot) => bot.games)]).toEqual([12, [8, 8, 8]]);
    expect(rowsOf(cwd, 'out/standings.csv').map(({ name, rating }) => [name, Number(rating)])).toEqual(
      standings.map(({ name, rating }) => [name, rating]),
    );
    const rows = rowsOf(cwd, 'out/games.csv');
    expect(rows).toHaveLength(12);
    for (const row of rows) {
      const { map, finished, players } = readMatchFile(path.join(cwd, 'out', row.recording)).result();
      expect([map, finished, ...players.map(({ name, score }) => `${name} ${score}`)]).toEqual([
        row.map,
        true,
        `${row.bot_0} ${row.points_0}`,
        `${row.bot_1} ${row.points_1}`,
      ]);
    }
  });

  it('the tables are the same for any number of jobs and any order of the bots', async () => {
    const cwd = botFolder(THREE);
    await jsonOf(cwd, ...RUN, '--out', 'one', '--jobs', '1');
    await jsonOf(
      cwd,
      'tournament',
      'class/cy',
      'class/ana',
      'class/bo',
      ...RUN.slice(2),
      '--out',
      'many',
      '--jobs',
      '5',
      '--timeout',
      '60000',
    );
    for (const table of ['games.csv', 'standings.csv'])
      expect(textOf(cwd, 'many', table)).toBe(textOf(cwd, 'one', table));
    expect(new Set(rowsOf(cwd, 'one/standings.csv').map(({ rating }) => rating)).size).toBe(3);
  });

  it('without a terminal, progress goes to standard error and the standings to standard output', async () => {
    const { stdout, stderr } = await blastdeck([
      'tournament',
      'greedy',
      'idle',
      'idle',
      '--games',
      '2',
      '--turns',
      '12',
    ]);
    expect(stderr).toMatch(/Played 1\/2 games, about \d+ s left/);
    expect(stdout).toMatch(/1 +greedy +\d+\.\d[\s\S]*idle-2/);
    expect(stdout).toContain(`are in ${process.env.BLASTDECK_HOME}/tournaments/`);
  });

  it('a crash loses the game whatever the points, and is counted with its cause', async () => {
    const scoresThenCrashes = shellBot(
      'case $turn in 0) echo ">> MOVE RIGHT";; 1) echo ">> DROP BOMB";; 2) echo ">> MOVE LEFT";; 3) echo ">> MOVE DOWN";; 11) echo "BadError: oh" >&2; exit 3;; *) echo ">> STAY";; esac',
    );
    const cwd = botFolder({ fragile: scoresThenCrashes, sitter: SITTER, 'map.txt': '0.X#1.X\n.###.##\n' });
    const { standings } = await jsonOf(
      cwd,
      'tournament',
      'fragile',
      'sitter',
      '--maps',
      'map.txt',
      '--turns',
      '20',
      '--games',
      '2',
      '--out',
      'out',
    );
    expect(standings).toMatchObject([
      { name: 'sitter', wins: 2, averagePoints: 0 },
      { name: 'fragile', wins: 0, faults: 2, averagePoints: 10 },
    ]);
    expect(textOf(cwd, 'out/games.csv')).toContain('exit: turn 11: crashed with exit status 3: BadError: oh');
  });

  it('names stay text in a spreadsheet and on a terminal', async () => {
    const cwd = botFolder({ 'class/=1+1': SITTER, 'class/a,"b': SITTER, 'class/\x1b[2Jé': SITTER });
    const args = ['tournament', 'class', ...QUICK, '--games', '3', '--out', 'out'];
    expect((await blastdeck(args, { cwd })).stdout).not.toContain('\x1b');
    expect(
      rowsOf(cwd, 'out/standings.csv')
        .map(({ name }) => name)
        .sort(),
    ).toEqual(["'=1+1", '^[[2Jé', 'a,"b']);
    expect(textOf(cwd, 'out/games.csv')[0]).toBe('\ufeff');
    expect((await blastdeck(args, { cwd })).stderr).toContain('resuming after 3 of 3');
  });

  it("a recording keeps only the start of a chatty bot's output", async () => {
    const cwd = botFolder({
      chatty: shellBot(`for i in 1 2 3 4 5; do echo ${'x'.repeat(1900)}; done; echo ">> STAY"`),
      sitter: SITTER,
    });
    await jsonOf(cwd, 'tournament', 'chatty', 'sitter', '--turns', '400', '--games', '1', '--out', 'out');
    const recording = textOf(cwd, 'out/recordings/game-000001.jsonl');
    expect(recording).toContain('the rest is not recorded');
    expect(Math.round(recording.length / 1e6)).toBe(1);
  });
});

describe('submissions', () => {
  it('broken ones are listed with the reason, and the rest play', async () => {
    const cwd = botFolder({
      'class/ana': SITTER,
      'class/bo/run.sh': CRASHER,
      'class/cy.js': 'let = = 1',
      'class/di.zip': 'PK',
      'class/ed/notes.txt': '',
      'class/README.md': '',
      'class/.DS_Store': '',
    });
    const result = await jsonOf(cwd, 'tournament', 'class', ...QUICK, '--games', '2', '--out', 'class/results');
    expect(faultsByName(result)).toEqual({ ana: 0, bo: 2 });
    expect(result.leftOut).toEqual([
      { name: 'cy', reason: expect.stringMatching(/does not compile[\s\S]*SyntaxError/) },
      { name: 'di', reason: expect.stringContaining('cannot be unpacked') },
      { name: 'ed', reason: expect.stringContaining('no program in it') },
    ]);
    expect(rowsOf(cwd, 'class/results/left-out.csv')).toEqual(result.leftOut);
    expect(await jsonOf(cwd, 'tournament', 'class', ...QUICK, '--games', '2', '--out', 'class/results')).toEqual(
      result,
    );
  });

  it.skipIf(!has('javac')).each([[['--no-sandbox']], ...(has('bwrap') ? [[[]]] : [])])(
    'Java in several files plays, and two classes of one name each find themselves %j',
    async (flags) => {
      const main = (header: string) => `${header} public class MyBot { public static void main(String[] a) {
        java.util.Scanner in = new java.util.Scanner(System.in); boolean found = false;
        while (in.hasNextLine()) { String line = in.nextLine(); found |= line.contains(" MyBot ");
          if (line.equals("END")) { if (!found) System.exit(1); System.out.println(Brain.move()); } } } }`;
      const brain = 'class Brain { static String move() { return ">> STAY"; } }';
      const cwd = botFolder({
        'class/ana/MyBot.java': main(''),
        'class/ana/Helpers.java': brain,
        'class/ana/Scratchpad.java': 'class Scratchpad { broken',
        'class/bo/src/ai/MyBot.java': main('package ai;'),
        'class/bo/src/ai/Brain.java': `package ai; ${brain}`,
        'class/MyBot.java': main(''),
        'class/Brain.java': brain,
      });
      const result = await jsonOf(
        cwd,
        'tournament',
        'class',
        '--turns',
        '3',
        '--games',
        '1',
        '--timeout',
        '30000',
        ...flags,
      );
      expect([faultsByName(result), result.leftOut]).toEqual([{ ana: 0, bo: 0, MyBot: 0 }, []]);
    },
  );

  it('each game has its own working folder, with the data that the bot came with', async () => {
    const writer = shellBot('cat move.txt', '[ -e mine ] && exit 1; touch mine');
    const files = {
      'ana/bot': `${writer.replace('touch mine', 'touch mine "$(dirname "$0")/beside" logs/x || exit 1')}`,
      'ana/move.txt': '>> STAY\n',
      bo: writer,
      'move.txt': '>> STAY\n',
    };
    const [cwd, tmp] = [botFolder(files), scratchFolder()];
    fs.mkdirSync(path.join(cwd, 'ana/logs'));
    const { stdout } = await blastdeck(
      ['tournament', 'ana', 'bo', ...QUICK, '--games', '6', '--jobs', '3', '--timeout', '30000', '--json'],
      { cwd, env: { TMPDIR: tmp } },
    );
    expect(faultsByName(JSON.parse(String(stdout)))).toEqual({ ana: 0, bo: 0 });
    expect(fs.readdirSync(cwd, { recursive: true }).sort()).toEqual(['ana', 'ana/logs', ...Object.keys(files)].sort());
    expect(fs.readdirSync(tmp)).toEqual([]);
  });
});

describe('resuming', () => {
  it.each(['SIGINT', 'SIGKILL'] as const)(
    'after %s the same command ends with the same standings, and nothing is left behind',
    async (signal) => {
      const { cwd, tmp, args, running, held } = holdableClass();
      await held;
      running.kill(signal);
      const stopped = await running;
      expect([stopped.signal, String(stopped.stderr).includes('the same command resumes')]).toEqual([
        signal,
        signal === 'SIGINT',
      ]);
      await eventually(() => expect(fs.readdirSync(tmp)).toEqual([]));
      fs.rmSync(path.join(cwd, 'hold'));
      expect((await blastdeck(args, { cwd })).stderr).toMatch(/resuming after \d+ of 12/);
      await jsonOf(cwd, ...RUN, '--out', 'whole');
      for (const table of ['games.csv', 'standings.csv'])
        expect(textOf(cwd, 'out', table)).toBe(textOf(cwd, 'whole', table));
      expect(fs.readdirSync(path.join(cwd, 'out')).sort()).toEqual([
        '.tables',
        'bots',
        'games.csv',
        'recordings',
        'standings.csv',
        'tournament.json',
      ]);
    },
  );

  it('a folder in use is refused, and the run that has it is not disturbed', async () => {
    const { cwd, args, running, held } = holdableClass();
    await held;
    expect(await blastdeck(args, { cwd })).toMatchObject({
      exitCode: 2,
      stderr: `blastdeck: out: it is in use by another run (process ${running.pid})\n`,
    });
    fs.rmSync(path.join(cwd, 'hold'));
    expect((await running).exitCode).toBe(0);
  });

  it('a bot that is edited during the run plays on as it was', async () => {
    const { cwd, running, held } = holdableClass();
    await held;
    fs.writeFileSync(path.join(cwd, 'class/ana'), CRASHER);
    fs.rmSync(path.join(cwd, 'hold'));
    expect((await running).exitCode).toBe(0);
    expect(rowsOf(cwd, 'out/standings.csv').map(({ faults }) => faults)).toEqual(['0', '0', '0']);
  });

  it.skipIf(!has('bwrap')).each([4, 20, 60])(
    'after a disk of %i KB fills, the same command ends with the same standings',
    async (kilobytes) => {
      const cwd = botFolder(THREE);
      const smallDisk = ['--dev-bind', '/', '/', '--size', `${kilobytes * 1024}`, '--tmpfs', `${cwd}/out`];
      const script = '"$@"; status=$?; cp -R out kept; exit $status';
      const full = await execa(
        'bwrap',
        [...smallDisk, 'sh', '-c', script, 'sh', process.execPath, ENTRY, ...RUN, '--out', 'out'],
        { cwd, reject: false },
      );
      expect(full).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('the disk is full') });
      expect((await jsonOf(cwd, ...RUN, '--out', 'kept')).standings).toEqual(
        (await jsonOf(cwd, ...RUN, '--out', 'whole')).standings,
      );
    },
  );

  it('a run that was given no seed resumes with the one it had', async () => {
    const cwd = botFolder(THREE);
    const args = [...RUN.slice(0, -2), '--out', 'out'];
    const first = await jsonOf(cwd, ...args);
    fs.truncateSync(path.join(cwd, 'out/games.csv'), 500);
    expect(await jsonOf(cwd, ...args)).toEqual(first);
  });

  it('a folder made with other bots or settings is refused with the difference, and left as it was', async () => {
    const cwd = botFolder({ ...THREE, 'map.txt': '0.1\n' });
    const args = [
      'tournament',
      'class',
      '--maps',
      'map.txt',
      '--no-sandbox',
      '--games',
      '1',
      '--seed',
      '1',
      '--turns',
      '2',
      '--out',
      'out',
    ];
    await jsonOf(cwd, ...args);
    const before = textOf(cwd, 'out/tournament.json');
    fs.appendFileSync(path.join(cwd, 'class/ana'), '# better\n');
    fs.renameSync(path.join(cwd, 'class/bo'), path.join(cwd, 'class/di'));
    fs.writeFileSync(path.join(cwd, 'map.txt'), '0..1\n');
    const { exitCode, stderr } = await blastdeck([...args, '--seed', '2'], { cwd });
    expect(exitCode).toBe(2);
    expect(stderr).toContain(
      'the bot ana has changed; the bot bo is missing; the bot di is new; the map map has changed; --seed was 1, not 2',
    );
    expect(textOf(cwd, 'out/tournament.json')).toBe(before);
  });
});

it.each([
  [['idle'], 'a game needs 2 bots, and only 1 can run'],
  [['idle', 'gredy'], 'Did you mean "greedy"?'],
  [['idle', 'idle', '--maps', 'clasic'], 'Did you mean "classic"?'],
  [['idle', 'idle', '--maps', ','], '1 to 100 maps, not 0'],
  [['idle', 'idle', '--maps', Array(101).fill('small').join()], '1 to 100 maps, not 101'],
  [['idle', 'idle', 'idle', '--maps', 'small', '--players', '3'], 'seat 2 has no spawn'],
  [['idle', 'idle', '--games', '100001'], 'from 1 to 100000'],
  [['idle', 'idle', '--jobs', '257'], 'from 1 to 256'],
  [['idle', 'idle', '--shard', '3/2'], 'K from 1 to N'],
  [['idle', 'human'], 'human can only'],
  [Array(1001).fill('idle'), 'at most 1000 bots, not 1001'],
  [['empty'], 'no submissions'],
  [[], "missing required argument 'bots'"],
  [['idle', '--amend'], '--amend needs --out'],
  [['idle', 'idle', '--out', 'mine/games.csv'], 'it is a file'],
  [['idle', 'idle', '--out', 'mine/games.csv/below'], 'results cannot be written there'],
  [['idle', 'idle', '--out', 'mine'], 'its games.csv would be overwritten'],
])('bad arguments are refused with the cause (%#)', async (args, cause) => {
  const cwd = scratchFolder({ 'mine/games.csv': 'precious', 'empty/.keep': '' });
  expect(await blastdeck(['tournament', ...args], { cwd })).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});

it.skipIf(!has('bwrap'))(
  'a read-only data folder does not stop a tournament, and a read-only --out is refused',
  async () => {
    const [cwd, home] = [botFolder(THREE), process.env.BLASTDECK_HOME as string];
    const run = (out: string) =>
      execa('bwrap', ['--dev-bind', '/', '/', '--ro-bind', home, home, process.execPath, ENTRY, ...RUN, '--out', out], {
        cwd,
        reject: false,
      });
    expect((await run('out')).exitCode).toBe(0);
    expect(await run(home)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('the disk is read-only') });
  },
);
