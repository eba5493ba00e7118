import { STAGE_REWARDS } from '../../../engine/rpg/arena.js';
import { catchPercent } from '../../../engine/rpg/battle.js';
import { damageRange, newFighter } from '../../../engine/rpg/fighter.js';
import { type Monster, owns } from '../../../engine/rpg/world.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import { fit } from '../../widgets/text.js';
import { openBrowser } from '../browser.js';
import { type Card, fact, MONSTER_COLUMNS, monsterCard, monsterName } from '../cards.js';
import { Odds, oddsColumn, oddsSentence } from '../odds.js';
import type { Session } from '../session.js';
import { coins, shortened } from '../wording.js';
import { showFight } from './screen.js';

export function openBattle(session: Session): void {
  const appearance = session.perform({ type: 'battle' });
  const enemy = session.game.fight?.enemy;
  if (!appearance || !enemy) return;
  const odds = new Odds(session);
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
    if (events) showFight(session, [...appearance, ...events], { again: () => session.navigation.run('battle') });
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
    columns: [...MONSTER_COLUMNS, oddsColumn('Win', (monster) => odds.battle(monster, enemy))],
    card,
    briefing: (monster) => [
      oddsSentence(shortened(monster.species.name), 'wins', odds.battle(monster, enemy)),
      'Losing or fleeing costs nothing.',
    ],
    choose: { hint: 'fight', run: send },
    back: { hint: 'flee', run: flee },
  });
}

export function openArena(session: Session): void {
  const odds = new Odds(session);
  const stagesOf = (monster: Monster): Text[] =>
    STAGE_REWARDS.map((oc, won) => [
      `${won + 1}`,
      ...fit(coins(oc), 12, 'right'),
      ...fit(odds.arena(monster, won + 1), 13, 'right'),
    ]);
  const enter = (monster: Monster): void => {
    const events = session.perform({ type: 'arena', monster });
    if (events) showFight(session, events, { again: () => session.navigation.run('arena') });
  };
  openBrowser(session, {
    title: 'Arena',
    heading: 'Choose your monster',
    rows: () => session.user.monsters,
    columns: [...MONSTER_COLUMNS, oddsColumn('Win', (monster) => odds.arena(monster))],
    card: (monster) =>
      monsterCard(monster, '', styled('Stage    Pays    Clears it', Theme.muted), ...stagesOf(monster)),
    briefing: (monster) => [
      oddsSentence(shortened(monster.species.name), 'clears all five stages', odds.arena(monster)),
      'Every stage won pays, even if you lose the next.',
    ],
    choose: { hint: 'fight', run: enter },
  });
}
