import type { Random } from '../../random.js';
import type { BlowDetails, FightEnding, Joined, RpgEvent, Side, TurnMove } from '../state.js';
import { advanceHabit, intentOf, substituteOf } from './enemy.js';
import { catchPercent, nextStanding } from './fight.js';
import type { Fighter } from './fighter.js';
import { damageOf, drink } from './fighter.js';
import { ENEMY_HEAL_PERCENT, INTENT_POWER } from './habits.js';
import type { MoveName, MoveRules } from './moves.js';
import { isMoveName, MOVES } from './moves.js';
import { EDGE_PERCENT, edgeOf } from './roles.js';
import { HIGHEST_ROLL, LOWEST_ROLL, USUAL_RULES } from './rules.js';

export type Dice = Pick<Random, 'between'>;

/** What the steps of one turn share. Simulations leave out `events`. */
interface Turn {
  readonly fight: Joined;
  readonly dice: Dice;
  readonly events: RpgEvent[] | undefined;
}

/** For a turn that is spent on a potion, a ball or a switch. */
const NO_MOVE: MoveRules = { power: 0 };

function sendIn({ fight, events }: Turn, side: Side, fighter: Fighter): void {
  fight[side] = fighter;
  events?.push({ type: 'entered', side, fighter: { ...fighter } });
}

/** One blow on the monster of `side`. Returns the HP that it took. */
function hit(
  { fight, dice, events }: Turn,
  side: Side,
  move: BlowDetails['move'],
  power: number,
  through: number,
): number {
  const { rules } = fight;
  const [target, isMine] = [fight[side], side === 'enemy'];
  const attacker = isMine ? fight.player : fight.enemy;
  const edge = edgeOf(attacker.role, target.role);
  const isOffBalance = isMine && fight.isEnemyOffBalance;
  const percents =
    (isMine && edge === 'strong' ? rules.edge : EDGE_PERCENT[edge]) * through * (isOffBalance ? rules.offBalance : 100);
  const roll = Math.max(dice.between(LOWEST_ROLL, HIGHEST_ROLL), isMine ? rules.lowestRoll : 0);
  const damage = damageOf(attacker, target, roll, Math.round((power * percents) / 100 ** 3));
  const lost = Math.min(damage, target.hp);
  target.hp -= lost;
  fight.tally[isMine ? 'dealt' : 'taken'] += damage;
  events?.push({ type: 'hit', side, damage, fighter: { ...target }, blow: { move, edge, isOffBalance } });
  return lost;
}

function heal({ fight, events }: Turn, side: Side, hp: number): void {
  const fighter = fight[side];
  if (hp === 0 || fighter.hp >= fighter.stats.hp) return;
  fighter.hp = Math.min(fighter.stats.hp, fighter.hp + hp);
  events?.push({ type: 'healed', side, fighter: { ...fighter } });
}

/** A blow of one of the player's moves. */
function strike(turn: Turn, move: MoveName, power: number, through: number): void {
  const { rules, intent } = turn.fight;
  const bonus = (MOVES[move].role ? rules.signature : 100) * (intent === 'wind-up' ? rules.onWindUp : 100);
  const lost = hit(turn, 'enemy', move, (power * bonus) / 100 ** 2, through);
  heal(turn, 'player', Math.floor((lost * rules.drain) / 100));
}

/** Returns whether the enemy is now off balance. */
function enemyStrikes(turn: Turn, move: TurnMove, { guards, returns, unbalances }: MoveRules): boolean {
  const { fight, events } = turn;
  const { rules, intent } = fight;
  const power = INTENT_POWER[intent];
  const through = guards ? rules.guarded : move.type === 'switch' ? rules.onSwitch : 100;
  hit(turn, 'player', intent, intent === 'heavy' ? (power * rules.heavy) / 100 : power, through);
  if (fight.player.hp === 0) return false;
  if (returns && isMoveName(move.type)) strike(turn, move.type, (power * returns) / 100, 100);
  if (rules.thorns > 0 && fight.enemy.hp > 0) hit(turn, 'enemy', 'thorns', (power * rules.thorns) / 100, 100);
  const losesBalance = unbalances === true && intent === 'heavy' && fight.enemy.hp > 0;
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
    enemy.timesHealed++;
    heal(turn, 'enemy', Math.floor((enemy.stats.hp * ENEMY_HEAL_PERCENT) / 100));
  }
  return false;
}

function playerMoves(turn: Turn, move: MoveName): void {
  const { fight, events } = turn;
  const { power, guards, ignoresGuard, recharge } = MOVES[move];
  const { player, rules, intent } = fight;
  if (recharge) player.readyOn = { ...player.readyOn, [move]: fight.turn + 1 + recharge - rules.turnsSaved };
  if (guards) events?.push({ type: 'guarded', side: 'player', fighter: { ...fight.player } });
  if (fight.intent === 'guard') events?.push({ type: 'guarded', side: 'enemy', fighter: { ...fight.enemy } });
  if (power > 0) strike(turn, move, power, intent === 'guard' && !ignoresGuard ? USUAL_RULES.guarded : 100);
}

/** The rest of a turn, after the player's move. An enemy that enters never acts before its intent is shown. */
function finishTurn(turn: Turn, move: TurnMove): FightEnding | undefined {
  const { fight } = turn;
  fight.isEnemyOffBalance =
    fight.enemy.hp > 0 && enemyActs(turn, move, isMoveName(move.type) ? MOVES[move.type] : NO_MOVE);
  fight.turn++;
  const next = nextStanding(fight, 'enemy');
  if (!next) return 'won';
  if (!nextStanding(fight, 'player')) return 'lost';
  if (next !== fight.enemy) sendIn(turn, 'enemy', next);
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
