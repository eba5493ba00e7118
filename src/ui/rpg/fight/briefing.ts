import { STAGE_REWARDS } from '../../../engine/rpg/arena.js';
import { catchPercent } from '../../../engine/rpg/battle.js';
import { damageRange, newFighter } from '../../../engine/rpg/fighter.js';
import { type Monster, owns } from '../../../engine/rpg/world.js';
import { openBrowser } from '../browser.js';
import { type Card, fact, MONSTER_COLUMNS, monsterCard, monsterName } from '../cards.js';
import type { Session } from '../session.js';
import { showFight } from './screen.js';

export function openBattle(session: Session): void {
  const appearance = session.perform({ type: 'battle' });
  const enemy = session.game.fight?.enemy;
  if (!appearance || !enemy) return;
  const card = (monster: Monster): Card => {
    const fighter = newFighter(monster);
    const lines = [
      fact('Catch', owns(session.user, enemy.species) ? 'owned already' : `${catchPercent(enemy.level)}% a ball`),
      '',
      `You hit for ${damageRange(fighter, enemy).join('-')}`,
      `It hits for ${damageRange(enemy, fighter).join('-')}`,
    ];
    return { ...monsterCard(enemy, ...lines), title: `Wild ${monsterName(enemy)}` };
  };
  const send = (monster: Monster): void => {
    const events = session.perform({ type: 'send', monster });
    if (events) showFight(session, [...appearance, ...events], () => session.navigation.run('battle'));
  };
  const flee = (): void => {
    session.perform({ type: 'flee' });
    session.navigation.toMenu();
    session.say('You got away.');
  };
  openBrowser(session, {
    title: 'Danville forest',
    heading: 'Choose your monster',
    rows: () => session.user.monsters,
    columns: MONSTER_COLUMNS,
    card,
    briefing: () => ['A wild monster! You move first. Losing or fleeing costs nothing.'],
    choose: { hint: 'fight', run: send },
    back: { hint: 'flee', run: flee },
  });
}

export function openArena(session: Session): void {
  const enter = (monster: Monster): void => {
    const events = session.perform({ type: 'arena', monster });
    if (events) showFight(session, events, () => session.navigation.run('arena'));
  };
  openBrowser(session, {
    title: 'Arena',
    heading: 'Choose your monster',
    rows: () => session.user.monsters,
    columns: MONSTER_COLUMNS,
    card: (monster) => monsterCard(monster),
    briefing: () => [
      `Five stages, each a level tougher. They pay ${STAGE_REWARDS.join(', ')} OC, which you keep even if you lose.`,
    ],
    choose: { hint: 'enter', run: enter },
  });
}
