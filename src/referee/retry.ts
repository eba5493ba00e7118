import { leadOf } from '../engine/bomber/explain.js';
import {
  deathPosition,
  failureOf,
  isDecided,
  lossPosition,
  type NoPosition,
  type RetryPosition,
} from '../engine/bomber/hindsight/positions.js';
import type { BotGame } from '../repository/bot-games.js';
import { type Bot, RECORDED } from './launch/bot.js';
import { inParallel } from './parallel.js';
import { type MatchPlan, prepareMatch } from './plan.js';
import { playMatch } from './play.js';
import { recordedPlayer } from './recorded.js';

/** For a transcript, which has none of its own. */
const DEFAULT_SEED = 1;

export interface RetrySettings extends Pick<MatchPlan, 'timeoutMs' | 'sandbox' | 'entry' | 'history'> {
  /** The bot as it was typed. */
  readonly spec: string;
  /** By default, each recording's own. */
  readonly seed?: number;
  readonly jobs: number;
  /** Also tries the turning points of lost games. */
  readonly losses?: boolean;
}

export interface FailedPosition extends RetryPosition {
  readonly recording: string;
  /** How the bot went out or ended this time. */
  readonly outcome: string;
  /** It was in front all the same, when the match ended by its turn limit or a stall. */
  readonly won: boolean;
  /** With which `match --from` plays the same. */
  readonly plan: Omit<MatchPlan, 'start'>;
}

export interface RetryResult extends Readonly<Record<NoPosition, number>> {
  readonly games: number;
  readonly positions: number;
  /** In the order of the recordings. */
  readonly failed: FailedPosition[];
}

async function tryPosition(
  bot: Bot,
  { recording, match: recorded }: BotGame,
  position: RetryPosition,
  { spec, seed, jobs, losses, ...settings }: RetrySettings,
  signal: AbortSignal,
): Promise<FailedPosition | undefined> {
  const { seat, turn } = position;
  const { names, turnLimit, stall, seed: recordedSeed } = recorded.setup;
  const bots = names.map((_, other) => (other === seat ? spec : RECORDED));
  const plan = { bots, seed: seed ?? recordedSeed ?? DEFAULT_SEED, turnLimit, stall, ...settings };
  const { match } = await prepareMatch({ ...plan, start: { match: recorded, turn } }, bot);
  // Not the plan's own players: a file of the user's that is called `recorded` would take those seats.
  const players = names.map((_, other) => (other === seat ? bot : recordedPlayer(recorded, other)));
  const decided = new AbortController();
  await playMatch(match, players, {
    ...settings,
    signal: AbortSignal.any([signal, decided.signal]),
    async beforeTurn(): Promise<void> {
      if (isDecided(position, match)) decided.abort();
    },
  });
  const outcome = failureOf(position, recorded, match);
  if (outcome === undefined) return undefined;
  const won = match.finished && !match.faults[seat] && leadOf(recorded, seat, match.timeline.latest) > 0;
  return { ...position, recording, outcome, won, plan };
}

/** Gives `bot` each death in `games` again, from the last turn with a way out, and each loss from its turning point. */
export async function retryPositions(
  bot: Bot,
  games: Iterable<BotGame>,
  settings: RetrySettings,
  onTried: (count: number) => void,
): Promise<RetryResult> {
  const counts = { games: 0, positions: 0, noWayOut: 0, offline: 0, winningDeaths: 0, noTurningPoint: 0 };
  const finders = settings.losses ? [deathPosition, lossPosition] : [deathPosition];
  const failures: (FailedPosition | undefined)[] = [];
  function* positions(): Generator<{ index: number; game: BotGame; position: RetryPosition }> {
    for (const game of games) {
      counts.games++;
      for (const position of game.seats.flatMap((seat) => finders.map((find) => find(game.match, seat)))) {
        if (typeof position === 'object') yield { index: counts.positions++, game, position };
        else if (position) counts[position]++;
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
