import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect } from 'vitest';
import { Contest } from '../../src/contest/contest.js';
import type { ContestPlan } from '../../src/contest/plan.js';
import { gauntletRequest } from '../../src/engine/contest/formats/gauntlet.js';
import { roundRobinRequest } from '../../src/engine/contest/formats/round-robin.js';
import { blastdeck } from './command.js';
import { scratchFolder } from './scratch.js';
import { shellBot } from './shell-bot.mjs';

export { shellBot };

export const FIXTURE = path.resolve(import.meta.dirname, '../fixtures/tournament');
export const FIXTURE_2 = path.resolve(import.meta.dirname, '../fixtures/tournament-version-2');
export const QUICK = ['--maps', 'duel', '--turns', '12', '--no-sandbox'];

export const SITTER = shellBot('echo ">> STAY"');
/** Wanders and bombs as its seed says. */
export const WANDERER = shellBot(
  `r=$(((r * 1103515245 + 12345) % 2147483648))
case $((r / 65536 % 5)) in 0) echo ">> DROP BOMB";; 1) echo ">> MOVE LEFT";; 2) echo ">> MOVE RIGHT";; 3) echo ">> MOVE UP";; *) echo ">> MOVE DOWN";; esac`,
  'r=$BLASTDECK_SEED',
);
export const CRASHER = shellBot('echo "NoIdeaError: oh" >&2; exit 3');

/** A scratch folder in which every script is executable. */
export function botFolder(files: Record<string, string | Buffer>) {
  const folder = scratchFolder(files);
  for (const [name, content] of Object.entries(files)) {
    if (content.toString().startsWith('#!')) fs.chmodSync(path.join(folder, name), 0o755);
  }
  return folder;
}

/** Runs a command that must succeed in `cwd`, and gives its JSON. */
export async function jsonOf(cwd: string, ...args: string[]) {
  const { exitCode, stdout, stderr } = await blastdeck([...args, '--json'], { cwd });
  expect(exitCode, String(stderr)).toBe(0);
  return JSON.parse(String(stdout));
}

export function rowsOf(...file: string[]): Record<string, string>[] {
  return parse(fs.readFileSync(path.join(...file)), { columns: true, bom: true });
}

export function faultsByName({ standings }: { standings: { name: string; faults: number }[] }) {
  return Object.fromEntries(standings.map(({ name, faults }) => [name, faults]));
}

export function copyOfFixture() {
  const folder = scratchFolder();
  fs.cpSync(FIXTURE, folder, { recursive: true });
  return folder;
}

type TournamentPlan = ContestPlan & { games?: number; gauntlet?: string };

/** Without the sandbox, unless the plan has a `sandbox` of its own. */
export function prepareTournament({ games, gauntlet, ...plan }: TournamentPlan) {
  const format = gauntlet === undefined ? roundRobinRequest(games) : gauntletRequest(gauntlet, games);
  return Contest.prepare({ sandbox: false, format, ...plan });
}

/** Plays a tournament in this process. */
export async function playTournament(plan: TournamentPlan) {
  const contest = await prepareTournament(plan);
  await contest.play(() => {});
  return contest;
}
