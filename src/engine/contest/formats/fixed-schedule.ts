import * as v from 'valibot';
import { InputError } from '../../errors.js';
import { deriveSeed } from '../../random.js';
import { catchUpLineups } from '../catch-up.js';
import { connectedGroups } from '../connections.js';
import type { ContestSize, Lineup } from '../draw.js';
import { MAX_GAMES, type Pairing } from '../schedule.js';
import type { Field, FieldChange, Flags, Format, FormatRules } from './format.js';

export const TOURNAMENT = 'tournament';
export const TOURNAMENT_MAP = 'classic';

export interface FixedRules extends FormatRules {
  readonly gamesAsked: number;
  /** What a bot that joins now is owed. */
  readonly gamesEach: number;
  /** The games that were scheduled together, at the start or by one amendment. "0: 3 1" is map 0, with bots 3 and 1. */
  readonly batches: readonly (readonly string[])[];
}

const GAMES = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_GAMES));
export const FIXED_FIELDS: { [Key in Exclude<keyof FixedRules, 'kind'>]: v.GenericSchema<FixedRules[Key]> } = {
  gamesAsked: GAMES,
  gamesEach: GAMES,
  batches: v.array(v.array(v.string())),
};
export const NO_GAMES: Omit<FixedRules, 'kind'> = { gamesAsked: 0, gamesEach: 0, batches: [] };

export function formatLineup({ map, bots }: Pick<Pairing, 'map' | 'bots'>): string {
  return `${map}: ${bots.join(' ')}`;
}

function parseLineup(text: string, field: Field): Lineup {
  const [map, ...bots] = /^\d+:( \d+)+$/.test(text) ? text.split(/:? /).map(Number) : [];
  const isSeated = (bot: number, seat: number): boolean => bot < field.bots.length && bots.indexOf(bot) === seat;
  if (map < field.maps && bots.length === field.players && bots.every(isSeated)) return { map, bots };
  throw new InputError('"schedule.batches" is missing or not valid');
}

/** A tournament's games, listed in advance. They never depend on results, since each shard must come to the same ones. */
export abstract class FixedSchedule<Rules extends FixedRules> implements Format {
  readonly noun: string = TOURNAMENT;
  readonly isOver = false;
  readonly games: readonly Pairing[];
  readonly gamesAsked: number;
  readonly mostGames: number;
  abstract readonly flags: Flags;
  /** A bot that is in every game. */
  protected abstract readonly gauntlet: number | undefined;
  protected readonly size: ContestSize;

  constructor(
    protected readonly rules: Rules,
    protected readonly field: Field,
  ) {
    this.size = { bots: field.bots.length, players: field.players, maps: field.maps };
    this.games = rules.batches.flat().map((text, index) => ({
      game: index + 1,
      seed: deriveSeed(field.seed, index + 1),
      ...parseLineup(text, field),
    }));
    this.gamesAsked = rules.gamesAsked;
    this.mostGames = this.games.length;
  }

  /** `count` more games that the `available` bots share evenly. */
  protected abstract sharedLineups(count: number, available: readonly number[], seed: number): Lineup[];

  /** The games that this bot should have in all. */
  protected gamesDue(_bot: number): number {
    return this.rules.gamesEach;
  }

  /** Adds a batch: the games that arrivals are owed, games for all up to `games`, and those that connect the ratings. */
  amend({ arrived, available, games }: FieldChange): Rules {
    const { rules, size, gauntlet } = this;
    const isFirst = rules.batches.length === 0;
    const seed = isFirst ? this.field.seed : deriveSeed(this.field.seed, 0, rules.batches.length);
    const owed = catchUpLineups({ gamesOwed: this.gamesOwedTo(arrived), available, gauntlet }, size, seed);
    const count = Math.max(0, games - this.games.length - owed.length);
    const lineups = [...owed, ...(count > 0 ? this.sharedLineups(Math.min(count, MAX_GAMES), available, seed) : [])];
    if (!isFirst) lineups.push(...this.connectingLineups(lineups, available, seed));
    const total = Math.max(games, this.games.length + lineups.length);
    if (total > MAX_GAMES) throw new InputError(`that would make ${total} games, and the limit is ${MAX_GAMES}`);
    const fixed = Number(gauntlet !== undefined);
    return {
      ...rules,
      gamesAsked: Math.max(games, rules.gamesAsked),
      gamesEach: rules.gamesEach + Math.ceil((count * (size.players - fixed)) / (available.length - fixed)),
      batches: [...rules.batches, lineups.map(formatLineup)],
    };
  }

  /** An earlier version that is back has had games already. */
  private gamesOwedTo(arrived: readonly number[]): Map<number, number> {
    const scheduled = new Int32Array(this.size.bots);
    for (const { bots } of this.games) for (const bot of bots) scheduled[bot]++;
    // Where the games did not divide evenly, some had one fewer.
    const lacksGames = (bot: number): boolean => scheduled[bot] === 0 || scheduled[bot] < this.gamesDue(bot) - 1;
    return new Map(arrived.filter(lacksGames).map((bot) => [bot, this.gamesDue(bot) - scheduled[bot]]));
  }

  /** Each bot that no chain of games leads to meets those of the largest group. */
  private connectingLineups(added: readonly Lineup[], available: readonly number[], seed: number): Lineup[] {
    const { size, gauntlet, field } = this;
    // A game with a replaced bot may have been called off.
    const sure = [...this.games, ...added].filter(({ bots }) => bots.every((bot) => !field.bots[bot].replaced));
    const [reached, ...apart] = connectedGroups(available, sure);
    return apart.flat().flatMap((bot, index, all) => {
      const others = [...reached, ...all.filter((other) => other !== bot)];
      const opponents = others.slice(0, Math.max(reached.length, size.players - 1));
      const gamesOwed = new Map([[bot, Math.max(1, Math.ceil(this.rules.gamesEach / 2))]]);
      return catchUpLineups({ gamesOwed, available: [bot, ...opponents], gauntlet }, size, deriveSeed(seed, index));
    });
  }
}
