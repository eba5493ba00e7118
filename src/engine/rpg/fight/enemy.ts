import type { Fight } from '../state.js';
import type { Fighter } from './fighter.js';
import type { Intent } from './habits.js';
import { HABITS } from './habits.js';
import { advantageOf } from './roles.js';

/** So that every fight ends. */
const MAX_ENEMY_HEALS = 2;

/** Whom the enemy would switch to: the one whose role does best against the player's monster. */
export function substituteOf({ mission, enemy, player }: Fight): Fighter | undefined {
  let best: Fighter | undefined;
  for (const other of mission?.teams.enemy ?? []) {
    if (other === enemy || other.hp === 0) continue;
    if (!best || advantageOf(other.role, player?.role) > advantageOf(best.role, player?.role)) best = other;
  }
  return best;
}

function stepOf({ habit, habitStep }: Fighter): Intent {
  return HABITS[habit][habitStep % HABITS[habit].length];
}

/** The next step of the enemy's pattern, or an attack in place of one that it cannot take. */
export function intentOf(fight: Fight): Intent {
  const { enemy } = fight;
  const step = stepOf(enemy);
  if (step === 'heal' && (enemy.hp === enemy.stats.hp || enemy.timesHealed === MAX_ENEMY_HEALS)) return 'attack';
  return step === 'switch' && !substituteOf(fight) ? 'attack' : step;
}

/** An interrupted wind-up takes its heavy blows with it. */
export function advanceHabit(enemy: Fighter, wasInterrupted: boolean): void {
  do enemy.habitStep++;
  while (wasInterrupted && stepOf(enemy) === 'heavy');
}
