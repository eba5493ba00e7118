import type { FightAction } from '../../../engine/rpg/actions.js';
import { catchPercent, isWild, turnsToWait } from '../../../engine/rpg/fight/fight.js';
import { BOOST_PERCENT, damageRange, healingOf } from '../../../engine/rpg/fight/fighter.js';
import { forecastOf } from '../../../engine/rpg/fight/look-ahead.js';
import type { MoveName } from '../../../engine/rpg/fight/moves.js';
import { movesOf } from '../../../engine/rpg/fight/moves.js';
import { oddsFromHere } from '../../../engine/rpg/fight/odds.js';
import { edgeOf } from '../../../engine/rpg/fight/roles.js';
import type { Joined, TurnMove } from '../../../engine/rpg/state.js';
import type { Potion, User } from '../../../engine/rpg/world.js';
import { nameOf, POTIONS } from '../../../engine/rpg/world.js';
import { plural } from '../../../engine/text.js';
import type { Text } from '../../terminal/style.js';
import { styled, Theme } from '../../terminal/style.js';
import { separated } from '../../widgets/text.js';
import { MOVE_TEXTS, roleMark } from '../display/tactics.js';
import { compact, shortened } from '../display/wording.js';

export interface MoveChoice {
  readonly label: Text;
  readonly detail: Text;
  readonly key: string;
  /** For the few keys that the footer has room for. */
  readonly hint?: string;
  readonly help: string;
  readonly action: FightAction;
}

const EDGE_NOTES = { strong: styled('edge', Theme.good), even: '', weak: styled('weak', Theme.bad) };

function muted(text: string): Text {
  return styled(text, Theme.muted);
}

function rangeText([least, most]: readonly [number, number]): string {
  return `${compact(least, 5)}-${compact(most, 5)}`;
}

/** The damage of this turn. A `!` marks a blow that can knock out, and so does its colour. */
function forecastText(fight: Joined, move: TurnMove, hp: number = fight.player.hp): Text {
  const { dealt, taken } = forecastOf(fight, move);
  const isSure = dealt[0] >= fight.enemy.hp;
  const hits =
    dealt[1] >= fight.enemy.hp
      ? styled(isSure ? 'knocks out' : `hit ${rangeText(dealt)}!`, Theme.good)
      : muted(`hit ${rangeText(dealt)}`);
  const takes = taken[1] >= hp ? styled(`take ${rangeText(taken)}!`, Theme.bad) : muted(`take ${rangeText(taken)}`);
  return separated([dealt[1] > 0 ? hits : '', taken[1] > 0 ? takes : ''], ' ');
}

function switchesOf(fight: Joined): MoveChoice[] {
  return (fight.mission?.teams.player ?? []).flatMap((member, slot): MoveChoice[] => {
    const { species, hp, stats, role } = member;
    if (member === fight.player || hp === 0 || !role) return [];
    const action = { type: 'switch', slot } as const;
    const health = muted(`${Math.ceil((100 * hp) / stats.hp)}%`);
    const detail = separated(
      [health, EDGE_NOTES[edgeOf(role, fight.enemy.role)], forecastText(fight, action, hp)],
      ' ',
    );
    const name = shortened(species.name);
    const help = `${fight.player.hp > 0 ? 'switch to' : 'send in'} ${name}, with ${hp} HP`;
    return [{ label: [roleMark(role), ' ', name], detail, key: String(slot + 1), help, action }];
  });
}

function blowsOf(fight: Joined): MoveChoice[] {
  const { player, enemy } = fight;
  const choice = (move: MoveName, detail: Text): MoveChoice => {
    const { name, key, effect } = MOVE_TEXTS[move];
    return { label: name, detail, key, hint: name.toLowerCase(), help: effect, action: { type: move } };
  };
  if (!player.role) return [choice('attack', muted(`${rangeText(damageRange(player, enemy))} damage`))];
  return movesOf(player.role).map((move) => {
    const turns = turnsToWait(fight, player, move);
    return choice(move, turns > 0 ? `ready in ${plural(turns, 'turn')}` : forecastText(fight, { type: move }));
  });
}

/** The mission's list is long, so it leaves out what the bag lacks. */
function potionsOf({ player, potions, mission }: Joined): MoveChoice[] {
  const effects: Record<Potion, string> = {
    strength: `ATK +${BOOST_PERCENT}%`,
    resilience: `DEF +${BOOST_PERCENT}%`,
    healing: `HP +${compact(healingOf(player), 6)}`,
  };
  const listed = mission ? POTIONS.filter((potion) => potions[potion] > 0).reverse() : POTIONS;
  return listed.map((potion) => ({
    label: mission ? nameOf(potion).split(' ')[0] : nameOf(potion),
    detail: muted(`${effects[potion]}, ${compact(potions[potion], 4)} left`),
    key: potion[0],
    help: `${nameOf(potion).toLowerCase()}: takes ${potion === 'healing' ? 'the' : 'no'} turn`,
    action: { type: 'potion', potion },
  }));
}

function exitsOf(fight: Joined): MoveChoice[] {
  const isArena = fight.kind === 'arena';
  const stake =
    fight.mission?.target.kind === 'expedition' ? 'loses the run' : isArena ? `keep ${fight.tally.reward} OC` : '';
  const help = `attack to the end of the ${isArena ? 'stage' : 'fight'}`;
  const detail = muted(`${fight.mission ? 'attacking ' : ''}wins ${oddsFromHere(fight)}%${isArena ? ' here' : ''}`);
  return [
    {
      label: 'Play out',
      detail,
      key: 'p',
      hint: fight.mission ? undefined : 'play out',
      help,
      action: { type: 'play-out' },
    },
    {
      label: 'Flee',
      detail: muted(stake),
      key: 'f',
      hint: fight.mission ? undefined : 'flee',
      help: 'flee: always works',
      action: { type: 'flee' },
    },
  ];
}

export function choicesOf(fight: Joined, { items }: User): MoveChoice[] {
  if (fight.player.hp === 0) return [...switchesOf(fight), ...exitsOf(fight)];
  const ball: MoveChoice = {
    label: 'Monster ball',
    detail: muted(`${catchPercent(fight)}%, ${compact(items.monster_ball, 4)} left`),
    key: 'b',
    help: 'throw a ball: takes the turn',
    action: { type: 'throw' },
  };
  const balls = isWild(fight) ? [ball] : [];
  const rest = fight.mission ? [...balls, ...switchesOf(fight), ...potionsOf(fight)] : [...potionsOf(fight), ...balls];
  return [...blowsOf(fight), ...rest, ...exitsOf(fight)];
}
