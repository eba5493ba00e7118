import { expect, it } from 'vitest';
import { act } from '../../../src/engine/rpg/actions.js';
import { newFighter } from '../../../src/engine/rpg/fighter.js';
import { arenaOdds, battleOdds, forestOdds, missionOdds } from '../../../src/engine/rpg/odds.js';
import { gameAs, must } from '../../support/rpg.js';

const FIGHTS = 4000;
const speciesFile = (...stats) => ({
  'monster.csv': `id;type;atk_power;def_power;hp\n${stats.map((row, index) => `${index + 1};S${index};${row}`).join('\n')}`,
});

/** Plays real fights through the engine's actions, attacking every turn, and compares. */
function expectOdds(stated, game, begin) {
  let wins = 0;
  for (let fight = 0; fight < FIGHTS; fight++) {
    let events = begin();
    while (game.fight) {
      if (game.fight.player.hp === 0) [0, 1, 2].some((slot) => act(game, { type: 'switch', slot }).ok);
      events = must(game, { type: 'attack' });
    }
    if (events.at(-1).ending === 'won') wins++;
  }
  // Odds near 0 or 100 would agree too easily.
  expect(Math.abs(stated - 50)).toBeLessThan(45);
  expect(Math.abs(stated - (100 * wins) / FIGHTS)).toBeLessThan(3);
}

it.each([
  ['an ordinary fight', '125;10;600', '100;25;700'],
  ['a fight of one hit', '100;0;10', '100;0;105'],
  ['a long fight', '20;10;3000', '25;5;2540'],
  ['a fight of ones and the odd two', '1;22;150', '1;22;151'],
])('the stated odds of %s agree with real fights', (_, mine, theirs) => {
  const game = gameAs('Ann', speciesFile(mine, theirs));
  const [[monster], enemy] = [game.user.monsters, { species: game.world.species[1], level: 1 }];
  expectOdds(battleOdds(monster, enemy), game, () => {
    must(game, { type: 'battle' });
    game.fight.enemy = newFighter(enemy);
    must(game, { type: 'send', monster });
  });
});

it('the stated odds of the forest and of the arena agree with real fights', () => {
  const game = gameAs('Ann');
  const monster = Object.assign(game.user.monsters[0], { level: 4 });
  expectOdds(arenaOdds(game.world, monster), game, () => must(game, { type: 'arena', monster }));
  expectOdds(forestOdds(game.world, monster), game, () =>
    [{ type: 'battle' }, { type: 'send', monster }].map((action) => must(game, action)),
  );
});

it.each([
  ['short', '150;10;600', 654],
  ['long', '20;10;700', 858],
])('the stated odds of a %s last chapter, whose opponents use potions, agree with real fights', (_, stats, hp) => {
  const game = gameAs('Ann', speciesFile(stats));
  const [species] = game.world.species;
  const team = [5, 5, 4].map((level) => ({ species: { ...species, hp }, level }));
  Object.assign(game.user, { monsters: team, chaptersWon: 5 });
  expectOdds(missionOdds(game.world, 4, team), game, () => must(game, { type: 'mission', chapter: 4, team }));
});

it.each([99_999, Number.MAX_SAFE_INTEGER])('ATK 1 against %d HP is worked out, and an even match is even', (hp) => {
  const game = gameAs('Ann', speciesFile(`1;10;${hp}`));
  const [monster] = game.user.monsters;
  expect(Math.abs(battleOdds(monster, monster) - 50)).toBeLessThan(3);
  expect([arenaOdds(game.world, monster), missionOdds(game.world, 4, [monster])]).toEqual([0, 0]);
});

it("working out odds leaves the game's dice and world alone", () => {
  const [game, twin] = [gameAs('Ann'), gameAs('Ann')];
  const [monster] = game.user.monsters;
  arenaOdds(game.world, monster);
  missionOdds(game.world, 1, [monster]);
  expect(game).toEqual(twin);
});
