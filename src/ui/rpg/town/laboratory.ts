import { upgradePrice } from '../../../engine/rpg/laboratory.js';
import { nextFights } from '../../../engine/rpg/mission/chapters.js';
import type { Monster, User, World } from '../../../engine/rpg/world.js';
import type { Span, Text } from '../../terminal/style.js';
import { styled, Theme } from '../../terminal/style.js';
import type { Card } from '../display/cards.js';
import {
  fact,
  missionCard,
  missionStatsIn,
  monsterCard,
  monsterColumns,
  numberColumn,
  ownStatsNote,
  STAT_NAMES,
} from '../display/cards.js';
import { Odds, percentText } from '../display/odds.js';
import { coins, shortened } from '../display/wording.js';
import { Animation } from '../shell/animation.js';
import { openBrowser } from '../shell/browser.js';
import { confirm } from '../shell/questions.js';
import type { Session } from '../shell/session.js';

const GLOW_MS = 900;
const GLOW_TINTS = [226, 220, 214, 220];

function oneLevelUp(monster: Monster): Monster {
  return { ...monster, level: monster.level + 1 };
}

function gainsOf(world: World, monster: Monster, price: number): Text[] {
  const change = (label: string, before: number, after: number): Text =>
    fact(label, [`${before} → `, styled(String(after), before === after ? Theme.muted : Theme.good)]);
  const [before, after] = [monster, oneLevelUp(monster)].map(missionStatsIn(world));
  return [
    change('Level', monster.level, monster.level + 1),
    ...STAT_NAMES.map((stat) => change(stat.toUpperCase(), before[stat], after[stat])),
    fact('Price', coins(price)),
    ...ownStatsNote(world, oneLevelUp(monster)),
  ];
}

function prospectsOf(odds: Odds, user: User, monster: Monster): Text[] {
  if (upgradePrice(monster) === undefined) return [`${shortened(monster.species.name)} is fully trained.`];
  const change = (label: string, oddsOf: (fighter: Monster) => Span): Text => [
    label.padEnd(32),
    oddsOf(monster),
    ' → ',
    oddsOf(oneLevelUp(monster)),
  ];
  const lines = [
    'What a level does to its chance to win:',
    change('A battle', (fighter) => odds.wild(fighter)),
    change('All five arena stages', (fighter) => odds.arena(fighter)),
  ];
  const [target] = nextFights(user);
  if (!target) return lines;
  const withTrained = (fighter: Monster): User => ({
    ...user,
    monsters: user.monsters.map((one) => (one === monster ? fighter : one)),
  });
  const label = `Next ${target.kind} fight, played well`;
  return [...lines, change(label, (fighter) => percentText(odds.goodPlay(target, undefined, withTrained(fighter))))];
}

export function openLaboratory(session: Session): void {
  const { world } = session.game;
  const odds = new Odds(session);
  let glow: Animation | undefined;
  const card = (monster: Monster): Card => {
    const progress = glow?.progress() ?? 1;
    if (progress < 1) {
      const frame = Math.floor(progress * 12);
      const pose = { tint: frame % 3 === 2 ? undefined : GLOW_TINTS[frame % 4], sunk: 0.3 * (1 - progress) };
      return { ...missionCard(world, monster, '', styled('★ Level up! ★', Theme.warning)), pose };
    }
    const price = upgradePrice(monster);
    return price === undefined
      ? missionCard(world, monster)
      : { ...monsterCard(monster), lines: gainsOf(world, monster, price) };
  };
  const upgrade = (monster: Monster): void => {
    if (!session.perform({ type: 'upgrade', monster })) return;
    session.say(`${shortened(monster.species.name)} is now level ${monster.level}!`);
    glow = new Animation(session.app, GLOW_MS);
  };
  const ask = (monster: Monster): void =>
    confirm(session.app, 'Upgrade', [shortened(monster.species.name), ...card(monster).lines], () => upgrade(monster));
  openBrowser(session, {
    title: 'Laboratory',
    heading: 'Raise a monster by one level',
    rows: () => session.user.monsters,
    columns: [...monsterColumns(missionStatsIn(world)), numberColumn('Price', 5, upgradePrice)],
    card,
    briefing: (monster) => prospectsOf(odds, session.user, monster),
    whyNot: (monster) => session.whyNot({ type: 'upgrade', monster }),
    choose: { hint: 'upgrade', run: ask },
    onAnyKey(): void {
      glow = undefined;
    },
  });
}
