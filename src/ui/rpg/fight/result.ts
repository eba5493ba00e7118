import { STAGE_REWARDS } from '../../../engine/rpg/arena.js';
import { runUnderWay } from '../../../engine/rpg/expedition/run.js';
import { isWild } from '../../../engine/rpg/fight/fight.js';
import type { Fight, FightEnding } from '../../../engine/rpg/state.js';
import type { User } from '../../../engine/rpg/world.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import { coins, shortened, unpaidText } from '../display/wording.js';
import type { Pause } from './playback.js';

const HEADLINES: Record<FightEnding, Text> = {
  won: styled('You won!', { ...Theme.good, bold: true }),
  caught: styled('Caught!', { ...Theme.good, bold: true }),
  lost: styled('You lost.', { ...Theme.bad, bold: true }),
  fled: styled('You got away.', Theme.strong),
};

function costOfLosing(fight: Fight): string {
  const balls = isWild(fight) ? ' Only thrown balls are gone.' : '';
  if (fight.mission) return `It cost you no OC, and your potions are back in the bag.${balls}`;
  return 'It cost you no OC. Potions and balls that you used are gone.';
}

/** What stands in place of the moves at the end of a stage or a fight. */
export function resultOf(pause: Pause, fight: Fight, user: User): Text[] {
  const { kind, enemy, tally, mission } = fight;
  if (pause.type === 'stage-won') {
    return [
      styled(`Stage ${pause.stage} won!`, { ...Theme.good, bold: true }),
      ['So far: ', coins(tally.reward)],
      ['The next stage pays ', coins(STAGE_REWARDS[pause.stage]), '.'],
      'HP and potions are reset.',
    ];
  }
  const headline = HEADLINES[pause.ending];
  if (kind === 'arena') {
    return [
      headline,
      ['Total reward  ', coins(tally.reward)],
      `Stages won    ${tally.stagesWon} of ${STAGE_REWARDS.length}`,
      `Damage dealt  ${tally.dealt}`,
      `Damage taken  ${tally.taken}`,
    ];
  }
  if (pause.ending === 'caught')
    return [headline, `${shortened(enemy.species.name)} joins you, at level ${enemy.level}.`];
  const target = mission?.target.kind;
  const lesson = mission && pause.ending === 'lost' ? [styled('Agent P has a card for you: Enter.', Theme.title)] : [];
  if (target === 'practice') return [headline, 'That was practice: it pays and costs nothing.', ...lesson];
  const reward: Text = ['Reward: ', coins(tally.reward)];
  if (target === 'expedition') {
    const note = runUnderWay(user) ? 'The damage stays. Next, take a reward.' : 'The run is over.';
    return [headline, note, ...(tally.reward > 0 ? [reward] : []), ...lesson];
  }
  if (pause.ending !== 'won') return [headline, costOfLosing(fight), ...lesson];
  return [headline, tally.reward > 0 ? reward : unpaidText(target === 'trail')];
}
