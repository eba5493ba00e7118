import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { STAY, scriptedBot, shellBotFile } from '../support/bots.js';
import { blastdeck, eventually } from '../support/command.js';
import { scratchFile, scratchFolder } from '../support/scratch.js';

const json = async (...args: string[]) => JSON.parse(String((await blastdeck([...args, '--json'])).stdout));
const output = async (...args: string[]) => String((await blastdeck(args)).stdout);

/** alfa breaks a wall and dies by its own bomb on turn 8; bravo and its twin look on until turn 12. */
async function recordedMatch() {
  const file = path.join(scratchFolder(), 'game.jsonl');
  const seen = path.join(scratchFolder(), 'seen');
  const alfa = scriptedBot('alfa', ['DROP BOMB'], `printf 'thinking \\033[2J%s\\n' $turn`);
  const bravo = shellBotFile('bravo', STAY);
  const live = await blastdeck([
    'match',
    scratchFile('map.txt', '0X.1\n...2'),
    alfa,
    `bravo=tee ${seen} | ${bravo}`,
    bravo,
    '--turns',
    '12',
    '--seed',
    '5',
    '--record',
    file,
  ]);
  return { file, seen, bravo, transcript: String(live.stdout), debug: String(live.stderr) };
}

describe('match', () => {
  it('prints the transcript, and debug output made safe on standard error', async () => {
    const { transcript, debug } = await recordedMatch();
    expect(transcript).toMatch(
      /^=+\nTURN 0\nPLAYER 3\nP0 alfa .*ACTION 0\nP0: DROP BOMB\n.*TURN 12\n.*-\nGAME ENDS!\n$/s,
    );
    expect(debug.split('\n').slice(0, 2)).toEqual(['[alfa]: thinking ^[[2J0', '[alfa]: thinking ^[[2J1']);
  });

  it('says when --stall ended it', async () => {
    const { stdout, stderr } = await blastdeck(['match', 'small', 'idle', 'idle', '--stall', '3', '--timeout', '0']);
    expect([stdout, stderr]).toEqual([
      expect.stringMatching(/TURN 3\n(?!.*TURN)/s),
      expect.stringContaining('went out for 3 turns'),
    ]);
  });

  it.for(['--watch', '--show'])('refuses %s without a terminal', async (flag) => {
    const { exitCode, stderr } = await blastdeck(['match', 'small', 'idle', 'idle', flag]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(`${flag} is for the dashboard`)]);
  });

  it('gives the result as JSON, with exit 0 whatever the bots did', async () => {
    const { stdout, exitCode } = await blastdeck([
      'match',
      'small',
      shellBotFile('quitter', 'exit 9'),
      'idle',
      '--seed',
      '3',
      '--json',
    ]);
    expect([exitCode, JSON.parse(String(stdout))]).toMatchObject([
      0,
      {
        seed: 3,
        turns: 1,
        players: [
          {
            seat: 0,
            name: 'quitter',
            score: 0,
            rank: 1,
            status: 'Offline',
            fault: { turn: 0, kind: 'exit', detail: 'crashed with exit status 9' },
          },
          { seat: 1, name: 'idle', score: 0, rank: 1, status: 'Alive', fault: null },
        ],
      },
    ]);
  });

  it('repeats from its seed, generated map included', async () => {
    const play = (seed: string) => output('match', 'generated', 'random', 'greedy', '--turns', '60', '--seed', seed);
    const [first, again, other] = await Promise.all(['1', '1', '2'].map(play));
    expect([again === first, other === first]).toEqual([true, false]);
  });

  it('has a greedy that collects and a random that does not blow itself up at once', async () => {
    for (const seed of ['1', '2', '3']) {
      const { players } = await json(
        'match',
        'classic',
        'greedy',
        'random',
        'random',
        'random',
        '--turns',
        '80',
        '--seed',
        seed,
      );
      expect(players.map(({ status }) => status)).toEqual(Array(4).fill('Alive'));
      expect(players[0].score).toBeGreaterThanOrEqual(150);
    }
  });

  it.each([
    [['match', 'clasic', 'idle', 'idle'], 'Did you mean "classic"?'],
    [['match', 'small', 'idle'], 'a match has 2 to 10 players, not 1'],
    [['match', 'ten', ...Array(11).fill('idle')], 'not 11'],
    [['match', 'small', 'idle', 'idle', 'idle'], 'seat 2 has no spawn'],
    [['match', 'small', 'human', 'idle'], 'needs a terminal'],
    [['match', 'small', 'idle', 'idle', '--turns', '100001'], 'from 1 to 100000'],
    [['match', 'small', 'idle', 'idle', '--seed', '1.5'], 'whole number'],
    [['match', 'small', 'idle', 'idle', '--sede', '1'], 'Did you mean --seed?'],
    [['match', 'small', 'idle', 'idle', '--plain', '--json'], 'cannot be used with'],
    [['match', 'small', 'idle', 'idle', '--turn', '3'], 'go together'],
    [['match', 'small', 'idle', 'idle', '--record', '/dev/null/x'], 'cannot be recorded to'],
    [['mtach'], 'Did you mean "match"?'],
    [['replay', 'package.json'], 'not a recording or a transcript'],
    [['replay', 'gone.jsonl'], 'no such file'],
    [['inspect', 'saves/stater'], 'no such file, folder, bundled map or save. Did you mean "saves/starter"?'],
    [['inspect', 'LICENSE'], 'line 1, column 1'],
  ])('refuses %j with exit 2 and a line or two', async (args, message) => {
    const { exitCode, stdout, stderr } = await blastdeck(args);
    expect([exitCode, stdout]).toEqual([2, '']);
    expect(stderr).toContain(message);
    expect(String(stderr).trimEnd().split('\n').length).toBeLessThanOrEqual(2);
  });

  it.skipIf(!fs.existsSync('/dev/full'))('fails with exit 1 when the disk fills under its recording', async () => {
    expect(await blastdeck(['match', 'small', 'idle', 'idle', '--record', '/dev/full'])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('the disk is full'),
    });
  });
});

