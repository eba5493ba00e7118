import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { type LogLine, Match } from '../../src/engine/bomber/match.js';
import { Recorder } from '../../src/repository/recordings/writer.js';
import { game } from '../support/bomber.js';
import { STAY, shellBotFile } from '../support/bots.js';
import { blastdeck, ENTRY, eventually } from '../support/command.js';
import { scratchFolder } from '../support/scratch.js';

/** bravo goes offline on turn 3. */
const played = game('0.1/.../2..').play('......', '...-').match;

function recording(file: string, turnLimit = 6) {
  const match = new Match({ ...played.setup, turnLimit });
  const recorder = new Recorder(file, match);
  const playTurn = (repeats = 1) => {
    const turn = match.timeline.turns;
    const lines: LogLine[] = [
      { turn, seat: 0, kind: 'stdout', text: `cand (${turn}`, colours: [{ at: 0, fg: 1 }] },
      { turn, seat: 0, kind: 'stderr', text: `mode=${turn}\x1b]0;x\x07\t.` },
      ...Array(repeats).fill({ turn, seat: 2, kind: 'stdout', text: 'noise' }),
    ];
    for (const line of lines) recorder.log(line);
    recorder.turn(played.playedOn(turn));
    match.add(played.playedOn(turn));
  };
  return { recorder, playTurn };
}

function recorded(repeats = 1) {
  const file = path.join(scratchFolder(), 'game.jsonl');
  const { recorder, playTurn } = recording(file);
  for (let turn = 0; turn < 6; turn++) playTurn(repeats);
  recorder.close();
  return file;
}

const logs = async (...args: string[]) => (await blastdeck(['logs', ...args])).stdout;

describe('logs', () => {
  it('prints the lines of a bot, a range and some patterns, as safe text or as JSON', async () => {
    const file = recorded();
    expect(await logs(file, '--bot', 'alfa', '--grep', 'WARN|MODE=', '--grep', '!=2', '--turns', '1..3')).toBe(
      '1\talfa\tmode=1^[]0;x^G  .\n3\talfa\tmode=3^[]0;x^G  .\n',
    );
    expect(await logs(file, '--grep', '(5')).toBe('5\talfa\tcand (5\n');
    expect(JSON.parse(String(await logs(file, '--bot', '1', '--json')))).toEqual({
      turn: 3,
      seat: 1,
      bot: 'bravo',
      kind: 'fault',
      text: 'went offline: slow',
    });
  });

  it('refuses a bot that did not play, and a range that runs backwards', async () => {
    const file = recorded();
    expect(await blastdeck(['logs', file, '--bot', 'alpha'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('Did you mean "alfa"?'),
    });
    expect((await blastdeck(['logs', file, '--turns', '4..2'])).exitCode).toBe(2);
  });

  it('ends quietly when its reader leaves', async () => {
    const script = '"$0" "$1" logs "$2" | head -1';
    const args = ['-o', 'pipefail', '-c', script, process.execPath, ENTRY, recorded(5000)];
    expect(await execa('bash', args)).toMatchObject({ stdout: '0\talfa\tcand (0', stderr: '' });
  });

  it('goes through the games of a contest, and says which it could not read', async () => {
    const [out, mine] = [path.join(scratchFolder(), 'results'), shellBotFile('mine', `echo "at $turn"; ${STAY}`)];
    await blastdeck(['duel', mine, 'idle', '--out', out, ...'--games 4 --turns 2 --timeout 0 --seed 1'.split(' ')]);
    const files = fs.readdirSync(out, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.jsonl'));
    const [, second, third] = files.sort().map((name) => path.join(out, name));
    fs.rmSync(second);
    fs.writeFileSync(third, 'damaged');
    expect(await blastdeck(['logs', out, '--bot', 'mine', '--turns', '1'])).toMatchObject({
      stdout: '1\t1\tmine\tat 1\n4\t1\tmine\tat 1\n',
      stderr: expect.stringMatching(/not a recording[\s\S]*1 game whose recording is no longer there/),
      exitCode: 1,
    });
  });

  it.for([
    ['ends', 2],
    ['is stopped', 100],
  ] as const)('follows a match until it %s', async ([, turnLimit]) => {
    const file = path.join(scratchFolder(), 'game.jsonl');
    const { recorder, playTurn } = recording(file, turnLimit);
    const following = blastdeck(['logs', file, '--follow', '--grep', 'cand']);
    let seen = '';
    following.stdout?.on('data', (text) => {
      seen += text;
    });
    for (const turn of [0, 1]) {
      playTurn();
      await eventually(() => expect(seen).toContain(`cand (${turn}`));
    }
    recorder.close();
    expect(await following).toMatchObject({ exitCode: 0, stdout: '0\talfa\tcand (0\n1\talfa\tcand (1\n' });
  });
});
