import type { Fighter } from '../../../engine/rpg/fight/fighter.js';
import { isMoveName } from '../../../engine/rpg/fight/moves.js';
import type { BlowDetails, RpgEvent, Side } from '../../../engine/rpg/state.js';
import { nameOf } from '../../../engine/rpg/world.js';
import type { Text } from '../../terminal/style.js';
import { styled, Theme } from '../../terminal/style.js';
import { INTENT_NAMES, MOVE_TEXTS } from '../display/tactics.js';
import { coins, itemCount, shortened } from '../display/wording.js';

/** The fighters on the screen, which trail the engine's while events play. */
export type Cast = Record<Side, Fighter>;

function opponentOf(side: Side): Side {
  return side === 'player' ? 'enemy' : 'player';
}

function verbOf({ move }: BlowDetails): string {
  if (move === 'thorns') return ' pricks for ';
  if (move === 'attack') return ' hits for ';
  return isMoveName(move) ? ` uses ${MOVE_TEXTS[move].name} for ` : ' slams for ';
}

/** The lines of the log for an event, given the fighters as they stood before it. */
export function narrate(event: RpgEvent, cast: Cast, isWild: boolean): Text[] {
  const called = (side: Side, fighter: Fighter = cast[side]): string =>
    `${side === 'player' ? '' : isWild ? 'Wild ' : 'Enemy '}${shortened(fighter.species.name)}`;
  switch (event.type) {
    case 'entered': {
      const name = called(event.side, event.fighter);
      return [
        event.side === 'player'
          ? `Go, ${name}!`
          : event.fighter.role && !isWild
            ? `${name} steps up.`
            : `${name} appears, at level ${event.fighter.level}.`,
      ];
    }
    case 'hit': {
      const damage = styled(String(event.damage), { ...(event.side === 'enemy' ? Theme.good : Theme.bad), bold: true });
      const fall = event.fighter.hp === 0 ? [`${called(event.side)} faints.`] : [];
      return [
        [
          `${called(opponentOf(event.side))}${verbOf(event.blow)}`,
          damage,
          event.blow.isOffBalance || event.blow.edge === 'strong' ? '!' : '.',
        ],
        ...fall,
      ];
    }
    case 'drank': {
      const healed = event.potion === 'healing' ? `: +${event.fighter.hp - cast[event.side].hp} HP` : '';
      return [`${called(event.side)} drinks a ${nameOf(event.potion).toLowerCase()}${healed}.`];
    }
    case 'thrown':
      return [
        event.caught ? styled('Click! The ball holds.', Theme.good) : `${called('enemy')} breaks out of the ball.`,
      ];
    case 'guarded':
      return [`${called(event.side)} guards.`];
    case 'wound-up':
      return [styled(`${called('enemy')} winds up.`, Theme.warning)];
    case 'lost-balance':
      return [styled('It is thrown off balance!', Theme.good)];
    case 'healed':
      return [`${called(event.side)} heals ${event.fighter.hp - cast[event.side].hp} HP.`];
    case 'interrupted':
      return [styled(`It fails to ${INTENT_NAMES[event.intent]}!`, Theme.good)];
    case 'given':
      return [`Agent P hands you ${itemCount(event.item, event.quantity)}.`];
    case 'paid':
      return [['You earn ', coins(event.oc), '.']];
    default:
      return [];
  }
}
