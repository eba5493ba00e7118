import { howItWentOut } from '../engine/bomber/narrate.js';
import { type RetryPosition, retryPosition } from '../engine/bomber/retry.js';
import type { BotGame } from '../repository/bot-games.js';
import { inParallel } from './contest/parallel.js';
import { type Bot, RECORDED } from './launch/bot.js';
import { type MatchPlan, prepareMatch } from './plan.js';
import { playMatch } from './play.js';
import { recordedPlayer } from './recorded.js';

/** For a transcript, which has none of its own. */
const DEFAULT_SEED = 1;

export interface RetrySettings extends Pick<MatchPlan, 'timeoutMs' | 'sandbox' | 'entry'> {
  /** The bot as it was typed. */
  readonly spec: string;
  /** By default, each recording's own. */
  readonly seed?: number;
  readonly jobs: number;
}

export interface FailedPosition extends RetryPosition {
  readonly recording: string;
  /** How the bot went out this time. */
  readonly outcome: string;
  /** Its death ended a match that it led, which a bot may do on purpose. */
  readonly won: boolean;
  /** With which `match --from` plays the same. */
  readonly plan: Omit<MatchPlan, 'start'>;
}

export interface RetryResult {
  readonly games: number;
  readonly positions: number;
  readonly noWayOut: number;
  readonly offline: number;
  /** In the order of the recordings. */
  readonly failed: FailedPosition[];
}

async function tryPosition(
  bot: Bot,
  { recording, match: recorded }: BotGame,
  position: RetryPosition,
  { spec, seed, timeoutMs, sandbox, entry }: RetrySettings,
  signal: AbortSignal,
): Promise<FailedPosition | undefined> {
  const { seat, turn, safeTurn } = position;
  const { names, turnLimit, seed: recordedSeed } = recorded.setup;
  const bots = names.map((_, other) => (other === seat ? spec : RECORDED));
  const plan = { bots, seed: seed ?? recordedSeed ?? DEFAULT_SEED, turnLimit, timeoutMs, sandbox, entry };
  const { match } = await prepareMatch({ ...plan, start: { match: recorded, turn } }, bot);
  // Not the plan's own players: a file of the user's that is called `recorded` would take those seats.
  const players = names.map((_, other) => (other === seat ? bot : recordedPlayer(recorded, other)));
  const { latest } = match.timeline;
  const decided = new AbortController();
  await playMatch(match, players, {
    timeoutMs,
    signal: AbortSignal.any([signal, decided.signal]),
    async beforeTurn(): Promise<void> {
      if (latest.turn >= safeTurn || !latest.isAlive(seat)) decided.abort();
    },
  });
  const outcome = howItWentOut(match, seat);
  if (outcome === undefined) return undefined;
  const leads = latest.score.every((score, other) => other === seat || score < latest.score[seat]);
  return { ...position, recording, outcome, won: match.finished && leads && !match.faults[seat], plan };
}

/** Gives `bot` each death in `games` again, from the last turn with a way out. */
export async function retryDeaths(
  bot: Bot,
  games: Iterable<BotGame>,
  settings: RetrySettings,
  onTried: (count: number) => void,
): Promise<RetryResult> {
  const counts = { games: 0, positions: 0, noWayOut: 0, offline: 0 };
  const failures: (FailedPosition | undefined)[] = [];
  function* positions(): Generator<{ index: number; game: BotGame; position: RetryPosition }> {
    for (const game of games) {
      counts.games++;
      for (const seat of game.seats) {
        const position = retryPosition(game.match, seat);
        if (typeof position === 'object') yield { index: counts.positions++, game, position };
        else if (position !== 'alive') counts[position]++;
      }
    }
  }
  let tried = 0;
  await inParallel(positions(), settings.jobs, undefined, async ({ index, game, position }, signal) => {
    failures[index] = await tryPosition(bot, game, position, settings, signal);
    onTried(++tried);
  });
  return { ...counts, failed: failures.filter((failure) => failure !== undefined) };
}
