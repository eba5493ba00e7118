import { nextStage, STAGE_REWARDS, TURNS_BEFORE_PLAY_OUT } from './arena.js';
import { BATTLE_REWARD } from './battle.js';
import { settleExpedition } from './expedition/choices.js';
import { copyOf, enter, isWild } from './fight/fight.js';
import { DECIDED_PERCENT, oddsFromHere } from './fight/odds.js';
import { AutoPlayer, moveRefusal, NONE_LEFT, onlyAttack } from './fight/play.js';
import { playTurn } from './fight/turn.js';
import { settleMission } from './mission/campaign.js';
import { pay } from './purse.js';
import type { ActionPlan, Fight, FightEnding, Game, Joined, Refusal, RpgEvent, TurnMove } from './state.js';
import { refuse } from './state.js';
import type { User } from './world.js';
import { owns } from './world.js';

function end(game: Game, user: User, fight: Fight, ending: FightEnding): RpgEvent[] {
  game.fight = undefined;
  const settle = fight.mission?.target.kind === 'expedition' ? settleExpedition : settleMission;
  return [...settle(game.world, user, fight, ending), { type: 'ended', ending, tally: fight.tally }];
}

function reward(user: User, fight: Fight, oc: number): RpgEvent {
  fight.tally.reward += oc;
  return pay(user, oc);
}

/** What follows the turn that ended a fight or an arena stage. */
function conclude(game: Game, user: User, fight: Joined, ending: FightEnding): RpgEvent[] {
  if (ending === 'caught') user.monsters.push({ species: fight.enemy.species, level: fight.enemy.level });
  if (ending !== 'won' || fight.mission) return end(game, user, fight, ending);
  if (fight.kind === 'battle') {
    const oc = game.random.between(BATTLE_REWARD.least, BATTLE_REWARD.most);
    return [reward(user, fight, oc), ...end(game, user, fight, 'won')];
  }
  const stage = ++fight.tally.stagesWon;
  const events: RpgEvent[] = [reward(user, fight, STAGE_REWARDS[stage - 1]), { type: 'stage-won', stage }];
  return [...events, ...(stage === STAGE_REWARDS.length ? end(game, user, fight, 'won') : nextStage(game, fight))];
}

function throwRefusal(user: User, fight: Fight): Refusal | undefined {
  if (!isWild(fight)) return refuse('invalid', 'Only wild monsters can be caught.');
  if (owns(user, fight.enemy.species)) return refuse('owned', 'You own one already.');
  return user.items.monster_ball === 0 ? NONE_LEFT : undefined;
}

export function planTurn(game: Game, user: User, fight: Joined, move: TurnMove): ActionPlan {
  return (
    moveRefusal(fight, move) ??
    (move.type === 'throw' ? throwRefusal(user, fight) : undefined) ??
    (() => {
      const events: RpgEvent[] = [];
      if (move.type === 'throw') user.items.monster_ball--;
      if (fight.mission) fight.decisions = [...(fight.decisions ?? []), { before: copyOf(fight), move }];
      const ending = playTurn(fight, move, fight.dice ?? game.random, events);
      return ending ? [...events, ...conclude(game, user, fight, ending)] : events;
    })
  );
}

/** Attacks to the end of the fight or arena stage. In the mission, where moves matter, only once that is sure to win. */
export function planPlayOut(game: Game, user: User, fight: Joined): ActionPlan {
  if (fight.mission && oddsFromHere(fight) < DECIDED_PERCENT) return refuse('invalid', 'It is not decided yet.');
  if (fight.kind === 'arena' && fight.turn < TURNS_BEFORE_PLAY_OUT) {
    return refuse('locked', `Play ${TURNS_BEFORE_PLAY_OUT} turns of the stage first.`);
  }
  return () => {
    const events: RpgEvent[] = [];
    const ending = new AutoPlayer(fight.dice ?? game.random).finish(fight, onlyAttack, events);
    return [...events, ...conclude(game, user, fight, ending)];
  };
}

/** Takes up a fight again as it stood before a move. Nothing that happens in it reaches the agent. */
export function planPractice(game: Game, before: Joined): ActionPlan {
  return () => {
    const copy = copyOf(before);
    const fight: Joined = { ...copy, mission: copy.mission && { ...copy.mission, target: { kind: 'practice' } } };
    game.fight = fight;
    return [enter(fight, 'enemy', fight.enemy), enter(fight, 'player', fight.player)];
  };
}

export function planFlight(game: Game, user: User, fight: Fight): ActionPlan {
  return () => end(game, user, fight, 'fled');
}
