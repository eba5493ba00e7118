import { describe, expect, it } from 'vitest';
import { Random } from '../../../src/engine/random.js';
import { act } from '../../../src/engine/rpg/actions.js';
import { CHARM_NAMES, CHARMS, rulesWith } from '../../../src/engine/rpg/expedition/charms.js';
import { draftOffers, prizesOf, withPrize } from '../../../src/engine/rpg/expedition/offers.js';
import { newRun, recruitFighter, runUnderWay } from '../../../src/engine/rpg/expedition/run.js';
import { afterWin, runFight, waysOf } from '../../../src/engine/rpg/expedition/ways.js';
import { newFight } from '../../../src/engine/rpg/fight/fight.js';
import { newFighter } from '../../../src/engine/rpg/fight/fighter.js';
import { playWell } from '../../../src/engine/rpg/fight/look-ahead.js';
import { moveRefusal } from '../../../src/engine/rpg/fight/play.js';
import { playTurn } from '../../../src/engine/rpg/fight/turn.js';
import { gameAs, must } from '../../support/rpg.js';

const choose = (game, type, more = {}) =>
  must(game, { type: 'expedition', choice: { type, offer: 0, slot: 0, ...more } });

function drafted(seed, game = gameAs('Ann')) {
  game.user.chaptersWon = 2;
  choose(game, 'start', { seed });
  for (const offer of [0, 1, 2]) choose(game, 'draft', { offer });
  return { game, world: game.world, run: runUnderWay(game.user) };
}

function winFight(game, offer = 0) {
  choose(game, 'fight', { offer });
  for (const enemy of game.fight.mission.teams.enemy) enemy.hp = Number(enemy === game.fight.enemy);
  must(game, { type: 'attack' });
}

function winFights(game, count) {
  for (let won = 0; won < count; won++) {
    winFight(game);
    if (runUnderWay(game.user)) choose(game, 'reward');
  }
}

describe('a run', () => {
  it('opens after chapter 2, and takes only the choice that it waits for', () => {
    const game = gameAs('Ann');
    const codeOf = (choice) => act(game, { type: 'expedition', choice: { offer: 0, slot: 0, ...choice } }).code;
    expect(codeOf({ type: 'start', seed: 1 })).toBe('locked');
    game.user.chaptersWon = 2;
    expect(
      [{ type: 'draft' }, { type: 'start', seed: 2 ** 32 }, { type: 'start', seed: Number.NaN }].map(codeOf),
    ).toEqual(Array(3).fill('invalid'));
    drafted(1, game);
    const choices = [
      { type: 'start', seed: 2 },
      { type: 'draft' },
      { type: 'reward' },
      { type: 'fight', offer: 1 },
      { type: 'fight', slot: 3 },
    ];
    expect(choices.map(codeOf)).toEqual(['busy', 'unknown', 'unknown', 'unknown', 'unknown']);
  });

  it("follows from its seed alone, whatever the game's dice and the agent's monsters and bag", () => {
    const play = (seed, game) => {
      drafted(seed, game);
      const events = choose(game, 'fight');
      while (game.fight) events.push(...must(game, playWell(game.fight)));
      return JSON.stringify([events, prizesOf(game.world, runUnderWay(game.user))]);
    };
    const other = gameAs('Ann', {
      'item_inventory.csv': 'user_id;type;quantity',
      'monster_inventory.csv': 'user_id;monster_id;level\n2;3;5',
    });
    other.random.state = 99;
    expect(play(7, other)).toBe(play(7, gameAs('Ann')));
    expect(play(8, gameAs('Ann'))).not.toBe(play(7, gameAs('Ann')));
  });

  it('offers each role in the draft, with robots in a world of one species', () => {
    const { world } = gameAs('Ann', { 'monster.csv': 'id;type;atk_power;def_power;hp\n1;Only;1;1;1' });
    expect(draftOffers(world, newRun(1)).map((one) => recruitFighter(world, one).role)).toEqual([
      'striker',
      'giant',
      'wall',
    ]);
  });

  it('has two ways before all but the first fight and the boss, and pays at its end', () => {
    const { game, world, run } = drafted(3);
    const counts = Array.from({ length: 10 }, () => {
      const before = [waysOf(world, run).length, game.user.oc];
      winFights(game, 1);
      return before;
    });
    expect(counts).toEqual([1, 2, 2, 2, 2, 2, 2, 2, 2, 1].map((count) => [count, 5000]));
    expect([run.state, game.user.oc, game.user.runs]).toEqual(['won', 6960, [run]]);
  });

  it('carries damage over, and the bold way raises the monster that ends it', () => {
    const { game, world, run } = drafted(3);
    winFight(game);
    Object.assign(run, { state: 'way', team: run.team.with(1, { ...run.team[1], damage: 77 }) });
    winFight(game, 1);
    expect(run.team.map(({ level, damage }) => `${level} ${damage}`)).toEqual(['2 0', '1 77', '1 0']);
    const [, hurt] = runFight(world, run, waysOf(world, run)[0], 0).mission.teams.player;
    expect(hurt.stats.hp - hurt.hp).toBe(77);
  });

  it('a level revives nobody, and a rest everybody', () => {
    const { game, world, run } = drafted(3);
    run.team = run.team.with(0, { ...run.team[0], damage: recruitFighter(world, run.team[0]).hp });
    const standsAfter = (type) => recruitFighter(world, withPrize(world, run, { type }, 0).team[0]).hp > 0;
    expect(['level', 'rest'].map(standsAfter)).toEqual([false, true]);
    expect(act(game, { type: 'expedition', choice: { type: 'fight', offer: 0, slot: 0 } }).code).toBe('useless');
  });

  it('offers three rewards, and never a charm that it has', () => {
    const { world, run } = drafted(3);
    const offers = Array.from({ length: 40 }, (_, seed) =>
      prizesOf(world, { ...run, seed, charms: CHARM_NAMES.slice(1) }),
    );
    expect(offers.every(({ length }) => length === 3)).toBe(true);
    expect(new Set(offers.flat().map(({ type, charm }) => charm ?? type))).toEqual(
      new Set(['level', 'rest', 'monster', CHARM_NAMES[0]]),
    );
  });

  it('is lost by fleeing, and an agent keeps the five best, one a seed', () => {
    const game = gameAs('Ann');
    for (const [seed, wins] of [
      [1, 2],
      [1, 6],
      [1, 3],
      [2, 1],
      [3, 4],
      [4, 5],
      [5, 2],
      [6, 3],
      [7, 0],
    ]) {
      drafted(seed, game);
      winFights(game, wins);
      choose(game, 'fight');
      must(game, { type: 'flee' });
    }
    expect(game.user.runs.map(({ seed, fightsWon, state }) => `${seed} ${fightsWon} ${state}`)).toEqual([
      '1 6 lost',
      '4 5 lost',
      '3 4 lost',
      '6 3 lost',
      '5 2 lost',
    ]);
  });
});

