import os from 'node:os';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import * as threads from '../../src/referee/platform/linux-threads.js';
import { BotPlayer } from '../../src/referee/process/bot-player.js';
import { KernelClock } from '../../src/referee/process/clock/kernel-clock.js';
import { WallClock } from '../../src/referee/process/clock/wall-clock.js';
import { plainRunner } from '../../src/referee/runner/runner.js';
import { STAY, shellBotFile } from '../support/bots.js';
import { has } from '../support/command.js';

vi.mock('../../src/referee/platform/linux-threads.js', { spy: true });

function fakeTime() {
  const time = { now: 0 };
  vi.spyOn(performance, 'now').mockImplementation(() => time.now);
  onTestFinished(() => {
    vi.restoreAllMocks();
    vi.resetAllMocks();
  });
  return time;
}

/** Looks whenever the clock asks, and gives its verdict and the time of it. `step` is each millisecond. */
function watch(clock, time, step, untilMs = 20_000) {
  clock.start(1000);
  while (time.now < untilMs) {
    for (let left = Math.ceil(clock.nextLookMs); left > 0; left--) step(time.now++);
    const verdict = clock.look(false);
    if (verdict) return { verdict, ms: time.now };
  }
  return { verdict: 'in time', ms: time.now };
}

describe("the kernel's clock", () => {
  /** Each thread says what it does in a millisecond. As in the kernel, a wait is only added when it ends. */
  function verdictOn(doings: ((ms: number) => 'run' | 'wait' | 'sleep')[]) {
    const states = doings.map(() => ({ runningMs: 0, waitingMs: 0, pending: 0, sleeps: 0, doing: 'sleep' }));
    vi.mocked(threads.familyOf).mockReturnValue(new Map([['1', Object.keys(states)]]));
    vi.mocked(threads.timesOf).mockImplementation((place) => states[place] && { ...states[place] });
    vi.mocked(threads.sleepsOfReady).mockImplementation((at) =>
      states[at].doing === 'sleep' ? undefined : states[at].sleeps,
    );
    return watch(new KernelClock(1), fakeTime(), (ms) => {
      for (const [at, state] of states.entries()) {
        const doing = doings[at](ms);
        if (doing === 'sleep' && state.doing !== 'sleep') state.sleeps++;
        if (doing === 'wait') state.pending++;
        else [state.waitingMs, state.pending] = [state.waitingMs + state.pending, 0];
        if (doing === 'run') state.runningMs++;
        state.doing = doing;
      }
    });
  }
  const share =
    (parts: number, slice = 4, turn = 0) =>
    (ms: number) =>
      Math.floor(ms / slice) % parts === turn ? 'run' : 'wait';

  it.each([
    ['computes on a core of its own', [() => 'run'], 1000],
    ['sleeps', [() => 'sleep'], 1000],
    ['computes and sleeps by turns', [(ms) => (ms % 14 < 7 ? 'run' : 'sleep')], 1000],
    ['sleeps, and then computes', [(ms) => (ms < 590 ? 'sleep' : 'run')], 1000],
    ['has an eighth of a core', [share(8)], 8000],
    ['has a core for a moment every 400 ms', [share(10, 40)], 9640],
    ['waits three seconds for its first moment', [(ms) => (ms < 3000 ? 'wait' : 'run')], 4000],
    ['sleeps for half its time, and then has a quarter', [(ms) => (ms < 500 ? 'sleep' : share(4)(ms))], 2500],
    ['leaves the work to a second thread with a quarter', [() => 'sleep', share(4)], 4000],
    ['crowds its core with four threads', [0, 1, 2, 3].map((turn) => share(4, 4, turn)), 1000],
    ['crowds it, and then sleeps', [0, 1, 2, 3].map((at) => (ms) => (ms < 500 ? share(4, 4, at)(ms) : 'sleep')), 1000],
    ['has four cores', Array(4).fill(() => 'run'), 1000],
  ])('ends the turn of a bot that %s when it has had its 1,000 ms', (_, doings, dueMs) => {
    const { verdict, ms } = verdictOn(doings);
    expect(verdict).toBe('timed-out');
    expect(ms).toBeGreaterThanOrEqual(dueMs * 0.99);
    expect(ms).toBeLessThanOrEqual(dueMs * 1.05);
  });
});

