import { type GameResult, placesOf, winnerOf } from '../result.js';
import type { EloEstimate } from '../sprt.js';
import { estimateGain } from './gain.js';
import { type Parameter, type Setting, variablesOf } from './parameters.js';
import { type Rivals, Tuner } from './tuner.js';

/** With a fault in each of this many games, a bot is broken whatever its values. */
const BROKEN_AFTER = 16;

/** `ignored`: its moves were the same at both ends of the range. `unclear`: the results show no effect. */
export type Effect = 'clear' | 'unclear' | 'ignored';

/** How a variant did among others: its place, then its lead. Its own points would favour a long game over a won one. */
function meritOf(result: GameResult, bot: number): [place: number, lead: number] {
  const seat = result.bots.indexOf(bot);
  const { points, fault } = result.seats[seat];
  if (fault) return [-result.seats.length - 1, 0];
  const others = result.seats.filter((_, other) => other !== seat).map((other) => other.points);
  return [-placesOf(result)[seat], points - Math.max(...others)];
}

function scoreInField(first: GameResult, second: GameResult): number {
  const [ours, theirs] = [meritOf(first, 0), meritOf(second, 1)];
  return (1 + Math.sign(ours[0] - theirs[0] || ours[1] - theirs[1])) / 2;
}

/** What the games of a tuning run have shown so far. */
export class TuningRecord {
  readonly tuner: Tuner;
  /** The best setting, and after how many games it was thought so. */
  readonly path: { readonly games: number; readonly setting: Setting }[] = [];
  /** Of the latest test, once it has begun: how many pairs gave the tuned values 0 to 4 half points. */
  test: number[] | undefined;
  readonly faults: { count: number; among: number; first?: string } = { count: 0, among: 0 };
  /** By parameter. */
  private playsTheSame: boolean[] = [];

  constructor(
    readonly parameters: readonly Parameter[],
    private readonly typedBot: string,
    /** The two variants do not meet: each plays the same game against other bots. */
    private readonly hasField: boolean,
  ) {
    this.tuner = new Tuner(parameters);
    this.path.push({ games: 0, setting: this.tuner.start });
  }

  get best(): Setting {
    return this.path[this.path.length - 1].setting;
  }

  /** The bot with the best values, as any command takes it. */
  get bot(): string {
    const variables = Object.entries(variablesOf(this.parameters, this.best));
    return [...variables.map(([name, value]) => `${name}=${value}`), this.typedBot].join(' ');
  }

  get isUnchanged(): boolean {
    return this.best.every((value, at) => value === this.tuner.start[at]);
  }

  get alwaysFails(): boolean {
    return this.faults.count >= BROKEN_AFTER && this.faults.count === this.faults.among;
  }

  get gain(): EloEstimate | undefined {
    return this.test && estimateGain(this.test);
  }

  /** Once the test is over. */
  get isImproved(): boolean {
    return !this.isUnchanged && (this.gain?.low ?? 0) > 0;
  }

  effectOf(at: number): Effect {
    return this.tuner.hasEffect(at) ? 'clear' : this.playsTheSame[at] ? 'ignored' : 'unclear';
  }

  /** For each map, the game with the starting values and then one for each parameter. */
  addProbes(results: readonly GameResult[]): void {
    const size = this.parameters.length + 1;
    const hadFault = results.some(({ seats }) => seats.every(({ fault }) => fault));
    this.playsTheSame = this.parameters.map(
      (_, at) =>
        !hadFault && results.every(({ digest }, game) => game % size !== 0 || digest === results[game + 1 + at].digest),
    );
  }

  addPair(rivals: Rivals, [first, second]: readonly GameResult[], isTest: boolean): void {
    const comparisons = this.hasField
      ? [[first, second]]
      : [
          [first, first],
          [second, second],
        ];
    let halves = 0;
    for (const games of comparisons) {
      const winner = winnerOf(games[0]);
      const score = this.hasField ? scoreInField(first, second) : winner === undefined ? 0.5 : 1 - winner;
      const [ours, theirs] = games.map((game, bot) => ({ setting: rivals[bot], hadFault: this.countFault(game, bot) }));
      this.tuner.learn(ours, theirs, score);
      halves += (4 * score) / comparisons.length;
    }
    if (isTest && this.test) this.test[halves]++;
  }

  /** Ends a round, after `games` in all. */
  rethink(games: number): void {
    const { tuner } = this;
    this.test = undefined;
    if (this.faults.among === 0) return;
    tuner.rethink();
    const isIgnored = (at: number): boolean => this.playsTheSame[at] && !tuner.hasEffect(at);
    this.path.push({ games, setting: tuner.best.map((value, at) => (isIgnored(at) ? tuner.start[at] : value)) });
  }

  beginTest(): Rivals {
    this.test = [0, 0, 0, 0, 0];
    return [this.best, this.tuner.start];
  }

  private countFault({ bots, seats }: GameResult, bot: number): boolean {
    const { fault } = seats[bots.indexOf(bot)];
    this.faults.among++;
    this.faults.count += Number(fault !== null);
    this.faults.first ??= fault?.detail;
    return fault !== null;
  }
}
