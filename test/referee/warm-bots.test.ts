import { describe, expect, it, onTestFinished } from 'vitest';
import { type GameSetting, playGame } from '../../src/contest/game.js';
import { prepareBot } from '../../src/referee/launch/prepare.js';
import { BotPlayer } from '../../src/referee/process/bot-player.js';
import { WarmBots } from '../../src/referee/process/warm-bots.js';
import { plainRunner } from '../../src/referee/runner/runner.js';
import { HAS_PROC, isRunning, STAY, shellBotFile } from '../support/bots.js';
import { eventually } from '../support/command.js';

function warmBots() {
  const warm = new WarmBots();
  onTestFinished(() => warm.close());
  return warm;
}

describe("a contest's games", () => {
  it('show the entrants, and have the same moves whether or not bundled bots stay warm', async () => {
    const bots = await Promise.all(['student-1=greedy', 'random'].map((spec) => prepareBot(spec)));
    const entrants = bots.map((bot) => ({ name: bot.shownName, bot, fingerprint: '', requireUnchanged: () => {} }));
    const contest: GameSetting = { entrants, maps: ['generated'], timeoutMs: 60_000, turnLimit: 40, stall: 30 };
    async function playThree(warm?: WarmBots) {
      const matches = [];
      for (const game of [1, 2, 3]) {
        const pairing = { game, seed: game, map: 0, bots: [game % 2, 1 - (game % 2)] };
        matches.push((await playGame({ ...contest, warm }, pairing, new AbortController().signal))?.match);
      }
      return matches;
    }
    const [cold, warm] = [await playThree(), await playThree(warmBots())];
    expect(warm.map((match) => match?.timeline.moves)).toEqual(cold.map((match) => match?.timeline.moves));
    expect(warm[0]?.setup).toMatchObject({
      bots: [{ name: 'random' }, { name: 'student-1' }],
      stall: 30,
      inContest: true,
    });
  });
});

describe.skipIf(!HAS_PROC)('a warm process', () => {
  it('plays the next game, unless it had a fault or has ended, and ends with the contest', async () => {
    const warm = warmBots();
    const file = shellBotFile('bot', `echo $$; [ $turn = 9 ] && exec sleep 99 >&-; ${STAY}`);
    const bot = { name: 'bot', program: { argv: [file] }, runner: plainRunner, warm };
    async function pidOfGame(turn: number) {
      let pid = 0;
      const log = ({ text }) => (pid = Number(text));
      const player = await BotPlayer.start(bot, { seat: 0, seed: 1, timeoutMs: 0, turnLimit: 9, log });
      await player.ask(turn, `TURN ${turn}\nEND\n`);
      await player.close();
      return pid;
    }
    const first = await pidOfGame(0);
    expect(await pidOfGame(9)).toBe(first);
    expect(isRunning(first)).toBe(false);

    const second = await pidOfGame(0);
    process.kill(second, 'SIGKILL');
    await eventually(() => expect(() => process.kill(second, 0)).toThrow());
    const third = await pidOfGame(0);
    expect(isRunning(third)).toBe(true);
    await warm.close();
    expect(isRunning(third)).toBe(false);
  });
});
