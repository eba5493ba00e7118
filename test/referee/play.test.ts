import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import type { LogLine } from '../../src/engine/bomber/match.js';
import { Move } from '../../src/engine/bomber/move.js';
import type { Bot } from '../../src/referee/launch/bot.js';
import { prepareMatch } from '../../src/referee/plan.js';
import { type Observer, playMatch } from '../../src/referee/play.js';
import { STAY, shellBotFile } from '../support/bots.js';
import { scratchFile, scratchFolder } from '../support/scratch.js';

/** The bots given, then two that behave. */
async function play(
  specs: string[],
  { stall, start = 'ten', turns = 4, timeoutMs = 30_000, observer = {} as Observer } = {},
) {
  const good = shellBotFile('good', STAY);
  const { match, bots } = await prepareMatch({
    start,
    bots: [...specs, good, good],
    seed: 7,
    timeoutMs,
    turnLimit: turns,
    stall,
  });
  const log: LogLine[] = [];
  await playMatch(match, bots as Bot[], { timeoutMs, observers: [{ log: (line) => log.push(line) }, observer] });
  expect([match.timeline.turns, ...match.faults.slice(-2)]).toEqual([turns, null, null]);
  return {
    log,
    faults: match.faults,
    moves: match.timeline.moves.map(([first]) => first),
    texts: log.map(({ text }) => text),
  };
}

const onTurn = (turn: number, script: string) =>
  shellBotFile('bad', `if [ $turn = ${turn} ]; then ${script}; fi\n${STAY}`);

describe('a turn', () => {
  it('has the bots think at the same time', async () => {
    const pipe = path.join(scratchFolder(), 'pipe');
    const waiter = shellBotFile('a', `read -r _ <&3; ${STAY}`, `mkfifo ${pipe} 2>/dev/null; exec 3<>${pipe}`);
    const waker = shellBotFile('b', `echo >&3; ${STAY}`, `mkfifo ${pipe} 2>/dev/null; exec 3<>${pipe}`);
    expect((await play([waiter, waker])).faults).toEqual([null, null, null, null]);
  });

  it.each([
    [undefined, '2 0'],
    [30, '2 30'],
  ])('tells a bot the turn limit and the stall limit (%s)', async (stall, told) => {
    const bot = shellBotFile('teller', `echo $BLASTDECK_TURNS $BLASTDECK_STALL; ${STAY}`);
    expect((await play([bot], { turns: 2, stall })).texts).toEqual([told, told]);
  });

  it('tells a bot its seat, name and a seed of its own that repeats', async () => {
    const bot = shellBotFile('teller', `echo $BLASTDECK_SEAT $BLASTDECK_NAME $BLASTDECK_SEED; ${STAY}`);
    const tell = async () =>
      (await play([bot, `other=${bot}`], { turns: 1 })).texts.sort().map((text) => text.split(' '));
    const [first, second] = await tell();
    expect([first.slice(0, 2), second.slice(0, 2)]).toEqual([
      ['0', 'teller'],
      ['1', 'other'],
    ]);
    expect(first[2]).not.toBe(second[2]);
    expect(await tell()).toEqual([first, second]);
  });

  it('logs both pipes under the turn that they were written in', async () => {
    // So many, because standard error arrives in the middle of the referee's reading on few turns.
    const turns = 3000;
    const bot = shellBotFile('bot', `echo out $turn; echo '>> MOVE UP' >&2; ${STAY}`);
    const { log } = await play([bot], { turns, start: scratchFile('tiny.txt', '0.1.2\n') });
    expect(log.filter(({ kind }) => kind === 'stdout').map(({ turn, text }) => text === `out ${turn}`)).toEqual(
      Array(turns).fill(true),
    );
    expect(log.filter(({ kind }) => kind === 'stderr').map(({ turn }) => turn)).toEqual([...Array(turns).keys()]);
  });

  it('plays an unknown move as STAY, with a warning', async () => {
    const { moves, log } = await play([shellBotFile('bot', `echo '>> DANCE'`)], { turns: 1 });
    expect([moves, log]).toEqual([
      [Move.Stay],
      [{ turn: 0, seat: 0, kind: 'warning', text: 'unknown move "DANCE", played as STAY' }],
    ]);
  });

  it('plays a spare move next turn, with a warning, even after the bot has gone', async () => {
    const { moves, texts, faults } = await play([
      shellBotFile('bot', `printf '>> MOVE LEFT\\n>> MOVE UP\\n>> DROP BOMB'; exit`),
    ]);
    expect(moves).toEqual([Move.Left, Move.Up, Move.Bomb, Move.None]);
    expect(texts[0]).toContain('its spare MOVE UP is played now');
    expect(faults[0]).toEqual({ turn: 3, kind: 'exit', cause: 'exited', detail: 'exited with exit status 0' });
  });

  it('does not time out a bot whose answer is in the pipe while the referee stalls', async () => {
    const answered = path.join(scratchFolder(), 'answered');
    const bot = shellBotFile('bot', `${STAY}; [ $turn = 1 ] && : > ${answered}`);
    const position = (text: string) => {
      const deadline = performance.now() + 600;
      while (text.startsWith('TURN 1\n') && (performance.now() < deadline || !fs.existsSync(answered)));
    };
    expect((await play([bot], { timeoutMs: 500, turns: 2, observer: { position } })).faults[0]).toBeNull();
  });
});

