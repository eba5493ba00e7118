import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { findBots } from '../../../src/classroom/submissions/find.js';
import { handOutOf, importAll, receive } from '../../../src/contest/import/import.js';
import { EMPTY_ROSTER } from '../../../src/contest/roster.js';
import { named } from '../../../src/contest/stored.js';
import { type LogLine, Match } from '../../../src/engine/bomber/match.js';
import { formatMove, Move } from '../../../src/engine/bomber/move.js';
import type { Bot } from '../../../src/referee/launch/bot.js';
import { type PrepareOptions, prepareBot } from '../../../src/referee/launch/prepare.js';
import { playMatch } from '../../../src/referee/play.js';
import { readMap } from '../../../src/repository/maps.js';
import { has } from '../../support/command.js';
import { scratchFolder } from '../../support/scratch.js';
import { shellBot } from '../../support/shell-bot.mjs';

export const CAN_SANDBOX = has('bwrap');
/** The sandbox where there is one, for a test that is too slow to run twice. */
export const STRICTEST = { sandbox: CAN_SANDBOX };
export const RUNNERS = [{ sandbox: false }, ...(CAN_SANDBOX ? [{ sandbox: true }] : [])];

export const shell = (move: string, before = '') => shellBot(`echo ">> ${move}"`, before);
export const javascript = (move: string, top = '') =>
  `${top}\nprocess.stdin.on('data', () => console.log('>> ' + ${move}));`;
export const python = (move: string, top = '') =>
  `${top}\nimport sys\nfor line in sys.stdin:\n  if line.strip() == 'END': print('>> ' + ${move})\n`;
export const java = (name: string, move: string, top = '') =>
  `${top} public class ${name} { public static void main(String[] a) throws Exception { java.util.Scanner in = new java.util.Scanner(System.in);
   while (true) if (in.nextLine().equals("END")) System.out.println(">> " + ${move}); } }`;
export const c = (move: string, top = '') =>
  `#include <stdio.h>\n${top}\nint main(void) { char line[999]; while (fgets(line, 999, stdin)) if (line[0] == 'E') { printf(">> %s\\n", ${move}); fflush(stdout); } }`;

/** Gives the path of anything in a new folder that holds `files`. */
export function placesOf(files: Record<string, string | Buffer>) {
  const folder = scratchFolder(files);
  return (name = '') => path.join(folder, name);
}

/** Its move on turn 0, or its fault, and its log. */
export async function turnOf(bot: Bot) {
  const log: LogLine[] = [];
  const match = new Match({ map: readMap('duel'), names: [bot.name, 'other'], seed: 1, turnLimit: 1, firstTurn: 0 });
  const other = { ask: async () => ({ move: Move.Stay, ms: null, fault: null }) };
  await playMatch(match, [bot, other], { timeoutMs: 60_000, observers: [{ log: (line) => log.push(line) }] });
  return { move: match.faults[0]?.detail ?? formatMove(match.timeline.moves[0][0]), log: log.map(({ text }) => text) };
}

export async function moveOf(spec: string, options?: PrepareOptions) {
  return (await turnOf(await prepareBot(spec, options))).move;
}

export async function classIn(folder: string, { sandbox = false, entry }: PrepareOptions = {}) {
  const { arrivals } = await receive((await findBots([folder], { isClass: true })).bots, EMPTY_ROSTER, { sandbox });
  const handOutHashes = await handOutOf(arrivals, EMPTY_ROSTER, undefined);
  const imports = await importAll(arrivals, EMPTY_ROSTER, {
    sandbox,
    entry,
    choices: undefined,
    handOutHashes,
    isSettled: () => false,
  });
  return {
    entrants: imports.flatMap(({ name, decision: { built } }) =>
      built ? { name, entry: built.entry, bot: named(built, name, false) } : [],
    ),
    leftOut: imports.flatMap(({ name, decision: { failure } }) => (failure ? { name, reason: failure.reason } : [])),
  };
}

/** By name: each one's first move, or why it is excluded. */
export async function movesOfClass(folder: string, options?: PrepareOptions) {
  const { entrants, leftOut } = await classIn(folder, options);
  const moves = Object.fromEntries(leftOut.map(({ name, reason }) => [name, reason]));
  for (const { name, bot } of entrants) moves[name] = (await turnOf(bot)).move;
  return moves;
}

export function setVariable(name: string, value: string) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** Puts a shell script first on the PATH, and gives its file. */
export function installProgram(name: string, script: string) {
  const file = path.join(scratchFolder({ [name]: `#!/bin/sh\n${script}\n` }), name);
  fs.chmodSync(file, 0o755);
  setVariable('PATH', `${path.dirname(file)}${path.delimiter}${process.env.PATH}`);
  return file;
}
