import type { Random } from '../../random.js';
import type { FightEnding, Joined, Refusal, RpgEvent, TurnMove } from '../state.js';
import { refuse } from '../state.js';
import { FastForward } from './fast-forward.js';
import { turnsToWait } from './fight.js';
import { whyUseless } from './fighter.js';
import { MOVES } from './moves.js';
import { playTurn } from './turn.js';

/** A way of choosing moves. */
export type FightStrategy = (fight: Joined) => TurnMove;

const ATTACK: TurnMove = { type: 'attack' };
export const NONE_LEFT: Refusal = refuse('stock', 'You have none. The shop may.');

export function isSameMove(one: object, other: object): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function switchRefusal({ mission, player }: Joined, slot: number): Refusal | undefined {
  const next = mission?.teams.player[slot];
  if (!next) return refuse('unknown', 'You brought no such monster.');
  if (next.hp === 0) return refuse('useless', 'It has fainted.');
  return next === player ? refuse('useless', 'It is fighting already.') : undefined;
}

/** Why a move cannot be made, as far as the fight alone tells. */
export function moveRefusal(fight: Joined, move: TurnMove): Refusal | undefined {
  const { player } = fight;
  if (move.type === 'switch') return switchRefusal(fight, move.slot);
  if (player.hp === 0) return refuse('invalid', 'Send in another monster first.');
  if (move.type === 'attack' || move.type === 'throw') return undefined;
  if (move.type === 'potion') {
    const useless = whyUseless(player, move.potion);
    if (useless) return refuse('useless', useless);
    return fight.potions[move.potion] === 0 ? NONE_LEFT : undefined;
  }
  if (!player.role) return refuse('invalid', 'That move is for the mission.');
  const { role = player.role } = MOVES[move.type];
  if (role !== player.role) return refuse('invalid', 'That move belongs to another role.');
  return turnsToWait(fight, player, move.type) > 0 ? refuse('busy', 'It is still recharging.') : undefined;
}

/** Attacks every turn, and replaces a fallen monster with the next of the team. */
export function onlyAttack({ player, mission }: Joined): TurnMove {
  return player.hp > 0 || !mission
    ? ATTACK
    : { type: 'switch', slot: mission.teams.player.findIndex(({ hp }) => hp > 0) };
}

/** Plays fights to their end. */
export class AutoPlayer {
  /** How many moves it has made, in all its fights. */
  moves = 0;
  private readonly fastForward: FastForward;

  constructor(readonly random: Random) {
    this.fastForward = new FastForward(random);
  }

  finish(fight: Joined, strategy: FightStrategy = onlyAttack, events?: RpgEvent[]): FightEnding {
    for (;;) {
      this.moves++;
      const ending = playTurn(fight, strategy(fight), this.random, events);
      if (ending) return ending;
      this.fastForward.skipQuietTurns(fight);
    }
  }
}