describe('a charm', () => {
  const monster = (role, habit) =>
    newFighter({ species: { id: 1, name: role, atk: 100, def: 0, hp: 5000 }, level: 1 }, { role, habit });

  /** The HP that each side has lost to the moves, with average rolls. */
  function lossesAfter(charms, habit, moves, enemyRole = 'striker') {
    const teams = { player: [monster('striker'), monster('striker')], enemy: [monster(enemyRole, habit)] };
    const fight = newFight('mission', teams.enemy[0], {}, { target: { kind: 'practice' }, teams }, rulesWith(charms));
    for (const type of moves.split(' ')) {
      if (!moveRefusal(fight, { type, slot: 1 })) playTurn(fight, { type, slot: 1 }, { between: () => 100 });
    }
    return [5000 - fight.enemy.hp, 5000 - fight.player.hp];
  }

  it.each([
    ['hat', 'plain', 'guard', [0, 30], [0, 22]],
    ['banana', 'brawler', 'guard guard guard attack', [150, 202], [350, 202]],
    ['pin', 'berserker', 'attack', [100, 0], [165, 0]],
    ['notes', 'plain', 'attack', [130, 80], [165, 80], 'giant'],
    ['megaphone', 'plain', 'pierce attack', [280, 200], [343, 200]],
    ['earplugs', 'berserker', 'attack attack', [200, 240], [200, 60]],
    ['cactus', 'plain', 'attack', [100, 100], [130, 100]],
    ['straw', 'plain', 'attack attack', [200, 200], [200, 185]],
    ['dice', 'plain', 'attack', [100, 100], [115, 100]],
    ['watch', 'plain', 'pierce attack pierce', [280, 200], [460, 300]],
    ['smoke', 'plain', 'switch', [0, 100], [0, 10]],
  ])('%s bends its rule', (charm, habit, moves, usual, bent, role) => {
    expect([[], [charm]].map((charms) => lossesAfter(charms, habit, moves, role))).toEqual([usual, bent]);
  });

  it('lunch heals those that stand after a win', () => {
    const { world, run } = drafted(3);
    const fight = runFight(world, { ...run, charms: ['lunch'] }, waysOf(world, run)[0], 0);
    const [first, second] = fight.mission.teams.player;
    [first.hp, second.hp] = [1, 0];
    const after = afterWin(world, run, fight).team.map((one) => recruitFighter(world, one).hp);
    expect(after.slice(0, 2)).toEqual([1 + Math.floor(first.stats.hp / 4), 0]);
  });

  it('shares its rule with no other, and all twelve together still let a fight end', () => {
    expect(new Set(Object.values(CHARMS).map(({ rule }) => rule)).size).toBe(12);
    const { world, run } = drafted(3);
    const late = { ...run, charms: CHARM_NAMES, fightsWon: 9 };
    const [fight, dice] = [runFight(world, late, waysOf(world, late)[0], 0), new Random(1)];
    while (fight.turn < 200 && !playTurn(fight, playWell(fight), dice));
    expect(fight.turn).toBeLessThan(200);
  });
});
