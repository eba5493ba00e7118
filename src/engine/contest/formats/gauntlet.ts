import * as v from 'valibot';
import { InputError } from '../../errors.js';
import { didYouMean } from '../../text.js';
import { catchUpLineups } from '../catch-up.js';
import type { Lineup } from '../draw.js';
import { defaultGauntletGames } from '../schedule.js';
import { FIXED_FIELDS, type FixedRules, FixedSchedule, NO_GAMES } from './fixed-schedule.js';
import type { FieldChange, Flags, FormatKind, FormatRequest } from './format.js';
import { roundRobinRequest } from './round-robin.js';

interface GauntletRules extends FixedRules {
  /** The name of the bot that is in every game. */
  readonly bot: string;
}

/** One bot meets all the others. */
class Gauntlet extends FixedSchedule<GauntletRules> {
  readonly flags: Flags = { gauntlet: this.rules.bot.normalize() };
  protected readonly gauntlet: number = this.field.bots.findIndex(
    ({ name, replaced }) => !replaced && name.normalize() === this.flags.gauntlet,
  );

  override amend(change: FieldChange): GauntletRules {
    if (change.available.includes(this.gauntlet)) return super.amend(change);
    const names = change.available.map((bot) => this.field.bots[bot].name);
    const hint = didYouMean(this.rules.bot, names) || ` Those that can play are ${names.join(', ')}.`;
    throw new InputError(`--gauntlet ${this.rules.bot}: no bot that can play has that name.${hint}`);
  }

  protected sharedLineups(count: number, available: readonly number[], seed: number): Lineup[] {
    const { gauntlet, size } = this;
    return catchUpLineups({ gamesOwed: new Map([[gauntlet, count]]), available, gauntlet }, size, seed);
  }

  protected override gamesDue(bot: number): number {
    const { gamesEach } = this.rules;
    const opponents = this.field.bots.filter(({ replaced }) => !replaced).length - 1;
    return bot === this.gauntlet ? Math.floor((gamesEach * opponents) / (this.size.players - 1)) : gamesEach;
  }
}

export const GAUNTLET: FormatKind<GauntletRules> = {
  kind: 'gauntlet',
  schema: v.object({ kind: v.string(), bot: v.string(), ...FIXED_FIELDS }),
  start: (rules, field) => new Gauntlet(rules, field),
};

export function gauntletRequest(bot: string, games?: number): FormatRequest {
  return {
    ...roundRobinRequest(games),
    flags: { gauntlet: bot.normalize() },
    rulesFor: (field) =>
      new Gauntlet({ kind: GAUNTLET.kind, bot, ...NO_GAMES }, field).amend({
        arrived: [],
        available: [...field.bots.keys()],
        games: games ?? defaultGauntletGames({ ...field, bots: field.bots.length }),
      }),
  };
}
