import type { Random } from '../../random.js';
import type { Fight, Joined, Mission, RpgEvent, Side } from '../state.js';
import type { Potion, World } from '../world.js';
import { intentOf } from './enemy.js';
import type { Fighter } from './fighter.js';
import { copyFighter, newFighter } from './fighter.js';
import type { MoveName } from './moves.js';
import type { FightRules } from './rules.js';
import { USUAL_RULES } from './rules.js';

export const NO_POTIONS: Readonly<Record<Potion, number>> = { strength: 0, resilience: 0, healing: 0 };

const CATCH_PERCENTS = [75, 50, 25, 10, 5];

export function isJoined(fight: Fight): fight is Joined {
  return fight.player !== undefined;
}

export function newFight(
  kind: Fight['kind'],
  enemy: Fighter,
  potions: Fight['potions'],
  mission?: Mission,
  rules: FightRules = USUAL_RULES,
): Fight {
  const tally = { reward: 0, stagesWon: 0, dealt: 0, taken: 0 };
  const player = mission?.teams.player[0];
  const fight: Fight = {
    kind,
    mission,
    player,
    enemy,
    intent: 'attack',
    isEnemyOffBalance: false,
    potions,
    tally,
    rules,
    turn: 0,
  };
  fight.intent = intentOf(fight);
  return fight;
}

/** A fight to try moves on, which shares nothing that a turn changes. The look-ahead spends most of its time here. */
export function copyOf(fight: Joined): Joined {
  const { kind, mission, intent, isEnemyOffBalance, rules, turn } = fight;
  const { player: mine, enemy: theirs } = mission?.teams ?? { player: [fight.player], enemy: [fight.enemy] };
  const teams = { player: mine.map(copyFighter), enemy: theirs.map(copyFighter) };
  const { strength, resilience, healing } = fight.potions;
  const { reward, stagesWon, dealt, taken } = fight.tally;
  return {
    kind,
    mission: mission && { target: mission.target, teams },
    player: teams.player[mine.indexOf(fight.player)],
    enemy: teams.enemy[theirs.indexOf(fight.enemy)],
    intent,
    isEnemyOffBalance,
    potions: { strength, resilience, healing },
    tally: { reward, stagesWon, dealt, taken },
    rules,
    turn,
  };
}

/** The turns until a monster can use a move again. */
export function turnsToWait({ turn }: Fight, { readyOn }: Fighter, move: MoveName): number {
  return Math.max(0, (readyOn[move] ?? 0) - turn);
}

export function randomEnemy(world: World, random: Random, level: number): Fighter {
  return newFighter({ species: random.pick(world.species), level });
}

/** The monster in the fight if it stands, or else the first of its team that does. */
export function nextStanding(fight: Joined, side: Side): Fighter | undefined {
  return fight[side].hp > 0 ? fight[side] : fight.mission?.teams[side].find(({ hp }) => hp > 0);
}

export function enter(fight: Fight, side: Side, fighter: Fighter): RpgEvent {
  fight[side] = fighter;
  return { type: 'entered', side, fighter: { ...fighter } };
}

export function isWild({ kind, mission }: Fight): boolean {
  return kind === 'battle' || mission?.target.kind === 'trail';
}

export function catchPercentAt(level: number): number {
  return CATCH_PERCENTS[level - 1];
}

/** On a trail, the chance grows towards 100% as the monster loses HP. */
export function catchPercent({ mission, enemy }: Fight): number {
  const base = catchPercentAt(enemy.level);
  return mission ? base + Math.floor((100 - base) * (1 - enemy.hp / enemy.stats.hp)) : base;
}
