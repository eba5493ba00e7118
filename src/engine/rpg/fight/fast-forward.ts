import type { Random } from '../../random.js';
import type { Joined } from '../state.js';
import type { Fighter } from './fighter.js';
import { damageOf } from './fighter.js';
import { HIGHEST_ROLL, LOWEST_ROLL } from './rules.js';

/** Fewer hits than this do not add up to a bell curve. */
const LEAST_TURNS = 8;

interface Blow {
  readonly least: number;
  readonly most: number;
  readonly mean: number;
  readonly deviation: number;
}

function blowOf(attacker: Fighter, defender: Fighter): Blow {
  const damages: number[] = [];
  for (let roll = LOWEST_ROLL; roll <= HIGHEST_ROLL; roll++) damages.push(damageOf(attacker, defender, roll));
  const mean = damages.reduce((sum, damage) => sum + damage) / damages.length;
  const variance = damages.reduce((sum, damage) => sum + (damage - mean) ** 2, 0) / damages.length;
  return { least: damages[0], most: damages[damages.length - 1], mean, deviation: Math.sqrt(variance) };
}

/**
 * Bounds the work of a long fight of plain attacks. Turns in which nobody can fall are taken as one draw of
 * their summed damage, which leaves a fraction of the HP each time: 99,999 HP against ATK 1 takes some thirty steps.
 */
export class FastForward {
  private readonly blows = new Map<string, Blow>();
  private pair: { player: Fighter; enemy: Fighter; dealt: Blow; taken: Blow } | undefined;

  constructor(private readonly random: Random) {}

  skipQuietTurns(fight: Joined): void {
    const { player, enemy, tally } = fight;
    // The mission's enemies do more than attack, and its stats keep every fight short.
    if (fight.mission) return;
    // A fight this short is quicker to play than to measure.
    if (enemy.hp < LEAST_TURNS * player.stats.atk || player.hp < LEAST_TURNS * enemy.stats.atk) return;
    if (this.pair?.player !== player || this.pair.enemy !== enemy) {
      this.pair = { player, enemy, dealt: this.blow(player, enemy), taken: this.blow(enemy, player) };
    }
    const { dealt, taken } = this.pair;
    const turns = Math.floor(Math.min((enemy.hp - 1) / dealt.most, (player.hp - 1) / taken.most));
    if (turns < LEAST_TURNS) return;
    const [given, received] = [this.sum(dealt, turns), this.sum(taken, turns)];
    enemy.hp = Math.max(1, enemy.hp - given);
    player.hp = Math.max(1, player.hp - received);
    tally.dealt += given;
    tally.taken += received;
  }

  private blow(attacker: Fighter, defender: Fighter): Blow {
    const key = `${attacker.stats.atk} ${attacker.drunk} ${defender.stats.def} ${defender.drunk}`;
    const blow = this.blows.get(key) ?? blowOf(attacker, defender);
    this.blows.set(key, blow);
    return blow;
  }

  private sum({ least, most, mean, deviation }: Blow, hits: number): number {
    const { random } = this;
    const bell = Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());
    const sum = Math.round(hits * mean + Math.sqrt(hits) * deviation * bell);
    return Math.min(hits * most, Math.max(hits * least, sum));
  }
}
