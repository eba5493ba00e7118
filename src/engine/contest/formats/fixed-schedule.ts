import * as v from 'valibot';
import { InputError } from '../../errors.js';
import { deriveSeed } from '../../random.js';
import type { ContestSize, Lineup } from '../draw.js';
import { MAX_GAMES, type Pairing } from '../schedule.js';
import type { Field, FieldChange, Flags, Format, FormatRules } from './format.js';

export const TOURNAMENT = 'tournament';
export const TOURNAMENT_MAP = 'classic';

export interface FixedRules extends FormatRules {
  readonly gamesAsked: number;
  /** What a bot that joins now is owed. */
  readonly gamesEach: number;
  /**
   * The games that were scheduled together, at the start or by one amendment. "0: 3 1" is map 0, with bots 3 and 1.
   * "0: 3 1 #7" is the same in deal 7.
   */
  readonly batches: readonly (readonly string[])[];
}

export interface Batch {
  readonly lineups: readonly Lineup[];
  /** What its games for all add to each bot's. */
  readonly gamesEach: number;
}

const GAMES = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_GAMES));
export const FIXED_FIELDS: { [Key in Exclude<keyof FixedRules, 'kind'>]: v.GenericSchema<FixedRules[Key]> } = {
  gamesAsked: GAMES,
  gamesEach: GAMES,
  batches: v.array(v.array(v.string())),
};
export const NO_GAMES: Omit<FixedRules, 'kind'> = { gamesAsked: 0, gamesEach: 0, batches: [] };

export function formatLineup({ map, bots, deal }: Pick<Pairing, 'map' | 'bots'> & Pick<Lineup, 'deal'>): string {
  return `${map}: ${bots.join(' ')}${deal === undefined ? '' : ` #${deal}`}`;
}

function parseLineup(text: string, field: Field): Lineup {
  const [, seating, deal] = /^(\d+:(?: \d+)+)(?: #(\d+))?$/.exec(text) ?? [];
  const [map, ...bots] = seating?.split(/:? /).map(Number) ?? [];
  const isSeated = (bot: number, seat: number): boolean => bot < field.bots.length && bots.indexOf(bot) === seat;
  if (map < field.maps && bots.length === field.players && bots.every(isSeated))
    return { map, bots, deal: deal === undefined ? deal : Number(deal) };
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
  protected readonly size: ContestSize;

  constructor(
    protected readonly rules: Rules,
    protected readonly field: Field,
  ) {
    this.size = { bots: field.bots.length, players: field.players, maps: field.maps };
    this.games = rules.batches.flat().map((text, index) => {
      const { map, bots, deal } = parseLineup(text, field);
      const seed = deal === undefined ? deriveSeed(field.seed, index + 1) : deriveSeed(field.seed, 0, 0, deal);
      return { game: index + 1, seed, map, bots };
    });
    this.gamesAsked = rules.gamesAsked;
    this.mostGames = this.games.length;
  }

  /** The games that arrivals are owed, and then as many for all as `more` gives for that number. */
  protected abstract nextBatch(change: FieldChange, more: (owed: number) => number, seed: number): Batch;

  /** An earlier version that is back has had games already. Where the games did not divide evenly, some had one fewer. */
  protected gamesOwedAfter(scheduled: number): number {
    const lacking = this.rules.gamesEach - scheduled;
    return scheduled === 0 || lacking > 1 ? lacking : 0;
  }

  /** Adds a batch: the games that arrivals are owed, and games for all up to `games`. */
  amend(change: FieldChange): Rules {
    const { rules, field } = this;
    const seed = rules.batches.length === 0 ? field.seed : deriveSeed(field.seed, 0, rules.batches.length);
    const requireWithinLimit = (total: number): void => {
      if (total > MAX_GAMES) throw new InputError(`that would make ${total} games, and the limit is ${MAX_GAMES}`);
    };
    requireWithinLimit(change.games);
    const { lineups, gamesEach } = this.nextBatch(
      change,
      (owed) => Math.max(0, change.games - this.games.length - owed),
      seed,
    );
    requireWithinLimit(this.games.length + lineups.length);
    return {
      ...rules,
      gamesAsked: Math.max(change.games, rules.gamesAsked),
      gamesEach: rules.gamesEach + gamesEach,
      batches: [...rules.batches, lineups.map(formatLineup)],
    };
  }
}
