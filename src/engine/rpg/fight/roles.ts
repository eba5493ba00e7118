/** Each has the edge over the next, and the last over the first. */
export const FIGHT_ROLES = ['striker', 'giant', 'wall'] as const;
export type FightRole = (typeof FIGHT_ROLES)[number];

interface RoleRules {
  /** The stat in which a species of this role stands out. */
  readonly stat: 'atk' | 'def' | 'hp';
  readonly beats: FightRole;
}

export const ROLE_RULES: Record<FightRole, RoleRules> = {
  striker: { stat: 'atk', beats: 'giant' },
  giant: { stat: 'hp', beats: 'wall' },
  wall: { stat: 'def', beats: 'striker' },
};

export type Edge = 'strong' | 'even' | 'weak';

/** The power of a blow, in percent. */
export const EDGE_PERCENT: Record<Edge, number> = { strong: 130, even: 100, weak: 80 };

export function edgeOf(attacker: FightRole | undefined, defender: FightRole | undefined): Edge {
  if (!attacker || !defender || attacker === defender) return 'even';
  return ROLE_RULES[attacker].beats === defender ? 'strong' : 'weak';
}

/** How many times stronger its role makes a monster against another: it deals more, and takes less. */
export function advantageOf(one: FightRole | undefined, other: FightRole | undefined): number {
  return EDGE_PERCENT[edgeOf(one, other)] / EDGE_PERCENT[edgeOf(other, one)];
}