describe('replay', () => {
  it('gives exactly the live transcript, from a recording or from that transcript', async () => {
    const { file, transcript, debug } = await recordedMatch();
    expect(await blastdeck(['replay', file, '--plain'])).toMatchObject({ stdout: transcript, stderr: debug });
    expect(await output('replay', scratchFile('old.log', transcript))).toBe(transcript);
    expect(await json('replay', file)).toMatchObject({
      seed: 5,
      turns: 12,
      players: [{ name: 'alfa', score: 10, rank: 1, status: 'Dead' }, {}, {}],
    });
  });

  it('exits 1 and names the turn when a transcript does not follow from its moves', async () => {
    const { transcript } = await recordedMatch();
    const changed = scratchFile('old.log', transcript.replace('Dead 10', 'Dead 90'));
    expect(await blastdeck(['replay', changed])).toMatchObject({
      exitCode: 1,
      stdout: '',
      stderr: expect.stringContaining('turn 9 does not follow'),
    });
  });

  it('prints exactly what a bot read, and refuses a turn that it was not sent', async () => {
    const { file, seen } = await recordedMatch();
    expect(await output('replay', file, '--turn', '9', '--input', '1')).toBe(
      fs.readFileSync(seen, 'utf8').split(/(?<=END\n)/)[9],
    );
    for (const [turn, seat, message] of [
      ['9', '0', 'it was Dead'],
      ['12', '1', 'the match was over'],
      ['13', '1', 'no turn 13'],
      ['1', '3', 'no seat 3'],
    ]) {
      expect(await blastdeck(['replay', file, '--turn', turn, '--input', seat])).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining(message),
      });
    }
  });

  it('plays a killed match up to its last whole turn', async () => {
    const file = path.join(scratchFolder(), 'game.jsonl');
    const referee = blastdeck([
      'match',
      'small',
      shellBotFile('stuck', `[ $turn = 5 ] && sleep 99; ${STAY}`),
      'idle',
      '--timeout',
      '0',
      '--record',
      file,
    ]);
    await eventually(() => expect(fs.readFileSync(file, 'utf8')).toContain('{"turn":4,'));
    referee.kill('SIGKILL');
    await referee;
    expect(await json('replay', file)).toMatchObject({ turns: 5, finished: false });
  });
});

