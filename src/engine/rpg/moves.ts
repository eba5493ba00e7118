import { nextStage, STAGE_REWARDS } from './arena.js';
import { BATTLE_REWARD, catchPercent } from './battle.js';
import { CHAPTERS } from './campaign.js';
import { enemyTurn } from './enemy.js';
import { enter, givePotion, hit, type Joined, nextStanding } from './fight.js';
import { whyUseless } from './fighter.js';
import { pay } from './purse.js';
import { type Ending, type Fight, type Game, type GameEvent, type Plan, type Refusal, refuse } from './state.js';
import { type Item, owns, type Potion, type User } from './world.js';

function end(game: Game, fight: Fight, ending: Ending): GameEvent {
  game.fight = undefined;
  return { type: 'ended', ending, tally: fight.tally };
}

function reward(user: User, fight: Fight, oc: number): GameEvent {
  fight.tally.reward += oc;
  return pay(user, oc);
}

function victory(game: Game, user: User, fight: Joined): GameEvent[] {
  if (fight.mission) {
    const { chapter } = fight.mission;
    if (chapter < user.chaptersWon) return [end(game, fight, 'won')];
    user.chaptersWon++;
    return [reward(user, fight, CHAPTERS[chapter].reward), end(game, fight, 'won')];
  }
  if (fight.kind === 'battle') {
    return [reward(user, fight, game.random.between(BATTLE_REWARD.least, BATTLE_REWARD.most)), end(game, fight, 'won')];
  }
  const stage = ++fight.tally.stagesWon;
  const events: GameEvent[] = [reward(user, fight, STAGE_REWARDS[stage - 1]), { type: 'stage-won', stage }];
  return [...events, ...(stage === STAGE_REWARDS.length ? [end(game, fight, 'won')] : nextStage(game, fight))];
}

/** What follows a move that used the player's turn. */
function answer(game: Game, user: User, fight: Joined): GameEvent[] {
  if (!nextStanding(fight, 'enemy')) return victory(game, user, fight);
  const events = enemyTurn(fight, game.random);
  return nextStanding(fight, 'player') ? events : [...events, end(game, fight, 'lost')];
}

function stockRefusal(user: User, item: Item): Refusal | undefined {
  return user.items[item] === 0 ? refuse('stock', 'You have none. The shop may.') : undefined;
}

export function planAttack(game: Game, user: User, fight: Joined): Plan {
  return () => [hit(fight, 'enemy', game.random), ...answer(game, user, fight)];
}

export function planPotion(game: Game, user: User, fight: Joined, potion: Potion): Plan {
  const useless = whyUseless(fight.player, potion);
  if (useless) return refuse('useless', useless);
  return (
    stockRefusal(user, potion) ??
    (() => {
      user.items[potion]--;
      return [givePotion(fight, 'player', potion), ...(potion === 'healing' ? answer(game, user, fight) : [])];
    })
  );
}

export function planThrow(game: Game, user: User, fight: Joined): Plan {
  const { species, level } = fight.enemy;
  if (fight.kind !== 'battle') return refuse('invalid', 'Only wild monsters can be caught.');
  if (owns(user, species)) return refuse('owned', 'You own one already.');
  return (
    stockRefusal(user, 'monster_ball') ??
    (() => {
      user.items.monster_ball--;
      const caught = game.random.between(1, 100) <= catchPercent(level);
      if (caught) user.monsters.push({ species, level });
      return [{ type: 'thrown', caught }, ...(caught ? [end(game, fight, 'caught')] : answer(game, user, fight))];
    })
  );
}

/** Switching uses the turn; replacing a fallen monster does not. */
export function planSwitch(game: Game, user: User, fight: Joined, slot: number): Plan {
  const next = fight.mission?.teams.player[slot];
  if (!next) return refuse('unknown', 'You brought no such monster.');
  if (next.hp === 0) return refuse('useless', 'It has fainted.');
  if (next === fight.player) return refuse('useless', 'It is fighting already.');
  const usesTurn = fight.player.hp > 0;
  return () => [enter(fight, 'player', next), ...(usesTurn ? answer(game, user, fight) : [])];
}

export function planFlight(game: Game, fight: Fight): Plan {
  return () => [end(game, fight, 'fled')];
}
