import { type GameResult, winnerOf } from './result.js';
import { verdictOf } from './sprt.js';

export const DEFAULT_DUEL_GAMES = 1000;
export const DEFAULT_MARGIN_ELO = 30;
/** For each map: after this many repeated pairs in a row, nothing new is to be expected. */
const REPEATS_BORNE = 10;

export interface DuelRules {
  readonly games: number;
  readonly maps: number;
  readonly marginElo: number;
}

export interface DuelGame {
  readonly result: GameResult;
  /** Equal for games with the same map and moves. */
  readonly digest: string;
}

export type DuelEnd = 'first' | 'second' | 'even' | 'repeats' | 'limit';

/** A duel's score, from the first bot's side. Pairs count in schedule order, so quick games cannot sway the test. */
export class DuelScore {
  wins = 0;
  losses = 0;
  draws = 0;
  repeatedPairs = 0;
  end: DuelEnd | undefined;
  readonly pairs: number[] = [0, 0, 0, 0, 0];
  /** By bot. */
  readonly faults: { count: number; first?: string }[] = [{ count: 0 }, { count: 0 }];
  private readonly early = new Map<number, DuelGame>();
  private readonly seen = new Set<string>();
  private repeatsInARow = 0;

  constructor(private readonly rules: DuelRules) {}

  get games(): number {
    return this.wins + this.losses + this.draws;
  }

  add(game: DuelGame): void {
    this.early.set(game.result.game, game);
    while (!this.end) {
      const [first, second] = [this.early.get(this.games + 1), this.early.get(this.games + 2)];
      if (!first || !second) return;
      this.addPair(first, second);
    }
  }

  /** Gives the first bot's half points. */
  private count({ result }: DuelGame): number {
    this.early.delete(result.game);
    for (const [seat, { fault }] of result.seats.entries()) {
      if (!fault) continue;
      this.faults[result.bots[seat]].count++;
      this.faults[result.bots[seat]].first ??= fault.detail;
    }
    const winner = winnerOf(result);
    this[winner === undefined ? 'draws' : winner === 0 ? 'wins' : 'losses']++;
    return winner === undefined ? 1 : 2 - 2 * winner;
  }

  private addPair(first: DuelGame, second: DuelGame): void {
    const { games, maps, marginElo } = this.rules;
    const halves = this.count(first) + this.count(second);
    const digest = `${first.digest} ${second.digest}`;
    if (this.seen.has(digest)) {
      this.repeatedPairs++;
      this.repeatsInARow++;
    } else {
      this.seen.add(digest);
      this.pairs[halves]++;
      this.repeatsInARow = 0;
    }
    this.end = verdictOf(this.pairs, marginElo);
    if (this.repeatsInARow >= REPEATS_BORNE * maps) this.end ??= 'repeats';
    if (this.games + 2 > games) this.end ??= 'limit';
  }
}