describe('match --from', () => {
  it('plays on with other bots, keeping turn numbers and who owns each bomb', async () => {
    const { file, transcript, bravo } = await recordedMatch();
    const wiser = shellBotFile(
      'wiser',
      `case $turn in 7) echo '>> MOVE DOWN';; 8) echo '>> MOVE RIGHT';; *) ${STAY};; esac`,
    );
    for (const source of [file, scratchFile('old.log', transcript)]) {
      const fork = path.join(scratchFolder(), 'fork.jsonl');
      const live = await output(
        'match',
        '--from',
        source,
        '--turn',
        '7',
        wiser,
        bravo,
        bravo,
        '--turns',
        '10',
        '--record',
        fork,
      );
      expect(live).toMatch(/^=+\nTURN 7\n.*TURN 10\nPLAYER 3\nP0 wiser Bomb:1\/1 Range:1 Alive 10\n/s);
      expect(await output('replay', fork)).toBe(live);
    }
  });

  it('needs a bot for each seat, and a turn before the limit', async () => {
    const { file } = await recordedMatch();
    expect((await blastdeck(['match', '--from', file, '--turn', '7', 'idle', 'idle'])).stderr).toContain(
      'needs 3 bots',
    );
    expect(
      (await blastdeck(['match', '--from', file, '--turn', '7', 'idle', 'idle', 'idle', '--turns', '7'])).stderr,
    ).toContain('must be over 7');
  });
});

describe('inspect', () => {
  it('tells what a map holds, and its problems', async () => {
    expect(await json('inspect', 'classic')).toMatchObject({
      kind: 'map',
      width: 13,
      height: 11,
      seats: 4,
      warnings: [],
    });
    expect((await json('inspect', scratchFile('map.txt', '0#1..3'))).warnings).toEqual([
      'spawn 3 is never used, since there is no spawn 2',
      'seat 0 cannot escape a bomb dropped on or beside its spawn',
    ]);
  });

  it('explains the deaths of a recording and of a transcript', async () => {
    const { file, transcript } = await recordedMatch();
    expect(await output('inspect', file)).toContain('last escape: MOVE DOWN on turn 7 (it played STAY)');
    expect(await json('inspect', scratchFile('old.log', transcript))).toMatchObject({
      kind: 'transcript',
      deaths: [
        { seat: 0, turn: 8, bombs: [{ owners: [0], droppedOn: 0 }], lastEscape: { turn: 7, move: 'MOVE DOWN' } },
      ],
    });
  });
});

describe('the program', () => {
  it('plays the demo and prints the standings when there is no terminal', async () => {
    const { stdout, exitCode } = await blastdeck([]);
    expect([exitCode, stdout]).toEqual([
      0,
      expect.stringMatching(/^Standings: classic.*\nRank +Seat +Player +Points[\s\S]*greedy/),
    ]);
  });

  it('tells its version, and has an example in the help of each command', async () => {
    expect(await output('--version')).toBe(`${JSON.parse(fs.readFileSync('package.json', 'utf8')).version}\n`);
    const commands = [...(await output('--help')).split('Commands:')[1].matchAll(/^ {2}(?!help|blastdeck)(\w+)/gm)].map(
      ([, name]) => name,
    );
    expect(commands).toEqual(expect.arrayContaining(['match', 'replay', 'new', 'check', 'inspect', 'rpg']));
    for (const command of commands)
      expect(await output(command, '--help')).toContain(`Examples:\n  blastdeck ${command}`);
  });
});
