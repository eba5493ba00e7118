import { STAGE_REWARDS } from '../../../engine/rpg/arena.js';
import { catchPercentAt } from '../../../engine/rpg/fight/fight.js';
import { damageRange, newFighter } from '../../../engine/rpg/fight/fighter.js';
import { statsOf } from '../../../engine/rpg/stats.js';
import type { Monster } from '../../../engine/rpg/world.js';
import { owns } from '../../../engine/rpg/world.js';
import type { Text } from '../../terminal/style.js';
import { styled, Theme } from '../../terminal/style.js';
import { fit } from '../../widgets/text.js';
import type { Card } from '../display/cards.js';
import { fact, monsterCard, monsterColumns, monsterName } from '../display/cards.js';
import { Odds, oddsColumn, oddsSentence } from '../display/odds.js';
import { coins, shortened } from '../display/wording.js';
import { openBrowser } from '../shell/browser.js';
import type { Session } from '../shell/session.js';
import type { FightSetup } from './screen.js';
import { showFight } from './screen.js';

export function openBattle(session: Session): void {
  const appearance = session.perform({ type: 'battle' });
  const enemy = session.game.fight?.enemy;
  if (!appearance || !enemy) return;
  const odds = new Odds(session);
  const card = (monster: Monster): Card => {
    const fighter = newFighter(monster);
    const lines = [
      fact('Catch', owns(session.user, enemy.species) ? 'owned already' : `${catchPercentAt(enemy.level)}% a ball`),
      '',
      `You hit for ${damageRange(fighter, enemy).join('-')}`,
      `It hits for ${damageRange(enemy, fighter).join('-')}`,
    ];
    return { ...monsterCard(enemy, ...lines), title: `Wild ${monsterName(enemy)}` };
  };
  const send = (monster: Monster): void => {
    const events = session.perform({ type: 'send', monster });
    if (events)
      showFight(session, [...appearance, ...events], {
        title: 'Battle',
        again: { hint: 'next battle', run: () => session.navigation.run('battle') },
      });
  };
  const flee = (): void => {
    session.perform({ type: 'flee' });
    session.navigation.toMenu();
    session.say('You got away.');
  };
  openBrowser(session, {
    title: 'Battle',
    heading: 'Choose your monster',
    rows: () => session.user.monsters,
    columns: [...monsterColumns(statsOf), oddsColumn('Win', (monster) => odds.battle(monster, enemy))],
    card,
    briefing: (monster) => [
      oddsSentence(shortened(monster.species.name), 'wins', odds.battle(monster, enemy)),
      'Losing or fleeing costs no OC, only the items that you use.',
    ],
    choose: { hint: 'fight', run: send },
    back: { hint: 'flee', run: flee },
  });
}

export function enterArena(session: Session, monster: Monster, setup: Partial<FightSetup> = {}): void {
  const events = session.perform({ type: 'arena', monster });
  const again = { hint: 'again', run: () => enterArena(session, monster, setup) };
  if (events) showFight(session, events, { title: 'Arena', again, ...setup });
}

export function openArena(session: Session): void {
  const odds = new Odds(session);
  const stagesOf = (monster: Monster): Text[] =>
    STAGE_REWARDS.map((oc, won) => [
      `${won + 1}`,
      ...fit(coins(oc), 12, 'right'),
      ...fit(odds.arena(monster, won + 1), 13, 'right'),
    ]);
  openBrowser(session, {
    title: 'Arena',
    heading: 'Choose your monster',
    rows: () => session.user.monsters,
    columns: [...monsterColumns(statsOf), oddsColumn('Win', (monster) => odds.arena(monster))],
    card: (monster) =>
      monsterCard(monster, '', styled('Stage    Pays    Clears it', Theme.muted), ...stagesOf(monster)),
    briefing: (monster) => [
      oddsSentence(shortened(monster.species.name), 'clears all five stages', odds.arena(monster)),
      'Every stage won pays, even if you lose the next.',
    ],
    choose: { hint: 'fight', run: (monster) => enterArena(session, monster) },
  });
}
