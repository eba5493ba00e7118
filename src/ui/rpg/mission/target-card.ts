import type { Fighter } from '../../../engine/rpg/fight/fighter.js';
import type { FightRole } from '../../../engine/rpg/fight/roles.js';
import { missionStatsOf } from '../../../engine/rpg/mission/census.js';
import { enemiesOf, rewardOf, teamSizeOf } from '../../../engine/rpg/mission/encounters.js';
import { paidKnockoutsLeft } from '../../../engine/rpg/mission/forest.js';
import type { Target } from '../../../engine/rpg/mission/target.js';
import { TEAM_SIZE } from '../../../engine/rpg/mission/team.js';
import type { World } from '../../../engine/rpg/world.js';
import { ITEMS } from '../../../engine/rpg/world.js';
import { plural } from '../../../engine/text.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import { separated } from '../../widgets/text.js';
import { pictureOf } from '../art/pictures.js';
import { type Card, monsterName } from '../display/cards.js';
import { roleMark, roleName } from '../display/tactics.js';
import { coins, itemCount, shortened, unpaidText } from '../display/wording.js';
import type { Session } from '../shell/session.js';

function opponentLines(world: World, fighter: Fighter): Text[] {
  const { stats, hp, role, habit } = fighter;
  const boost = (stats.atk / missionStatsOf(world, fighter).atk).toFixed(1);
  const figures = `  ATK ${stats.atk} ×${boost}  HP ${hp}`;
  return [
    monsterName(fighter),
    ['  ', roleName(role as FightRole), `, ${habit}`, hp < stats.hp ? ', hurt' : ''],
    styled(figures, Theme.muted),
  ];
}

export function opponentsCard(world: World, enemies: readonly Fighter[]): Card {
  const note = styled("×: the doctor's boost to a wild one's ATK.", Theme.muted);
  const lines = [...enemies.flatMap((enemy) => opponentLines(world, enemy)), note];
  return { title: 'Against you', picture: pictureOf(enemies[enemies.length - 1].species), lines };
}

export function roleMarks(fighters: readonly Fighter[]): Text {
  return separated(
    fighters.map(({ role }) => roleMark(role as FightRole)),
    ' ',
  );
}

/** The opponents' roles, in order of entry. */
export function roleMarksOf({ game, user }: Session, target: Target): Text {
  return roleMarks(enemiesOf(game.world, user, target));
}

export function rewardText({ game, user }: Session, target: Target): Text {
  const { pays, gives } = rewardOf(game.world, user, target);
  const items = ITEMS.flatMap((item) => (gives[item] ? [itemCount(item, gives[item])] : []));
  if (pays === 0) return unpaidText(target.kind === 'trail');
  if (target.kind === 'trail')
    return ['A knockout pays ', coins(pays), `, ${plural(paidKnockoutsLeft(user), 'more time')}.`];
  return ['Pays ', ...separated([coins(pays), ...items], ', '), '.'];
}

export function limitText({ user }: Session, target: Target): Text[] {
  const size = teamSizeOf(user, target);
  return size < TEAM_SIZE
    ? [styled(size === 1 ? 'For one monster alone.' : `For ${size} monsters at most.`, Theme.warning)]
    : [];
}

export function targetCard(session: Session, target: Target): Card {
  const enemies = enemiesOf(session.game.world, session.user, target);
  const picture = pictureOf(enemies[enemies.length - 1].species);
  if (target.kind !== 'trail') return opponentsCard(session.game.world, enemies);
  const tracks = enemies.map(({ species, role }): Text => [roleMark(role as FightRole), ` ${shortened(species.name)}`]);
  const lines = [
    `One of these, at level ${enemies[0].level}:`,
    ...tracks,
    '',
    styled('A catch keeps its level, and pays no OC.', Theme.muted),
  ];
  return { title: 'Fresh tracks', picture, pose: { tint: 240 }, lines };
}
