import * as v from 'valibot';
import type { Lineup } from '../draw.js';
import { defaultGames, makeSchedule } from '../schedule.js';
import {
  FIXED_FIELDS,
  type FixedRules,
  FixedSchedule,
  NO_GAMES,
  TOURNAMENT,
  TOURNAMENT_MAP,
} from './fixed-schedule.js';
import type { Flags, FormatKind, FormatRequest } from './format.js';

/** Everybody meets everybody, as evenly as the games allow. */
class RoundRobin extends FixedSchedule<FixedRules> {
  readonly flags: Flags = { gauntlet: 'off' };
  protected readonly gauntlet = undefined;

  protected sharedLineups(count: number, available: readonly number[], seed: number): Lineup[] {
    const schedule = makeSchedule({ ...this.size, bots: available.length }, count, seed);
    return schedule.map(({ map, bots }) => ({ map, bots: bots.map((bot) => available[bot]) }));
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
