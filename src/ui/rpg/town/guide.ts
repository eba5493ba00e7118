import { missionStatsOf, roleOf, speciesByStrength } from '../../../engine/rpg/mission/census.js';
import { MAX_LEVEL } from '../../../engine/rpg/stats.js';
import type { Species } from '../../../engine/rpg/world.js';
import type { Text } from '../../terminal/style.js';
import { styled, Theme } from '../../terminal/style.js';
import type { Card } from '../display/cards.js';
import { fact, goodsCard, goodsColumns, missionStatsIn, ownStatsNote, STAT_NAMES } from '../display/cards.js';
import { roleName } from '../display/tactics.js';
import { coins, shortened } from '../display/wording.js';
import { openBrowser } from '../shell/browser.js';
import type { Session } from '../shell/session.js';

export function openGuide(session: Session): void {
  const { world } = session.game;
  const levels = new Map(session.user.monsters.map(({ species, level }) => [species, level]));
  const ownership = (species: Species): Text =>
    levels.has(species) ? styled(`✓ Lv ${levels.get(species)}`, Theme.good) : '';
  const ranking = speciesByStrength(world);
  const card = (species: Species): Card => {
    const [least, most] = [1, MAX_LEVEL].map((level) => missionStatsOf(world, { species, level }));
    const listing = world.monsterShop.find(({ goods, stock }) => goods === species && stock > 0);
    const lines = [
      styled(`Levels 1 to ${MAX_LEVEL}`, Theme.muted),
      ...STAT_NAMES.map((stat) => fact(stat.toUpperCase(), `${least[stat]} to ${most[stat]}`)),
      fact('Rank', `${ranking.indexOf(species) + 1} of ${ranking.length} in strength`),
      fact('Role', roleName(roleOf(world, species))),
      ...ownStatsNote(world, { species, level: 1 }),
      '',
      levels.has(species) ? `Yours, at level ${levels.get(species)}.` : 'Not yours yet.',
      listing ? ['Found in the forest, and sold for ', coins(listing.price), '.'] : 'Found only in the forest.',
    ];
    return { ...goodsCard(world, species), title: shortened(species.name), lines };
  };
  openBrowser<Species>(session, {
    title: 'Field guide',
    heading: `You own ${levels.size} of ${world.species.length} species`,
    rows: () => world.species,
    columns: [
      ...goodsColumns(missionStatsIn(world), (species: Species) => species),
      { title: 'Owned', width: 7, align: 'right', cell: ownership },
    ],
    card,
  });
}
