import { expect, it } from 'vitest';
import { newFighter } from '../../../src/engine/rpg/fight/fighter.js';
import { arenaOdds, battleOdds, wildOdds } from '../../../src/engine/rpg/fight/odds.js';
import { adviceFor } from '../../../src/engine/rpg/mission/advice.js';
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

it('the stated odds of a battle with anything, and of the arena agree with real fights', () => {
  const game = gameAs('Ann');
  const monster = Object.assign(game.user.monsters[0], { level: 4 });
  expectOdds(arenaOdds(game.world, monster), game, () => must(game, { type: 'arena', monster }));
  expectOdds(wildOdds(game.world, monster), game, () =>
    [{ type: 'battle' }, { type: 'send', monster }].map((action) => must(game, action)),
  );
});

it.each([99_999, Number.MAX_SAFE_INTEGER])('ATK 1 against %d HP is worked out, and an even match is even', (hp) => {
  const game = gameAs('Ann', speciesFile(`1;10;${hp}`));
  const [monster] = game.user.monsters;
  expect(Math.abs(battleOdds(monster, monster) - 50)).toBeLessThan(3);
  expect(arenaOdds(game.world, monster)).toBe(0);
});

it("working out odds leaves the game's dice and world alone", () => {
  const [game, twin] = [gameAs('Ann'), gameAs('Ann')];
  const [monster] = game.user.monsters;
  arenaOdds(game.world, monster);
  adviceFor(game.world, game.user, { kind: 'story', chapter: 4, part: 'boss' });
  expect(game).toEqual(twin);
});
