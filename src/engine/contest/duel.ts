import { type GameResult, placesOf, winnerOf } from './result.js';
import { verdictOf } from './sprt.js';

export const DEFAULT_DUEL_GAMES = 1000;
export const DEFAULT_MARGIN_ELO = 30;
export const MAX_MARGIN_ELO = 400;
/** When each map has only repeated its first pair this often, nothing new is to be expected. */
const MAX_REPEATS_A_MAP = 10;
/** Two bots that both had a fault in every game of this many pairs are broken, not even. */
const MAX_FAULTY_PAIRS = 5;

export interface DuelRules {
  readonly games: number;
  readonly maps: number;
  readonly marginElo: number;
  /** The two do not meet: each plays the same game against other bots. */
  readonly hasField: boolean;
}

export type DuelEnd = 'first' | 'second' | 'even' | 'repeats' | 'faults' | 'limit';

/** Of one of the two bots. */
export interface DuelFaults {
  count: number;
  first?: string;
}

/** How a bot did in a crowd: its place, then its points. A fault is worse than any result without one. */
function meritOf(result: GameResult, bot: number): [place: number, points: number] {
  const seat = result.bots.indexOf(bot);
  const { points, fault } = result.seats[seat];
  return fault ? [-result.seats.length - 1, 0] : [-placesOf(result)[seat], points];
}

function winnerInField(first: GameResult, second: GameResult): number | undefined {
  const [ours, theirs] = [meritOf(first, 0), meritOf(second, 1)];
  const lead = ours[0] - theirs[0] || ours[1] - theirs[1];
  return lead === 0 ? undefined : Number(lead < 0);
}

/** A duel's score, from the first bot's side. Pairs count in schedule order, so quick games cannot sway the test. */
export class DuelScore {
  games = 0;
  /** These three count games, or with a field pairs. */
  wins = 0;
  losses = 0;
  draws = 0;
  repeatedPairs = 0;
  end: DuelEnd | undefined;
  readonly pairs: number[] = [0, 0, 0, 0, 0];
  readonly faults: readonly DuelFaults[] = [{ count: 0 }, { count: 0 }];
  private readonly early = new Map<number, GameResult>();
  private readonly seen = new Set<string>();

  constructor(readonly rules: DuelRules) {}

  add(result: GameResult): void {
    this.early.set(result.game, result);
    while (!this.end) {
      const [first, second] = [this.early.get(this.games + 1), this.early.get(this.games + 2)];
      if (!first || !second) return;
      this.addPair(first, second);
      this.end = this.reasonToStop();
    }
  }

  /** Gives the first bot's half points. */
  private count(winner: number | undefined): number {
    this[winner === undefined ? 'draws' : winner === 0 ? 'wins' : 'losses']++;
    return winner === undefined ? 1 : 2 - 2 * winner;
  }

  /** Seeds are drawn independently, so a pair that repeats an earlier one is evidence like any other. */
  private addPair(first: GameResult, second: GameResult): void {
    for (const { game, bots, seats } of [first, second]) {
      this.early.delete(game);
      this.games++;
      for (const [bot, faults] of this.faults.entries()) {
        const fault = seats[bots.indexOf(bot)]?.fault;
        if (!fault) continue;
        faults.count++;
        faults.first ??= fault.detail;
      }
    }
    const halves = this.rules.hasField
      ? 2 * this.count(winnerInField(first, second))
      : this.count(winnerOf(first)) + this.count(winnerOf(second));
    this.pairs[halves]++;
    const pair = `${first.map} ${first.digest} ${second.digest}`;
    if (this.seen.has(pair)) this.repeatedPairs++;
    this.seen.add(pair);
  }

  private reasonToStop(): DuelEnd | undefined {
    const { games, maps, marginElo, hasField } = this.rules;
    const pairs = this.games / 2;
    const alwaysFail = this.faults.every(({ count }) => count === (hasField ? pairs : this.games));
    if (alwaysFail && pairs >= MAX_FAULTY_PAIRS) return 'faults';
    // The maps take turns, so more distinct pairs than maps means that one map has shown two.
    const hasVaried = this.seen.size > maps;
    if (!hasVaried && this.repeatedPairs >= MAX_REPEATS_A_MAP * maps) return 'repeats';
    const verdict = hasVaried ? verdictOf(this.pairs, marginElo) : undefined;
    return verdict ?? (this.games + 2 > games ? 'limit' : undefined);
  }
}
