import * as v from 'valibot';
import { GENERATED } from '../../bomber/generate.js';
import { InputError } from '../../errors.js';
import { deriveSeed, Random } from '../../random.js';
import type { GameResult } from '../result.js';
import { duelPairing, MAX_GAMES, type Pairing } from '../schedule.js';
import {
  formatParameter,
  type Parameter,
  parseParameter,
  requireTunable,
  type Setting,
  variablesOf,
} from '../tuning/parameters.js';
import { TuningRecord } from '../tuning/record.js';
import type { Rivals } from '../tuning/tuner.js';
import { describeTuning } from '../tuning/wording.js';
import { seatsAmong } from './duel.js';
import type { Field, Flags, Format, FormatKind, FormatRequest, FormatRules } from './format.js';

export const DEFAULT_TUNING_GAMES = 2000;
export const FEWEST_TUNING_GAMES = 4;
const TEST_SHARE = 0.2;
const NOUN = 'tuning run';

interface TuningRules extends FormatRules {
  /** As `--param` takes them. */
  readonly parameters: readonly string[];
  /** The bot as it was typed, without the tuned variables. */
  readonly bot: string;
  /** On how many maps each parameter is tried at an end of its range, to see whether the bot reads it. */
  readonly probeMaps: number;
  /** The games in all at the end of each test. A larger `--games` adds one. */
  readonly stages: readonly number[];
}

/** Games that are handed out together, and what is to be made of their results. */
interface Round {
  readonly kind: 'probe' | 'search' | 'test';
  /** By pair of games. */
  readonly rivals: readonly Rivals[];
}

const even = (games: number): number => games - (games % 2);

/**
 * Bots 0 and 1 are the same bot with different variables, and meet as in a duel. Which variables a game has is worked
 * out again from the results before it, so the tuner's arithmetic is part of the stored format.
 */
export class Tuning implements Format {
  readonly noun: string = NOUN;
  readonly needsDigest = true;
  readonly flags: Flags;
  readonly games: Pairing[] = [];
  readonly gamesAsked: number;
  readonly mostGames: number;
  readonly record: TuningRecord;
  isOver = false;
  private readonly parameters: readonly Parameter[];
  /** The games before each test, and in all at its end. */
  private readonly tests: readonly { readonly after: number; readonly to: number }[];
  private results: GameResult[] = [];
  private round: Round;

  constructor(
    private readonly rules: TuningRules,
    private readonly field: Field,
  ) {
    this.parameters = rules.parameters.map(parseParameter);
    requireTunable(this.parameters);
    this.flags = { param: rules.parameters.join(' ') };
    this.gamesAsked = this.mostGames = rules.stages[rules.stages.length - 1];
    this.tests = rules.stages.map((to, stage) => {
      const from = stage > 0 ? rules.stages[stage - 1] : rules.probeMaps * (this.parameters.length + 1);
      if (to <= from || (to - from) % 2 === 1) throw new InputError('"schedule.stages" is missing or not valid');
      return { after: Math.max(from, to - Math.max(2, even(Math.round(TEST_SHARE * to)))), to };
    });
    if (field.players > seatsAmong(field.bots.length)) throw new InputError('"players" is missing or not valid');
    this.record = new TuningRecord(this.parameters, rules.bot, field.bots.length > 2);
    this.round = rules.probeMaps > 0 ? this.probe() : this.nextRound();
  }

  add(result: GameResult): void {
    const { record, round, results, games } = this;
    results.push(result);
    if (round.kind !== 'probe' && results.length % 2 === 0)
      record.addPair(round.rivals[results.length / 2 - 1], results.slice(-2), round.kind === 'test');
    if (result.game < games.length) return;
    if (round.kind === 'probe') record.addProbes(results);
    this.results = [];
    this.isOver = games.length === this.mostGames || record.alwaysFails;
    if (!this.isOver) this.round = this.nextRound();
  }

  isRecorded(game: number): boolean {
    return this.tests.some(({ after, to }) => game > after && game <= to);
  }

  verdict(names: readonly string[]): string[] {
    return describeTuning(this.record, names, this.isOver);
  }

  /** A test that has begun is played out, since its games are stored. */
  extend(games: number): TuningRules {
    const kept = this.tests.filter(({ after }) => this.games.length > after).map(({ to }) => to);
    return { ...this.rules, stages: [...kept, games] };
  }

  /** Adds a game that is laid out as a duel's game `like`. */
  private addGame(like: number, rivals: Rivals): void {
    const { field, games } = this;
    const pairing = duelPairing(like, { ...field, bots: field.bots.length }, field.seed, field.generatedMaps);
    const variables = pairing.bots.map((bot) => (bot < 2 ? variablesOf(this.parameters, rivals[bot]) : {}));
    games.push({ ...pairing, game: games.length + 1, variables });
  }

  /** On each map the same game: with the starting values, and then with one parameter at a time at an end. */
  private probe(): Round {
    const { start } = this.record.tuner;
    for (let map = 0; map < this.rules.probeMaps; map++) {
      const ends = this.parameters.map(({ low, high }, at): Setting => start.with(at, map % 2 === 0 ? low : high));
      for (const setting of [start, ...ends]) this.addGame(2 * map + 1, [setting, start]);
    }
    return { kind: 'probe', rivals: [] };
  }

  private nextRound(): Round {
    const { record, games, tests } = this;
    const from = games.length;
    const { after, to } = tests.find((test) => from < test.to) ?? tests[0];
    record.rethink(from);
    const kind = from < after ? 'search' : 'test';
    const rivals =
      kind === 'search'
        ? record.tuner.nextRound(new Random(deriveSeed(this.field.seed, 0, from))).slice(0, (after - from) / 2)
        : Array<Rivals>((to - from) / 2).fill(record.beginTest());
    for (const pair of rivals.flatMap((pair) => [pair, pair])) this.addGame(games.length + 1, pair);
    return { kind, rivals };
  }
}

const whole = (lowest: number, highest: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(lowest), v.maxValue(highest));

export const TUNING: FormatKind<TuningRules> = {
  kind: 'tuning',
  schema: v.object({
    kind: v.string(),
    parameters: v.array(v.string()),
    bot: v.string(),
    probeMaps: v.picklist([0, 2, 4]),
    stages: v.pipe(v.array(whole(FEWEST_TUNING_GAMES, MAX_GAMES)), v.minLength(1)),
  }),
  start: (rules, field) => new Tuning(rules, field),
};

/** `bot` is how the user would type it. The contest's bots are that one twice, and then its opponents. */
export function tuningRequest(bot: string, parameters: readonly Parameter[], gamesAsked?: number): FormatRequest {
  requireTunable(parameters);
  const games = even(gamesAsked ?? DEFAULT_TUNING_GAMES);
  const texts = parameters.map(formatParameter);
  const gamesAMap = parameters.length + 1;
  const probeMaps = 4 * gamesAMap <= games / 10 ? 4 : 2 * gamesAMap <= games / 3 ? 2 : 0;
  return {
    noun: NOUN,
    flags: { param: texts.join(' ') },
    games: gamesAsked && games,
    isOpenToAll: false,
    defaultMap: GENERATED,
    mostSeats: seatsAmong,
    rulesFor: (): TuningRules => ({ kind: TUNING.kind, parameters: texts, bot, probeMaps, stages: [games] }),
  };
}
