import { LogStore } from '../../../src/engine/bomber/logs/store.js';
import type { LogLine, Match } from '../../../src/engine/bomber/match.js';
import { prepareMatch } from '../../../src/referee/plan.js';
import { showReplay, watchMatch } from '../../../src/ui/arena/open.js';
import { game } from '../../support/bomber.js';
import { openScreen, type Screen } from '../../support/screen.js';

export const [SMALL, MEDIUM, LARGE] = [
  { columns: 80, rows: 24 },
  { columns: 120, rows: 35 },
  { columns: 200, rows: 50 },
];

/** As large as the classic board, with `top` as its first rows. */
export const classicSized = (...top: string[]) =>
  [...top, ...Array(11 - top.length).fill('')].map((row) => row.padEnd(13, '.')).join('/');

export const written = (turn: number, seat: number, ...texts: string[]) =>
  texts.map((text): LogLine => ({ turn, seat, kind: 'stdout', text }));

export function replay(match: Match, turn: number, lines: LogLine[] = [], size = {}) {
  const logs = new LogStore(match);
  for (const line of lines) logs.log(line);
  logs.narrate();
  return openScreen((app) => void showReplay(app, { match, logs }, turn), size);
}

export async function live(
  bots: string[],
  { map = 'small', size = {}, watch = false, record = undefined as string | undefined } = {},
) {
  const plan = { start: map, bots, seed: 7, timeoutMs: 0, turnLimit: 1000 };
  const prepared = await prepareMatch(plan);
  return openScreen((app) => watchMatch(app, plan, prepared, { watch, record }), size);
}

export const turnOn = (screen: Screen) => Number(/turn (\d+)\//.exec(screen.lines()[0])?.[1]);
/** bravo goes offline on turn 3, and alfa's bomb kills it on turn 8. */
export const story = () => game('01.X/..../2..3').play(`BDR${'.'.repeat(27)}`, '...-').match;
