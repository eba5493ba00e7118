import { type GameResult, placesOf, winnerOf } from '../result.js';
import { type GameSummary, POINT_SOURCES, type PointsBySource, type SeatSummary } from './summary.js';

/** `points`: it was alive at the end, and behind. */
export const LOSS_CAUSES = ['fault', 'ownBomb', 'otherBomb', 'flare', 'points'] as const;

export type LossCause = (typeof LOSS_CAUSES)[number];

/** `draw`: it shared first place. `unexplained`: it lost, and the recording that would tell why cannot be read. */
export type GameOutcome = 'win' | 'draw' | LossCause | 'unexplained';

export interface PlayedContest {
  /** By bot. */
  readonly names: readonly string[];
  readonly maps: readonly string[];
  readonly results: readonly GameResult[];
  /** By game. One whose recording cannot be read has none. */
  readonly summaries: ReadonlyMap<number, GameSummary>;
}

/** A game as one bot saw it. */
export interface OwnGame {
  readonly result: GameResult;
  readonly seat: number;
  /** By seat. */
  readonly places: readonly number[];
  readonly outcome: GameOutcome;
  /** The turn that decided it for this bot. For a loss on points, reading it runs a search. */
  readonly turn: number;
  readonly own: SeatSummary | undefined;
  readonly winner: SeatSummary | undefined;
}

/** The games on one map, in one seat or with one opponent. */
export interface Group {
  readonly name: string;
  readonly games: readonly OwnGame[];
  /** Against an opponent, the games in which that one ended ahead. */
  readonly lost: readonly OwnGame[];
  readonly won: number;
}

export interface BotReport {
  readonly name: string;
  /** Of all bots. */
  readonly names: readonly string[];
  readonly games: readonly OwnGame[];
  readonly lost: readonly OwnGame[];
  readonly byMap: readonly Group[];
  readonly bySeat: readonly Group[];
  /** The hardest first. */
  readonly byOpponent: readonly Group[];
}

function ownGame(bot: number, result: GameResult, summary: GameSummary | undefined): OwnGame {
  const [seat, places] = [result.bots.indexOf(bot), placesOf(result)];
  const own = summary?.seats[seat];
  const decided = (outcome: GameOutcome, turn: number | null | undefined): OwnGame => ({
    result,
    seat,
    places,
    outcome,
    own,
    winner: summary?.seats[places.indexOf(1)],
    get turn(): number {
      return (outcome === 'points' ? summary?.turningTurn(seat) : undefined) ?? turn ?? 0;
    },
  });
  if (result.seats[seat].fault) return decided('fault', own?.faultTurn);
  if (places[seat] === 1) return decided(winnerOf(result) === bot ? 'win' : 'draw', own?.death?.turn);
  if (!own) return decided('unexplained', 0);
  return own.death ? decided(own.death.cause, own.death.turn) : decided('points', own.passedOn);
}

function isLost({ outcome }: OwnGame): boolean {
  return outcome !== 'win' && outcome !== 'draw';
}

export function withOutcome(games: readonly OwnGame[], wanted: GameOutcome): OwnGame[] {
  return games.filter(({ outcome }) => outcome === wanted);
}

/** In the order of the keys. */
function grouped(games: readonly OwnGame[], keysOf: (game: OwnGame) => readonly number[]): [number, OwnGame[]][] {
  const groups = new Map<number, OwnGame[]>();
  for (const game of games) {
    for (const key of keysOf(game)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)?.push(game);
    }
  }
  return [...groups].sort(([a], [b]) => a - b);
}

function groupOf(name: string, games: readonly OwnGame[]): Group {
  return { name, games, lost: games.filter(isLost), won: withOutcome(games, 'win').length };
}

function meetingsWith(opponent: number, name: string, games: readonly OwnGame[]): Group {
  const lead = ({ result, places, seat }: OwnGame): number => places[result.bots.indexOf(opponent)] - places[seat];
  return {
    name,
    games,
    lost: games.filter((game) => lead(game) < 0),
    won: games.filter((game) => lead(game) > 0).length,
  };
}

export function reportOn(bot: number, { names, maps, results, summaries }: PlayedContest): BotReport {
  const games = results
    .filter(({ bots }) => bots.includes(bot))
    .sort((a, b) => a.game - b.game)
    .map((result) => ownGame(bot, result, summaries.get(result.game)));
  const deficit = ({ lost, won }: Group): number => lost.length - won;
  return {
    name: names[bot],
    names,
    games,
    lost: games.filter(isLost),
    byMap: grouped(games, ({ result }) => [result.map]).map(([map, onMap]) => groupOf(maps[map], onMap)),
    bySeat: grouped(games, ({ seat }) => [seat]).map(([seat, inSeat]) => groupOf(`seat ${seat}`, inSeat)),
    byOpponent: grouped(games, ({ result }) => result.bots.filter((other) => other !== bot))
      .map(([opponent, shared]) => meetingsWith(opponent, names[opponent], shared))
      .sort((a, b) => deficit(b) - deficit(a)),
  };
}

/** The lost games in which its points can be compared with a winner's. */
export function comparableLosses({ lost }: BotReport): OwnGame[] {
  return lost.filter(({ own, places, seat }) => own && places[seat] > 1);
}

export function averagePoints(games: readonly OwnGame[], whose: 'own' | 'winner'): PointsBySource {
  const average = { walls: 0, powerUps: 0, kills: 0 };
  for (const source of POINT_SOURCES) {
    const total = games.reduce((sum, game) => sum + (game[whose]?.points[source] ?? 0), 0);
    average[source] = Math.round(total / (games.length || 1));
  }
  return average;
}

/** In milliseconds; null when nothing was timed. */
export function answerTimes({ games }: BotReport): Record<'average' | 'slowest' | 'slowestStart', number | null> {
  const times = games.flatMap(({ own }) => own?.times ?? []);
  const answers = times.reduce((sum, { count }) => sum + count, 0);
  const starts = times.flatMap(({ first }) => first ?? []);
  const total = times.reduce((sum, game) => sum + game.total, 0);
  return {
    average: answers > 0 ? Math.round((100 * total) / answers) / 100 : null,
    slowest: answers > 0 ? times.reduce((most, { slowest }) => Math.max(most, slowest), 0) : null,
    slowestStart: starts.length > 0 ? starts.reduce((most, ms) => Math.max(most, ms)) : null,
  };
}