describe('a bad bot harms only itself, and its fault tells how', () => {
  it('a crash, with the exit status and the last error lines', async () => {
    const { faults } = await play([onTurn(2, 'echo oops >&2; printf half >&2; exit 3'), onTurn(1, 'kill -SEGV $$')]);
    expect(faults.slice(0, 2)).toEqual([
      { turn: 2, kind: 'exit', cause: 'crashed', detail: 'crashed with exit status 3\noops\nhalf' },
      { turn: 1, kind: 'exit', cause: 'signal', detail: 'crashed: ended by SIGSEGV' },
    ]);
  });

  it('closing its output, or leaving a child that holds it open, even with no time limit', async () => {
    const { faults } = await play([onTurn(1, 'exec sleep 99 >&-'), onTurn(1, 'sleep 99 & exit 4')], { timeoutMs: 0 });
    expect(faults.slice(0, 2).map((fault) => fault?.detail)).toEqual([
      'closed its output',
      'crashed with exit status 4',
    ]);
  });

  it('a program that cannot start', async () => {
    const interpreter = scratchFile('interpreter', '#!/no/such/program\n');
    const file = scratchFile('bot', `#!${interpreter}\n`);
    for (const script of [interpreter, file]) fs.chmodSync(script, 0o755);
    expect((await play([file])).faults[0]).toMatchObject({
      turn: 0,
      kind: 'exit',
      detail: expect.stringContaining('could not be started'),
    });
  });

  it('hanging, flooding either pipe with or without newlines, not reading, and not ending the line', async () => {
    const bots = [
      onTurn(1, 'sleep 99'),
      onTurn(1, 'yes'),
      onTurn(1, 'cat /dev/zero >&2'),
      shellBotFile('deaf', `${STAY}; sleep 99`),
      onTurn(1, `printf '>> STAY'; sleep 99`),
    ];
    const { faults, log } = await play(bots, { timeoutMs: 2000 });
    expect(faults.slice(0, 5)).toEqual(
      [
        ['no-answer', 'hangs'],
        ['output-flood', 'flooded'],
        ['output-flood', 'flooded'],
        ['input-unread', 'did not read its input'],
        ['no-line-end', 'line end'],
      ].map(([cause, words]) => ({
        cause,
        turn: 1,
        kind: 'timeout',
        detail: expect.stringContaining(words),
      })),
    );
    expect(log.length).toBeLessThan(400);
  });

  it('starting too slowly, though the first turn has five seconds more', async () => {
    const { faults } = await play([shellBotFile('late', STAY, 'sleep 99'), shellBotFile('slow', STAY, 'sleep 1')], {
      timeoutMs: 200,
      turns: 1,
    });
    expect(faults.slice(0, 2)).toEqual([
      {
        turn: 0,
        kind: 'timeout',
        cause: 'input-unread',
        detail: 'no move in 5200 ms: it starts too slowly, or never reads its input',
      },
      null,
    ]);
  });

  it('but flooding moves without ever reading is legal, on the largest board too', async () => {
    const map = scratchFile('big.txt', ['012'.padEnd(200, '.'), ...Array(199).fill('.'.repeat(200))].join('\n'));
    const flooder = `yes '>> MOVE DOWN'`;
    const { match, bots } = await prepareMatch({
      start: map,
      bots: [flooder, flooder],
      seed: 1,
      timeoutMs: 30_000,
      turnLimit: 40,
    });
    await playMatch(match, bots as Bot[], { timeoutMs: 30_000 });
    expect(match.timeline.moves).toEqual(Array(40).fill([Move.Down, Move.Down]));
  });
});
