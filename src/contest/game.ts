import { createHash } from 'node:crypto';
import type { Fault } from '../engine/bomber/fault.js';
import { GENERATED, generateMap } from '../engine/bomber/generate.js';
import { type LogLine, Match } from '../engine/bomber/match.js';
import { labelSeats } from '../engine/bomber/names.js';
import type { GameResult, SeatResult } from '../engine/contest/result.js';
import type { Pairing } from '../engine/contest/schedule.js';
import { JobError, messageOf } from '../engine/errors.js';
import type { Bot } from '../referee/launch/bot.js';
import { type Observer, playMatch } from '../referee/play.js';
import type { WarmBots } from '../referee/process/warm-bots.js';
import { MEGABYTE, removeFile } from '../repository/files.js';
import { Recorder } from '../repository/recordings/writer.js';
import type { ContestSettings } from '../repository/tournaments/manifest.js';

const LOG_MEGABYTES_EACH = 1;
const LOG_LINE_OVERHEAD = 20;
const DETAIL_LENGTH = 200;

/** A contest's bot, ready to be seated. It starts in a new folder each time. */
export interface Entrant {
  /** In the standings. The bot itself may be told another: the name that its code looks for. */
  readonly name: string;
  readonly bot: Bot;
  readonly fingerprint: string;
  /** Throws if it has changed since it was built, which would mix two versions in one result. */
  requireUnchanged(): void;
}

/** What all of a contest's games share. */
export interface GameSetting extends Pick<ContestSettings, 'maps' | 'timeoutMs' | 'turnLimit' | 'stall'> {
  readonly entrants: readonly Entrant[];
  /** Without it, bundled bots are started for each game, as all others are. */
  readonly warm?: WarmBots;
}

/** It starts with a letter that no number has, so that a spreadsheet leaves it alone. */
export function digestOf({ setup, timeline }: Match): string {
  const hash = createHash('sha256').update(JSON.stringify([setup.map.rows, timeline.moves]));
  return `x${hash.digest('hex').slice(0, 16)}`;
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
        const text = `a contest keeps ${LOG_MEGABYTES_EACH} MB of a bot's output a game; the rest is not recorded`;
        recorder.log({ turn: line.turn, seat: line.seat, kind: 'warning', text });
      }
    },
  };
}

function startRecording(file: string, match: Match): Recorder {
  try {
    // An earlier attempt may have left too little to be recognised as a recording.
    removeFile(file);
    return new Recorder(file, match);
  } catch (error) {
    throw error instanceof JobError ? error : new JobError(messageOf(error));
  }
}

/** The referee's summary, and the line of the bot's standard error that best says why. */
function inOneLine({ kind, turn, detail, cause: code }: Fault): SeatResult['fault'] {
  const [summary, ...output] = detail.split('\n').map((line) => line.trim());
  const cause =
    kind === 'exit'
      ? (output.findLast((line) => /^(?!at |throw |raise ).*(Error|Exception)\b/.test(line)) ?? output.at(-1))
      : '';
  const line = `turn ${turn}: ${summary}${cause ? `: ${cause}` : ''}`;
  return {
    kind,
    detail: [...line].slice(0, DETAIL_LENGTH).join('').trim(),
    ...(code === 'in-doubt' && { isInDoubt: true }),
  };
}

/** Plays one game of a contest. Undefined when `signal` cut it short. */
export async function playGame(
  { entrants, maps, timeoutMs, turnLimit, stall, warm }: GameSetting,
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
  const match = new Match({
    map,
    names,
    bots,
    seed,
    turnLimit,
    firstTurn: 0,
    stall: stall ?? undefined,
    inContest: true,
  });
  for (const entrant of seated) entrant.requireUnchanged();
  const recorder = recording === undefined ? undefined : startRecording(recording, match);
  try {
    const observers = recorder ? [rationedLog(recorder)] : [];
    const players = seated.map(({ bot }, seat) => {
      const variables = pairing.variables?.[seat] ?? {};
      if (Object.keys(variables).length > 0)
        return { ...bot, program: { ...bot.program, env: { ...bot.program.env, ...variables } } };
      return bot.source.kind === 'bundled' ? { ...bot, warm } : bot;
    });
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
