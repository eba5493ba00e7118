import { rewardOf, targetRefusal } from '../../../engine/rpg/mission/encounters.js';
import { BOUNTIES_A_TRAIL } from '../../../engine/rpg/mission/forest.js';
import type { ForestTarget } from '../../../engine/rpg/mission/target.js';
import { TRAILS, type Trail } from '../../../engine/rpg/world.js';
import type { Text } from '../../terminal/style.js';
import { numberColumn } from '../display/cards.js';
import { Odds, oddsColumn, percentText } from '../display/odds.js';
import { itemCount } from '../display/wording.js';
import { openBrowser } from '../shell/browser.js';
import type { Session } from '../shell/session.js';
import { openBriefing } from './briefing.js';
import { limitText, roleMarksOf, targetCard } from './target-card.js';

/** A trail's hint, and what each of its bounties is wanted for. */
// biome-ignore format: a table
const TRAIL_TEXTS: Record<Trail, { name: string; hint: string; crimes: readonly string[] }> = {
  ridge: {
    name: 'Ridge',
    hint: 'Scorch marks and split trees. Strikers hunt up here, and they beat Giants.',
    crimes: ['setting fire to the fire tower', 'challenging every hiker to a duel', 'racing through picnics, as a gang', 'shouting at the sunrise', 'stealing the view, and the bench'],
  },
  quarry: {
    name: 'Quarry',
    hint: 'Some of the boulders are breathing. Walls sleep here, and they beat Strikers.',
    crimes: ['lying across the only road', 'charging a toll in sandwiches', 'posing as a statue, and taking tips', 'walling up the other Walls', 'declaring itself a castle'],
  },
  marsh: {
    name: 'Marsh',
    hint: 'Footprints with frogs living in them. Giants wade here, and they beat Walls.',
    crimes: ['sitting on the footbridge', 'drinking the duck pond', 'swapping all the signposts', 'wearing the boathouse as a hat', 'running an unlicensed choir'],
  },
};

export function openForest(session: Session, first?: ForestTarget): void {
  const { game, user } = session;
  const odds = new Odds(session);
  const rows = (['trail', 'bounty'] as const).flatMap((kind) => TRAILS.map((trail): ForestTarget => ({ kind, trail })));
  const whyNot = (target: ForestTarget): string | undefined => targetRefusal(user, target)?.reason;
  const ifOpen = <T>(target: ForestTarget, make: () => T): T | undefined => (whyNot(target) ? undefined : make());
  const nameOf = ({ kind, trail }: ForestTarget): string => {
    const number = Math.min(user.progress.bounties[trail] + 1, BOUNTIES_A_TRAIL);
    return `${TRAIL_TEXTS[trail].name} ${kind}${kind === 'bounty' ? ` ${number} of ${BOUNTIES_A_TRAIL}` : ''}`;
  };
  const briefing = (target: ForestTarget): Text[] => {
    const { hint, crimes } = TRAIL_TEXTS[target.trail];
    const balls = user.items.monster_ball;
    if (target.kind === 'trail')
      return [
        hint,
        '',
        balls > 0 ? `You have ${itemCount('monster_ball', balls)}.` : 'You have no ball, so I will bring one.',
      ];
    return (
      ifOpen(target, () => [
        `Wanted for ${crimes[user.progress.bounties[target.trail]]}. It is the doctor's, so no ball will hold it.`,
        ...limitText(session, target),
      ]) ?? []
    );
  };
  openBrowser<ForestTarget>(session, {
    title: 'Danville forest',
    heading: 'Trails and bounties',
    rows: () => rows,
    first: rows.find(({ kind, trail }) => kind === first?.kind && trail === first.trail),
    columns: [
      { title: 'Where', cell: nameOf },
      { title: 'Foes', width: 5, cell: (target) => ifOpen(target, () => roleMarksOf(session, target)) ?? '' },
      numberColumn('OC', 4, (target) => ifOpen(target, () => rewardOf(game.world, user, target).pays)),
      oddsColumn('Win', (target) => ifOpen(target, () => percentText(odds.goodPlay(target))) ?? ''),
    ],
    card: (target) => ifOpen(target, () => targetCard(session, target)) ?? { title: 'No bounty', lines: [] },
    briefing,
    whyNot,
    choose: { hint: 'set out', run: (target) => openBriefing(session, target, () => openForest(session, target)) },
  });
}
