import fs from 'node:fs';
import type { Fault } from '../../engine/bomber/fault.js';
import { GENERATED, generateMap } from '../../engine/bomber/generate.js';
import { type LogLine, Match } from '../../engine/bomber/match.js';
import { labelSeats } from '../../engine/bomber/names.js';
import type { GameResult, SeatResult } from '../../engine/contest/result.js';
import { MAX_MAPS, type Pairing } from '../../engine/contest/schedule.js';
import { InputError, JobError, messageOf } from '../../engine/errors.js';
import { isFile, MEGABYTE } from '../../repository/files.js';
import { readMap } from '../../repository/maps.js';
import { Recorder } from '../../repository/recordings/writer.js';
import type { ContestMap } from '../../repository/tournaments/manifest.js';
import { type Observer, playMatch } from '../play.js';
import type { WarmBots } from '../process/warm-bots.js';
import type { Entrant } from './entrants.js';

const LOG_MEGABYTES_EACH = 1;
const LOG_LINE_OVERHEAD = 20;
const DETAIL_LENGTH = 200;

/** What all of a contest's games share. */
export interface Contest {
  readonly entrants: readonly Entrant[];
  readonly maps: readonly ContestMap[];
  readonly timeoutMs: number;
  readonly turnLimit: number;
  /** Ends a game after this many turns in which nobody scored or went out. */
  readonly stall?: number;
  /** Without it, bundled bots are started for each game, as all others are. */
  readonly warm?: WarmBots;
}

export function splitMapNames(text: string): string[] {
  return text
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
}

/** Read once, so that editing a map does not change a contest under way. */
export function readContestMaps(names: readonly string[]): ContestMap[] {
  if (names.length === 0 || names.length > MAX_MAPS)
    throw new InputError(`--maps takes 1 to ${MAX_MAPS} maps, not ${names.length}`);
  return names.map((name) => (name === GENERATED && !isFile(name) ? GENERATED : readMap(name)));
}

/** One chatty bot in hundreds of games would fill the disk. */
function rationedLog(recorder: Recorder): Observer {
  const logged: number[] = [];
  return {
    turn: (played) => recorder.turn(played),
    log(line: LogLine): void {
      const before = logged[line.seat] ?? 0;
      logged[line.seat] = before + line.text.length + LOG_LINE_OVERHEAD;
      if (logged[line.seat] <= LOG_MEGABYTES_EACH * MEGABYTE) recorder.log(line);
      else if (before <= LOG_MEGABYTES_EACH * MEGABYTE) {
        const text = `a tournament keeps ${LOG_MEGABYTES_EACH} MB of a bot's output a game; the rest is not recorded`;
        recorder.log({ turn: line.turn, seat: line.seat, kind: 'warning', text });
      }
    },
  };
}

function startRecording(file: string, match: Match): Recorder {
  try {
    // An earlier attempt may have left too little to be recognised as a recording.
    fs.rmSync(file, { force: true });
    return new Recorder(file, match);
  } catch (error) {
    throw error instanceof JobError ? error : new JobError(messageOf(error));
  }
}

/** The referee's summary, and the line of the bot's standard error that best says why. */
function inOneLine({ kind, turn, detail }: Fault): SeatResult['fault'] {
  const [summary, ...output] = detail.split('\n').map((line) => line.trim());
  const cause =
    kind === 'exit'
      ? (output.findLast((line) => /^(?!at |throw |raise ).*(Error|Exception)\b/.test(line)) ?? output.at(-1))
      : '';
  const line = `turn ${turn}: ${summary}${cause ? `: ${cause}` : ''}`;
  return { kind, detail: [...line].slice(0, DETAIL_LENGTH).join('').trim() };
}

/** Plays one game of a contest. Undefined when `signal` cut it short. */
export async function playGame(
  { entrants, maps, timeoutMs, turnLimit, stall, warm }: Contest,
  pairing: Pairing,
  signal: AbortSignal,
  recording?: string,
): Promise<{ match: Match; result: GameResult } | undefined> {
  const { seed } = pairing;
  const seated = pairing.bots.map((bot) => entrants[bot]);
  const chosenMap = maps[pairing.map];
  const map = chosenMap === GENERATED ? generateMap(seed, seated.length) : chosenMap;
  const names = labelSeats(seated.map(({ bot }) => bot.name));
  const bots = seated.map(({ name, fingerprint }) => ({ name, hash: fingerprint }));
  const match = new Match({ map, names, bots, seed, turnLimit, firstTurn: 0, stall, inContest: true });
  for (const entrant of seated) entrant.requireUnchanged();
  const recorder = recording === undefined ? undefined : startRecording(recording, match);
  try {
    const observers = recorder ? [rationedLog(recorder)] : [];
    const players = seated.map(({ bot }) => (bot.source.kind === 'bundled' ? { ...bot, warm } : bot));
    await playMatch(match, players, { timeoutMs, observers, signal });
  } finally {
    recorder?.close();
  }
  if (!match.finished) return undefined;
  for (const entrant of seated) entrant.requireUnchanged();
  const { turns, players } = match.result();
  const seats = players.map(({ score, fault }) => ({ points: score, fault: fault && inOneLine(fault) }));
  return { match, result: { ...pairing, turns, seats } };
}
