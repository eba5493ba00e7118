import * as v from 'valibot';
import { GENERATED } from '../../bomber/generate.js';
import { InputError } from '../../errors.js';
import { DEFAULT_DUEL_GAMES, DEFAULT_MARGIN_ELO, DuelScore, MAX_MARGIN_ELO } from '../duel.js';
import { describeDuel } from '../duel-wording.js';
import type { GameResult } from '../result.js';
import { duelPairing, MAX_GAMES, type Pairing } from '../schedule.js';
import type { Field, Flags, Format, FormatKind, FormatRequest, FormatRules } from './format.js';

interface DuelRules extends FormatRules {
  readonly games: number;
  readonly marginElo: number;
  /** The maps on which the two games of a pair do not share their seed. */
  readonly unsharedMaps?: readonly number[];
}

/** Between the first two bots, until a sequential test decides. Any other bots are their field. */
export class Duel implements Format {
  readonly noun = 'duel';
  readonly needsDigest = true;
  readonly flags: Flags;
  readonly games: readonly Pairing[];
  readonly gamesAsked: number;
  readonly mostGames: number;
  readonly score: DuelScore;

  constructor(
    private readonly rules: DuelRules,
    private readonly field: Field,
  ) {
    const size = { ...field, bots: field.bots.length };
    if (field.players > seatsAmong(size.bots)) throw new InputError('"players" is missing or not valid');
    this.flags = { margin: rules.marginElo };
    this.games = Array.from({ length: rules.games }, (_, index) =>
      duelPairing(index + 1, size, field.seed, rules.unsharedMaps),
    );
    this.gamesAsked = this.mostGames = rules.games;
    this.score = new DuelScore({ ...rules, maps: field.maps, hasField: size.bots > 2 });
  }

  get isOver(): boolean {
    return this.score.end !== undefined;
  }

  add(result: GameResult): void {
    this.score.add(result);
  }

  verdict(names: readonly string[]): string[] {
    return describeDuel(this.score, names, this.field.seed);
  }

  /** The test holds however long it runs. */
  extend(games: number): DuelRules {
    return { ...this.rules, games };
  }
}

/** With a field, only one of the two is in a game. */
export function seatsAmong(bots: number): number {
  return Math.max(2, bots - 1);
}

const upTo = (highest: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(highest));

export const DUEL: FormatKind<DuelRules> = {
  kind: 'duel',
  schema: v.object({
    kind: v.string(),
    games: upTo(MAX_GAMES),
    marginElo: upTo(MAX_MARGIN_ELO),
    unsharedMaps: v.optional(v.array(v.number())),
  }),
  start: (rules, field) => new Duel(rules, field),
};

export function duelRequest(
  mostGames: number = DEFAULT_DUEL_GAMES,
  marginElo: number = DEFAULT_MARGIN_ELO,
): FormatRequest {
  const games = mostGames - (mostGames % 2);
  return {
    noun: 'duel',
    flags: { margin: marginElo },
    games,
    isOpenToAll: false,
    defaultMap: GENERATED,
    mostSeats: seatsAmong,
    rulesFor: ({ generatedMaps }): DuelRules => ({ kind: DUEL.kind, games, marginElo, unsharedMaps: generatedMaps }),
  };
}

/** The score, if the contest is a duel. */
export function duelScoreOf(format: Format): DuelScore | undefined {
  return format instanceof Duel ? format.score : undefined;
}
