import * as v from 'valibot';
import { deriveSeed } from '../../random.js';
import { catchUpLineups } from '../catch-up.js';
import { connectedGroups } from '../connections.js';
import type { Lineup } from '../draw.js';
import { defaultGames, makeSchedule } from '../schedule.js';
import {
  type Batch,
  FIXED_FIELDS,
  type FixedRules,
  FixedSchedule,
  NO_GAMES,
  TOURNAMENT,
  TOURNAMENT_MAP,
} from './fixed-schedule.js';
import type { FieldChange, Flags, FormatKind, FormatRequest } from './format.js';

/** Everybody meets everybody, as evenly as the games allow. */
class RoundRobin extends FixedSchedule<FixedRules> {
  readonly flags: Flags = { gauntlet: 'off' };

  protected nextBatch({ arrived, available }: FieldChange, more: (owed: number) => number, seed: number): Batch {
    const { size } = this;
    const scheduled = new Int32Array(size.bots);
    for (const { bots } of this.games) for (const bot of bots) scheduled[bot]++;
    const debts = arrived.map((bot) => [bot, this.gamesOwedAfter(scheduled[bot])] as const);
    const owed = catchUpLineups({ gamesOwed: new Map(debts.filter(([, games]) => games > 0)), available }, size, seed);
    const count = more(owed.length);
    const shared = count > 0 ? makeSchedule({ ...size, bots: available.length }, count, seed) : [];
    const lineups = [...owed, ...shared.map(({ map, bots }) => ({ map, bots: bots.map((bot) => available[bot]) }))];
    const connecting = this.rules.batches.length > 0 ? this.connectingLineups(lineups, available, seed) : [];
    return { lineups: [...lineups, ...connecting], gamesEach: Math.ceil((count * size.players) / available.length) };
  }

  /** Each bot that no chain of games leads to meets those of the largest group. */
  private connectingLineups(added: readonly Lineup[], available: readonly number[], seed: number): Lineup[] {
    const { size, field } = this;
    // A game with a replaced bot may have been called off.
    const sure = [...this.games, ...added].filter(({ bots }) => bots.every((bot) => !field.bots[bot].replaced));
    const [reached, ...apart] = connectedGroups(available, sure);
    return apart.flat().flatMap((bot, index, all) => {
      const others = [...reached, ...all.filter((other) => other !== bot)];
      const opponents = others.slice(0, Math.max(reached.length, size.players - 1));
      const gamesOwed = new Map([[bot, Math.max(1, Math.ceil(this.rules.gamesEach / 2))]]);
      return catchUpLineups({ gamesOwed, available: [bot, ...opponents] }, size, deriveSeed(seed, index));
    });
  }
}

export const ROUND_ROBIN: FormatKind<FixedRules> = {
  kind: 'round-robin',
  schema: v.object({ kind: v.string(), ...FIXED_FIELDS }),
  start: (rules, field) => new RoundRobin(rules, field),
};

export function roundRobinRequest(games?: number): FormatRequest {
  return {
    noun: TOURNAMENT,
    flags: { gauntlet: 'off' },
    games,
    isOpenToAll: true,
    defaultMap: TOURNAMENT_MAP,
    mostSeats: (bots) => bots,
    rulesFor: (field) =>
      new RoundRobin({ kind: ROUND_ROBIN.kind, ...NO_GAMES }, field).amend({
        arrived: [],
        available: [...field.bots.keys()],
        games: games ?? defaultGames({ ...field, bots: field.bots.length }),
      }),
  };
}
