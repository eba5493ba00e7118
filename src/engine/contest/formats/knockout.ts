import * as v from 'valibot';
import { GENERATED } from '../../bomber/generate.js';
import { InputError } from '../../errors.js';
import { deriveSeed } from '../../random.js';
import {
  championOf,
  describeTie,
  firstRound,
  gamesNeeded,
  newTie,
  sidesOf,
  type Tie,
  type TiePlace,
  withResult,
} from '../bracket.js';
import type { GameResult } from '../result.js';
import type { Pairing } from '../schedule.js';
import type { Field, Flags, Format, FormatKind, FormatRequest, FormatRules } from './format.js';

export const MAX_KNOCKOUT_BOTS = 256;
export const DEFAULT_TIE_GAMES = 5;
export const MAX_TIE_GAMES = 99;
const SEATS = 2;

interface KnockoutRules extends FormatRules {
  /** A tie is the best of this many. */
  readonly games: number;
}

export function requireKnockoutSize(bots: number): void {
  if (bots < SEATS || bots > MAX_KNOCKOUT_BOTS)
    throw new InputError(`a knockout takes ${SEATS} to ${MAX_KNOCKOUT_BOTS} bots, not ${bots}`);
}

/**
 * Among bots in the order of their seeding. Ties are played one after another, as an audience sees them, and no game
 * is played that could turn out not to count. Stored knockouts name only their seed, so the pairings must not change.
 */
export class Knockout implements Format {
  readonly noun = 'knockout';
  readonly flags: Flags = {};
  readonly games: Pairing[] = [];
  /** A tie is the best of this many. */
  readonly gamesAsked: number;
  readonly bracket: Tie[][];
  /** The tie that is being played, until the final has ended. */
  current: TiePlace | undefined;
  private played = 0;
  private tiesLeft: number;

  constructor(
    private readonly rules: KnockoutRules,
    private readonly field: Field,
  ) {
    requireKnockoutSize(field.bots.length);
    if (field.players !== SEATS) throw new InputError('"players" is missing or not valid');
    this.gamesAsked = rules.games;
    this.tiesLeft = field.bots.length - 1;
    this.bracket = [firstRound(field.bots.length)];
    for (let ties = this.bracket[0].length / 2; ties >= 1; ties /= 2)
      this.bracket.push(Array.from({ length: ties }, () => newTie([])));
    this.goOn();
  }

  get isOver(): boolean {
    return this.current === undefined;
  }

  get mostGames(): number {
    const inTie = this.current ? this.tieAt(this.current).games.length : 0;
    return this.played - inTie + this.tiesLeft * this.gamesAsked;
  }

  tieAt({ round, index }: TiePlace): Tie {
    return this.bracket[round][index];
  }

  /** The same knockout before its first game, for somebody who is told the results one at a time. */
  fromStart(): Knockout {
    return new Knockout(this.rules, this.field);
  }

  /** The tie that a known game belongs to, and which of its games that is, from 1. */
  placeOf(game: number): TiePlace & { readonly number: number } {
    const { bots } = this.games[game - 1];
    const isIt = (some: readonly number[]): boolean => bots.every((bot) => some.includes(bot));
    const round = this.bracket.findIndex((ties) => ties.some((tie) => isIt(tie.bots)));
    const index = this.bracket[round].findIndex((tie) => isIt(tie.bots));
    return { round, index, number: game - this.games.findIndex((pairing) => isIt(pairing.bots)) };
  }

  add(result: GameResult): void {
    const { round, index } = this.current as TiePlace;
    const tie = withResult(this.bracket[round][index], result, this.gamesAsked);
    this.bracket[round][index] = tie;
    this.played++;
    if (tie.winner !== undefined) this.tiesLeft--;
    if (this.played === this.games.length) this.goOn();
  }

  verdict(names: readonly string[]): string[] {
    const [winner, final] = [championOf(this.bracket), this.bracket[this.bracket.length - 1][0]];
    return winner === undefined
      ? []
      : [`${names[winner]} wins the knockout. In the final, ${describeTie(final, names)}.`];
  }

  private goOn(): void {
    const { bracket, field, games } = this;
    const isOpen = ({ winner }: Tie): boolean => winner === undefined;
    const round = bracket.findIndex((ties) => ties.some(isOpen));
    this.current = round < 0 ? undefined : { round, index: bracket[round].findIndex(isOpen) };
    if (!this.current) return;
    if (this.tieAt(this.current).bots.length === 0)
      bracket[round] = bracket[round].map((_, index) => newTie(sidesOf(bracket, { round, index }) as number[]));
    const tie = this.tieAt(this.current);
    for (let more = 0; more < gamesNeeded(tie, this.gamesAsked); more++) {
      const number = tie.games.length + more;
      const pair = number >> 1;
      const map = (round + pair) % field.maps;
      // A pair shares a seed. But a generated map's seats are alike, so there the second game would mirror the first.
      const ownSeed = number % 2 === 1 && field.generatedMaps.includes(map) ? [1] : [];
      games.push({
        game: games.length + 1,
        seed: deriveSeed(field.seed, ...tie.bots, pair, ...ownSeed),
        map,
        bots: number % 2 === 0 ? tie.bots : tie.bots.toReversed(),
      });
    }
  }
}

export const KNOCKOUT: FormatKind<KnockoutRules> = {
  kind: 'knockout',
  schema: v.object({
    kind: v.string(),
    games: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_TIE_GAMES)),
  }),
  start: (rules, field) => new Knockout(rules, field),
};

export function knockoutRequest(games: number = DEFAULT_TIE_GAMES): FormatRequest {
  return {
    noun: 'knockout',
    flags: {},
    games,
    isOpenToAll: false,
    // On one map, two bots that take no chances would play the same game again and again.
    defaultMap: GENERATED,
    mostSeats: () => SEATS,
    rulesFor: () => ({ kind: KNOCKOUT.kind, games }),
  };
}

export function knockoutOf(format: Format): Knockout | undefined {
  return format instanceof Knockout ? format : undefined;
}
