import type { Random } from '../../random.js';
import type { BlowDetails, FightEnding, RpgEvent, Side } from '../state.js';
import type { Potion } from '../world.js';
import { catchPercent, type Joined, nextStanding } from './fight.js';
import { damageOf, drink, type Fighter, HIGHEST_ROLL, LOWEST_ROLL } from './fighter.js';
import { advanceHabit, ENEMY_HEAL_PERCENT, INTENT_POWER, intentOf, substituteOf } from './habits.js';
import { GUARDED_PERCENT, MOVES, type MoveName, type MoveRules, OFF_BALANCE_PERCENT } from './moves.js';
import { EDGE_PERCENT, edgeOf } from './roles.js';

export type TurnMove =
  { type: MoveName } | { type: 'potion'; potion: Potion } | { type: 'throw' } | { type: 'switch'; slot: number };

export type Dice = Pick<Random, 'between'>;

/** What the steps of one turn share. Simulations leave out `events`. */
interface Turn {
  readonly fight: Joined;
  readonly dice: Dice;
  readonly events: RpgEvent[] | undefined;
}

/** For a turn that is spent on a potion, a ball or a switch. */
const NO_MOVE: MoveRules = { power: 0 };

export function isMoveName(type: string): type is MoveName {
  return Object.hasOwn(MOVES, type);
}

function sendIn({ fight, events }: Turn, side: Side, fighter: Fighter): void {
  fight[side] = fighter;
  events?.push({ type: 'entered', side, fighter: { ...fighter } });
}

/** One blow on the monster of `side`. */
function hit(
  { fight, dice, events }: Turn,
  side: Side,
  move: BlowDetails['move'],
  power: number,
  isGuarded: boolean,
): void {
  const target = fight[side];
  const attacker = side === 'enemy' ? fight.player : fight.enemy;
  const edge = edgeOf(attacker.role, target.role);
  const isOffBalance = side === 'enemy' && fight.isEnemyOffBalance;
  const percents =
    EDGE_PERCENT[edge] * (isGuarded ? GUARDED_PERCENT : 100) * (isOffBalance ? OFF_BALANCE_PERCENT : 100);
  const roll = dice.between(LOWEST_ROLL, HIGHEST_ROLL);
  const damage = damageOf(attacker, target, roll, Math.round((power * percents) / 100 ** 3));
  target.hp = Math.max(0, target.hp - damage);
  fight.tally[side === 'enemy' ? 'dealt' : 'taken'] += damage;
  events?.push({ type: 'hit', side, damage, fighter: { ...target }, blow: { move, edge, isOffBalance } });
}

/** Returns whether the enemy is now off balance. */
function enemyStrikes(turn: Turn, move: TurnMove, rules: MoveRules): boolean {
  const { fight, events } = turn;
  const power = INTENT_POWER[fight.intent];
  hit(turn, 'player', fight.intent, power, rules.guards === true);
  if (fight.player.hp === 0) return false;
  if (rules.returns && isMoveName(move.type)) hit(turn, 'enemy', move.type, (power * rules.returns) / 100, false);
  const losesBalance = rules.unbalances === true && fight.intent === 'heavy';
  if (losesBalance) events?.push({ type: 'lost-balance', side: 'enemy', fighter: { ...fight.enemy } });
  return losesBalance;
}

/** Returns whether the enemy is now off balance. */
function enemyActs(turn: Turn, move: TurnMove, rules: MoveRules): boolean {
  const { fight, events } = turn;
  const { enemy, intent } = fight;
  const isInterrupted = rules.interrupts?.includes(intent) === true;
  advanceHabit(enemy, isInterrupted);
  if (isInterrupted) events?.push({ type: 'interrupted', intent });
  else if (INTENT_POWER[intent] > 0) return enemyStrikes(turn, move, rules);
  else if (intent === 'wind-up') events?.push({ type: 'wound-up', side: 'enemy', fighter: { ...enemy } });
  else if (intent === 'switch') sendIn(turn, 'enemy', substituteOf(fight) as Fighter);
  else if (intent === 'heal') {
    enemy.hp = Math.min(enemy.stats.hp, enemy.hp + Math.floor((enemy.stats.hp * ENEMY_HEAL_PERCENT) / 100));
    enemy.timesHealed++;
    events?.push({ type: 'healed', side: 'enemy', fighter: { ...enemy } });
  }
  return false;
}

function playerMoves(turn: Turn, move: MoveName): void {
  const { fight, events } = turn;
  const { power, guards, ignoresGuard, recharge } = MOVES[move];
  // One more, since this turn counts it down too.
  if (recharge) fight.player.recharge = recharge + 1;
  if (guards) events?.push({ type: 'guarded', side: 'player', fighter: { ...fight.player } });
  if (fight.intent === 'guard') events?.push({ type: 'guarded', side: 'enemy', fighter: { ...fight.enemy } });
  if (power > 0) hit(turn, 'enemy', move, power, fight.intent === 'guard' && !ignoresGuard);
}

/** The rest of a turn, after the player's move. An enemy that enters never acts before its intent is shown. */
function finishTurn(turn: Turn, move: TurnMove): FightEnding | undefined {
  const { fight } = turn;
  fight.isEnemyOffBalance =
    fight.enemy.hp > 0 && enemyActs(turn, move, isMoveName(move.type) ? MOVES[move.type] : NO_MOVE);
  const next = nextStanding(fight, 'enemy');
  if (!next) return 'won';
  if (!nextStanding(fight, 'player')) return 'lost';
  if (next !== fight.enemy) sendIn(turn, 'enemy', next);
  for (const member of fight.mission?.teams.player ?? []) if (member.recharge > 0) member.recharge--;
  fight.intent = intentOf(fight);
  return undefined;
}

/**
 * The one place where a turn is played: real fights, odds and the look-ahead all call it. The move must be allowed.
 * Returns how the fight ended, if it did.
 */
export function playTurn(fight: Joined, move: TurnMove, dice: Dice, events?: RpgEvent[]): FightEnding | undefined {
  const turn = { fight, dice, events };
  if (move.type === 'switch') {
    const replacesFallen = fight.player.hp === 0;
    sendIn(turn, 'player', fight.mission?.teams.player[move.slot] as Fighter);
    if (replacesFallen) return undefined;
  } else if (move.type === 'potion') {
    fight.potions[move.potion]--;
    drink(fight.player, move.potion);
    events?.push({ type: 'drank', side: 'player', potion: move.potion, fighter: { ...fight.player } });
    if (move.potion !== 'healing') return undefined;
  } else if (move.type === 'throw') {
    const caught = dice.between(1, 100) <= catchPercent(fight);
    events?.push({ type: 'thrown', caught });
    if (caught) return 'caught';
  } else playerMoves(turn, move.type);
  return finishTurn(turn, move);
}
