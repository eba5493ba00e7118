import type { FightEnding, Joined, TurnMove } from '../state.js';
import { copyOf, turnsToWait } from './fight.js';
import type { Fighter } from './fighter.js';
import { MOVES, movesOf } from './moves.js';
import { moveRefusal } from './play.js';
import type { FightRole } from './roles.js';
import { advantageOf, FIGHT_ROLES } from './roles.js';
import type { Dice } from './turn.js';
import { playTurn } from './turn.js';

/** What a move does this turn: the damage that it deals and takes, from the lowest rolls to the highest. */
export type MoveForecast = Record<'dealt' | 'taken', readonly [least: number, most: number]>;

const LOWEST: Dice = { between: (lowest) => lowest };
const HIGHEST: Dice = { between: (_, highest) => highest };
/** Below the average, so as not to count on a knockout that may fail. */
const CAUTIOUS: Dice = { between: (lowest, highest) => Math.round(lowest + 0.25 * (highest - lowest)) };

/** No blow of the mission takes this many HP. A fallen monster stays at 0. */
const MANY_HP = 1e12;

/** A player who reads intents gets this much more out of the same monsters. */
const SKILL = 1.3;
/** What lies ahead is valued in plain attacks. */
const VALUE = { readyMove: 0.7, offBalance: 0.5, heavyComing: -0.5 };

const BOOSTS: readonly TurnMove[] = [
  { type: 'potion', potion: 'strength' },
  { type: 'potion', potion: 'resilience' },
];
const OTHER_MOVES: readonly TurnMove[] = [
  { type: 'potion', potion: 'healing' },
  ...[0, 1, 2].map((slot): TurnMove => ({ type: 'switch', slot })),
];
const ROLE_MOVES = new Map(FIGHT_ROLES.map((role) => [role, movesOf(role)]));

/** The moves that the fight allows now, apart from balls and the potions that take no turn. */
export function allowedMoves(fight: Joined): TurnMove[] {
  const own = ROLE_MOVES.get(fight.player.role as FightRole) ?? ['attack'];
  return [...own.map((type) => ({ type })), ...OTHER_MOVES].filter((move) => !moveRefusal(fight, move));
}

export function forecastOf(fight: Joined, move: TurnMove): MoveForecast {
  const [low, high] = [LOWEST, HIGHEST].map((dice) => {
    const copy = copyOf(fight);
    // A knockout by the highest roll would hide the blow that a lower one lets through.
    if (dice === HIGHEST) for (const fighter of [copy.enemy, copy.player]) fighter.hp *= MANY_HP;
    playTurn(copy, move, dice);
    return { dealt: copy.tally.dealt - fight.tally.dealt, taken: copy.tally.taken - fight.tally.taken };
  });
  return { dealt: [low.dealt, low.dealt && high.dealt], taken: [low.taken, low.taken && high.taken] };
}

/** The strength that a monster has left. In a row of duels, the side with the greater sum wins. */
function worthOf({ stats, hp }: Fighter): number {
  return (stats.atk * hp) / (100 - stats.def);
}

/** How far ahead the player is. It reads only what the screen shows: HP, stats, roles, recharge and the intent. */
function leadOf(fight: Joined, ending: FightEnding | undefined): number {
  if (ending) return ending === 'won' ? Number.MAX_VALUE : -Number.MAX_VALUE;
  const { player, enemy, mission } = fight;
  const oneAttack = (player.stats.atk * enemy.stats.atk) / 100;
  let lead = 0;
  for (const other of mission?.teams.enemy ?? []) if (other !== enemy) lead -= worthOf(other);
  for (const member of mission?.teams.player ?? []) {
    if (member !== player) lead += SKILL * worthOf(member);
    if (member.hp === 0 || !member.role) continue;
    for (const move of ROLE_MOVES.get(member.role) ?? []) {
      const { recharge } = MOVES[move];
      if (recharge) lead += oneAttack * VALUE.readyMove * (1 - turnsToWait(fight, member, move) / recharge);
    }
  }
  const [mine, theirs, advantage] = [SKILL * worthOf(player), worthOf(enemy), advantageOf(player.role, enemy.role)];
  lead += mine * advantage > theirs ? mine - theirs / advantage : mine * advantage - theirs;
  const coming =
    Number(fight.isEnemyOffBalance) * VALUE.offBalance + Number(fight.intent === 'heavy') * VALUE.heavyComing;
  return lead + oneAttack * coming;
}

/** Good play: it drinks its boosts, tries each move for one turn, and takes the one that leaves it furthest ahead. */
export function playWell(fight: Joined): TurnMove {
  const boost = BOOSTS.find((move) => !moveRefusal(fight, move));
  if (boost) return boost;
  const moves = allowedMoves(fight);
  let [best] = moves;
  let bestLead = Number.NEGATIVE_INFINITY;
  for (const move of moves) {
    const copy = copyOf(fight);
    const lead = leadOf(copy, playTurn(copy, move, CAUTIOUS));
    if (lead > bestLead) [best, bestLead] = [move, lead];
  }
  return best;
}