it.each([
  ['computed past its limit', { main: 90 }, 0, 150, 'timed-out'],
  ['computed within it', { main: 50 }, 0, 150, undefined],
  ['has a helper thread that went on', { main: 5, helper: 140 }, 0, 150, undefined],
  ['had computed in many quick turns before', { main: 300 }, 100, 150, undefined],
  ['was started for an earlier game, while the referee was stopped', { main: 9000 }, 0, 9000, undefined],
])('an answer that a busy referee reads late, of a bot that %s', (_, ran, quickTurns, readAfterMs, verdict) => {
  const [time, clock] = [fakeTime(), new KernelClock(1)];
  const times = { '1/task/1': ran.main, '1/task/2': ran.helper ?? 0 };
  vi.mocked(threads.familyOf).mockReturnValue(new Map([['1', Object.keys(times)]]));
  vi.mocked(threads.timesOf).mockImplementation((place) => ({ runningMs: times[place] ?? 0, waitingMs: 0 }));
  for (const ms of [...Array(quickTurns).fill(3), readAfterMs]) {
    clock.start(60);
    time.now += ms;
    clock.stop();
  }
  expect(clock.lateAnswer).toBe(verdict);
});

it('an answer that was in the pipe when the referee found the bot asleep is in time', () => {
  const [time, clock] = [fakeTime(), new KernelClock(1)];
  vi.mocked(threads.familyOf).mockReturnValue(new Map([['1', ['1/task/1']]]));
  vi.mocked(threads.timesOf).mockReturnValue({ runningMs: 5, waitingMs: 0 });
  vi.mocked(threads.sleepsOfReady).mockReturnValue(undefined);
  clock.start(60);
  time.now += 150;
  expect(clock.look(false)).toBe('timed-out');
  clock.stop();
  expect(clock.lateAnswer).toBeUndefined();
});

describe('where the system cannot tell how long a bot waited', () => {
  function verdictWhile(isBusy: (ms: number) => boolean, untilMs?: number) {
    const times = { user: 0, idle: 0 };
    vi.spyOn(os, 'cpus').mockImplementation(() => [{ times: { ...times } }]);
    const clock = new WallClock();
    const outcome = watch(clock, fakeTime(), (ms) => times[isBusy(ms) ? 'user' : 'idle']++, untilMs);
    return { ...outcome, lateAnswer: clock.lateAnswer };
  }

  it('a timeout beside a free core is certain', () => {
    expect(verdictWhile(() => false)).toEqual({ verdict: 'timed-out', ms: 1000, lateAnswer: undefined });
  });

  it('one on a busy machine is in doubt, and no late answer is played', () => {
    expect(verdictWhile(() => true)).toEqual({ verdict: 'in-doubt', ms: 3000, lateAnswer: 'in-doubt' });
    expect(verdictWhile(() => true, 1000).lateAnswer).toBe('in-doubt');
  });

  it('a bot that stays silent once the machine is quiet is to blame after all', () => {
    expect(verdictWhile((ms) => ms < 900)).toMatchObject({ verdict: 'timed-out', ms: 1800 });
  });
});

describe.skipIf(!threads.kernelKeepsTimes() || !has('taskset'))('on this machine', () => {
  const core = /Cpus_allowed_list:\s*(\d+)/.exec(threads.procText('self/status'))?.[1];
  const onOneCore = (...argv: string[]) => ['taskset', '-c', core, ...argv];
  const compute = (ms: number) => `read -r from _ </proc/$$/schedstat
    while read -r now _ </proc/$$/schedstat; [ $((now - from)) -lt ${ms}000000 ]; do :; done`;

  /** Only the second turn has the limit. */
  async function secondReply(script: string, timeoutMs: number, meanwhile = () => {}) {
    const argv = onOneCore(shellBotFile('bot', `[ $turn = 1 ] && { ${script}; }\n${STAY}`));
    const seating = { seat: 0, seed: 1, timeoutMs: 60_000, turnLimit: 2, log: () => {} };
    const player = await BotPlayer.start({ name: 'bot', program: { argv }, runner: plainRunner }, seating);
    onTestFinished(() => player.close());
    await player.ask(0, 'TURN 0\nEND\n');
    seating.timeoutMs = timeoutMs;
    const reply = player.ask(1, 'TURN 1\nEND\n');
    meanwhile();
    return reply;
  }

  it('bots that share a core are each charged their own time, and the slow ones are caught', async () => {
    const scripts = [...Array(4).fill(compute(100)), compute(5000), 'sleep 99'];
    const replies = await Promise.all(scripts.map((script) => secondReply(script, 250)));
    expect(replies.map(({ fault }) => fault?.cause)).toEqual([...Array(4), 'no-answer', 'no-answer']);
    for (const { ms } of replies.slice(0, 4)) expect(ms).toBeGreaterThan(50);
  });

  it("a stopped referee does not report the stop as the bot's time", async () => {
    const stop = () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 600);
    expect((await secondReply(':', 60_000, stop)).ms).toBeLessThan(300);
  });
});
