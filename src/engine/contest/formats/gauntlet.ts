import * as v from 'valibot';
import { InputError } from '../../errors.js';
import { didYouMean } from '../../text.js';
import { defaultGauntletGames } from '../schedule.js';
import { dealtLineups } from '../shared-deals.js';
import { type Batch, FIXED_FIELDS, type FixedRules, FixedSchedule, NO_GAMES } from './fixed-schedule.js';
import type { FieldChange, Flags, FormatKind, FormatRequest } from './format.js';
import { roundRobinRequest } from './round-robin.js';

interface GauntletRules extends FixedRules {
  /** The name of the bot that is in every game. */
  readonly bot: string;
}

/** One bot meets all the others, each on the same maps and seeds. */
class Gauntlet extends FixedSchedule<GauntletRules> {
  readonly flags: Flags = { gauntlet: this.rules.bot.normalize() };

  protected nextBatch({ available }: FieldChange, more: (owed: number) => number, seed: number): Batch {
    const gauntlet = this.findAmong(available);
    const opponents = available.filter((bot) => bot !== gauntlet);
    const scheduled = new Int32Array(this.size.bots);
    for (const { bots } of this.games) if (bots.includes(gauntlet)) for (const bot of bots) scheduled[bot]++;
    const debts = opponents.map((bot) => this.gamesOwedAfter(scheduled[bot]));
    const seats = this.size.players - 1;
    const owed = Math.max(Math.ceil(debts.reduce((sum, games) => sum + games) / seats), ...debts);
    const count = more(owed);
    const meetings = new Map(opponents.map((bot) => [bot, scheduled[bot]]));
    return {
      lineups: dealtLineups({ gauntlet, meetings, games: owed + count }, this.size, seed),
      gamesEach: Math.ceil((count * seats) / opponents.length),
    };
  }

  private findAmong(available: readonly number[]): number {
    const names = available.map((bot) => this.field.bots[bot].name);
    const found = names.findIndex((name) => name.normalize() === this.flags.gauntlet);
    if (found >= 0) return available[found];
    const hint = didYouMean(this.rules.bot, names) || ` Those that can play are ${names.join(', ')}.`;
    throw new InputError(`--gauntlet ${this.rules.bot}: no bot that can play has that name.${hint}`);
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
