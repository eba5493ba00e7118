import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../../src/engine/random.js';
import { act } from '../../../src/engine/rpg/actions.js';
import { playWell } from '../../../src/engine/rpg/fight/look-ahead.js';
import { onlyAttack } from '../../../src/engine/rpg/fight/play.js';
import { costliestMove } from '../../../src/engine/rpg/fight/review.js';
import { adviceFor } from '../../../src/engine/rpg/mission/advice.js';
import { missionStatsOf, roleOf } from '../../../src/engine/rpg/mission/census.js';
import { enemiesOf } from '../../../src/engine/rpg/mission/encounters.js';
import { advisedTeam, attackOnlyOdds, goodPlayOdds } from '../../../src/engine/rpg/mission/prospects.js';
import { possibleSteps } from '../../../src/engine/rpg/mission/steps.js';
import { membersOf } from '../../../src/engine/rpg/mission/team.js';
import { newGame } from '../../../src/engine/rpg/state.js';
import { statsOf, strengthOf } from '../../../src/engine/rpg/stats.js';
import { emptyWorld } from '../../../src/engine/rpg/world.js';
import { finish } from '../../../src/engine/steps.js';
import { STARTER_WORLD } from '../../../src/repository/saves/library.js';
import { loadSave } from '../../../src/repository/saves/save.js';
import { gameAs, must, plus } from '../../support/rpg.js';

const TEAM = plus('monster_inventory.csv', '2;2;1', '2;4;1');
const story = (chapter, part) => ({ kind: 'story', chapter, part });

function begin(game, target) {
  return act(game, { type: 'mission', target, team: advisedTeam(game.world, game.user, target) });
}

/** Leaves the enemy one blow from defeat, and strikes it. */
function win(game, target) {
  if (target) expect(begin(game, target).ok).toBe(true);
  for (const enemy of game.fight.mission.teams.enemy) enemy.hp = Number(enemy === game.fight.enemy);
  return must(game, { type: 'attack' });
}

function lose(game) {
  for (const member of game.fight.mission.teams.player) member.hp = Number(member === game.fight.player);
  while (game.fight) must(game, { type: 'guard' });
}

describe('roles and mission stats', () => {
  it("follow the shape of a species' stats, which the starter world keeps as they are", () => {
    const { world } = loadSave(STARTER_WORLD);
    expect(world.species.slice(0, 5).map((species) => roleOf(world, species))).toEqual([
      'striker',
      'giant',
      'wall',
      'striker',
      'wall',
    ]);
    const monsters = world.species.map((species) => ({ species, level: 3 }));
    expect(monsters.map((monster) => missionStatsOf(world, monster))).toEqual(monsters.map(statsOf));
  });

  it('any world has as many roles as it can, and no species is three times as strong as another', () => {
    const amount = fc.oneof(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: Number.MAX_SAFE_INTEGER }));
    const species = fc.record({ atk: amount, def: fc.nat(999), hp: amount });
    fc.assert(
      fc.property(fc.array(species, { minLength: 1, maxLength: 12 }), (all) => {
        const world = { ...emptyWorld(), species: all };
        expect(new Set(all.map((one) => roleOf(world, one))).size).toBe(Math.min(3, all.length));
        const strengths = all.map((one) => strengthOf(missionStatsOf(world, { species: one, level: 1 })));
        expect(Math.max(...strengths) / Math.min(...strengths)).toBeLessThan(3);
      }),
    );
  });

  it('a world of one species lends robots for the other roles, until an admin adds species', () => {
    const game = gameAs('Ann', { 'monster.csv': 'id;type;atk_power;def_power;hp\n1;Only;1;1;1' });
    expect(membersOf(game.world, game.user)).toEqual([game.user.monsters[0], 'giant', 'wall']);
    game.world.species.push(
      { id: 2, name: 'Two', atk: 1, def: 1, hp: 9 },
      { id: 3, name: 'Three', atk: 1, def: 9, hp: 1 },
    );
    expect(act(game, { type: 'mission', target: story(0, 'opening'), team: ['wall'] }).code).toBe('unknown');
  });
});

describe('a chapter', () => {
  it('needs a world with species', () => {
    const game = gameAs('Ann', { 'monster.csv': 'id;type;atk_power;def_power;hp' });
    expect(act(game, { type: 'mission', target: story(0, 'opening'), team: [] }).reason).toContain('no species');
  });

  it('takes a team of one to three different monsters of your own', () => {
    const game = gameAs('Ann', plus('monster_inventory.csv', '2;2;1', '2;3;1', '2;4;1'));
    const { monsters } = game.user;
    const teams = [[], monsters, [monsters[0], monsters[0]], [{ ...monsters[0] }]];
    const codes = teams.map((team) => act(game, { type: 'mission', target: story(0, 'opening'), team }).code);
    expect(codes).toEqual(['invalid', 'invalid', 'invalid', 'unknown']);
  });

  it('is three fights in order, each of which pays once', () => {
    const game = gameAs('Ann', TEAM);
    const { user } = game;
    expect(
      [story(0, 'safe'), story(1, 'opening'), story(5, 'opening')].map(
        (one) => act(game, { type: 'mission', target: one, team: user.monsters }).code,
      ),
    ).toEqual(['locked', 'locked', 'unknown']);
    const states = ['opening', 'opening', 'safe', 'bold', 'boss', 'boss'].map((part) => {
      win(game, story(0, part));
      return `${user.chaptersWon} ${user.progress.fightsWon} ${user.progress.way} ${user.oc - 5000}`;
    });
    expect(states).toEqual([
      '0 1 undefined 30',
      '0 1 undefined 30',
      '0 2 safe 60',
      '0 2 safe 60',
      '1 0 undefined 150',
      '1 0 undefined 150',
    ]);
    expect(user.items).toMatchObject({ monster_ball: 10, healing: 7 });
  });

  it("the bold way leaves the boss's last monster hurt", () => {
    const shares = ['safe', 'bold'].map((way) => {
      const game = gameAs('Ann', TEAM);
      for (const part of ['opening', way]) win(game, story(0, part));
      return enemiesOf(game.world, game.user, story(0, 'boss')).map(({ hp, stats }) =>
        Math.round((100 * hp) / stats.hp),
      );
    });
    expect(shares).toEqual([
      [100, 100, 100],
      [100, 100, 75],
    ]);
  });

  it('costs potions only when it is won, even if the game is saved in the middle', () => {
    const endings = [() => {}, lose, (game) => must(game, { type: 'flee' }), win];
    const states = endings.map((end) => {
      const game = gameAs('Ann', TEAM);
      begin(game, story(0, 'opening'));
      must(game, { type: 'potion', potion: 'strength' });
      end(game);
      return `${game.user.items.strength} ${game.user.oc} ${game.revision}`;
    });
    expect(states).toEqual(['5 5000 0', '5 5000 0', '5 5000 0', '4 5030 1']);
  });

  it('can be played out only once attacking is sure to win, and allows no ball', () => {
    const game = gameAs('Ann');
    begin(game, story(0, 'opening'));
    expect([act(game, { type: 'play-out' }).ok, act(game, { type: 'throw' }).ok]).toEqual([false, false]);
    game.fight.enemy.hp = 150;
    expect(must(game, { type: 'play-out' }).at(-1).ending).toBe('won');
  });
});

describe('the forest', () => {
  it('a trail has new species of its role, and an agent with no ball is given one', () => {
    const game = gameAs('Ann', { 'item_inventory.csv': 'user_id;type;quantity' });
    begin(game, { kind: 'trail', trail: 'ridge' });
    expect([game.fight.enemy.species.name, game.fight.enemy.role, game.user.items.monster_ball]).toEqual([
      'Glass',
      'striker',
      1,
    ]);
    game.fight.enemy.hp = 1;
    must(game, { type: 'throw' });
    expect([game.user.monsters.at(-1).species.name, game.user.items.monster_ball, game.user.oc]).toEqual([
      'Glass',
      0,
      5000,
    ]);
  });

  it("a trail's bounties open one a chapter, and run out", () => {
    const game = gameAs('Ann', TEAM);
    const bounty = { kind: 'bounty', trail: 'marsh' };
    win(game, bounty);
    expect([game.user.oc, begin(game, bounty).code]).toEqual([5150, 'locked']);
    game.user.chaptersWon = 5;
    expect(act(game, { type: 'mission', target: bounty, team: game.user.monsters }).reason).toBe(
      'This fight is for one monster.',
    );
    for (let left = 4; left > 0; left--) win(game, bounty);
    expect(begin(game, bounty).code).toBe('limit');
  });
});

describe('repeating without playing', () => {
  it('a trail pays for eight knockouts, and again after a new win in the story', () => {
    const game = gameAs('Ann', TEAM);
    const paid = (target) => win(game, target).find(({ type }) => type === 'paid')?.oc ?? 0;
    const knockout = () => paid({ kind: 'trail', trail: 'ridge' });
    expect(Array.from({ length: 10 }, knockout)).toEqual([...Array(8).fill(90), 0, 0]);
    paid(story(0, 'opening'));
    expect(Array.from({ length: 8 }, knockout)).toEqual(Array(8).fill(90));
    paid(story(0, 'opening'));
    expect(knockout()).toBe(0);
  });

  it('each stage of the arena can be played out only after five turns, and pays as ever', () => {
    const game = gameAs('Ann', { 'monster.csv': 'id;type;atk_power;def_power;hp\n1;Slow;1;0;9000' });
    must(game, { type: 'arena', monster: game.user.monsters[0] });
    game.fight.enemy.hp = 500;
    for (let turn = 0; turn < 5; turn++) {
      expect(act(game, { type: 'play-out' }).code).toBe('locked');
      must(game, { type: 'attack' });
    }
    must(game, { type: 'play-out' });
    expect([game.user.oc, act(game, { type: 'play-out' }).code]).toEqual([5030, 'locked']);
  });
});

describe('a loss', () => {
  function begun() {
    const game = gameAs('Ann', TEAM);
    game.user.chaptersWon = 1;
    begin(game, story(1, 'opening'));
    const { fight } = game;
    return { game, fight };
  }

  it('is traced to the turn that cost most', () => {
    const { game, fight } = begun();
    // A heavy blow is coming that only a guard survives, and the blow after a guard wins.
    for (const fighter of [...fight.mission.teams.player.slice(1), ...fight.mission.teams.enemy.slice(1)])
      fighter.hp = 0;
    Object.assign(fight.enemy, {
      habit: 'brawler',
      habitStep: 1,
      role: 'wall',
      stats: { atk: 100, def: 0, hp: 290 },
      hp: 290,
    });
    Object.assign(fight.player, {
      role: 'wall',
      readyOn: { counter: 9 },
      stats: { atk: 100, def: 0, hp: 150 },
      hp: 150,
    });
    Object.assign(fight.potions, { strength: 0, resilience: 0, healing: 0 });
    fight.intent = 'wind-up';
    while (game.fight) must(game, { type: 'attack' });
    const mistake = finish(costliestMove(fight.decisions));
    expect(mistake).toMatchObject({
      before: { turn: 1, intent: 'heavy' },
      move: { type: 'attack' },
      odds: 0,
      better: { type: 'guard' },
    });
    expect(mistake.betterOdds).toBeGreaterThan(5);
  });

  it('is blamed on no move when none could have won', () => {
    const { game, fight } = begun();
    lose(game);
    expect(finish(costliestMove(fight.decisions))).toBeUndefined();
  });

  it('can be tried again from any turn, which changes nothing in the world even when it is won', () => {
    const { game, fight } = begun();
    must(game, { type: 'attack' });
    const { hp } = fight.enemy;
    while (game.fight) must(game, game.fight.player.hp > 0 ? { type: 'guard' } : onlyAttack(game.fight));
    const [world, { revision }] = [JSON.stringify(game.world), game];
    for (let tries = 0; tries < 2; tries++) {
      must(game, { type: 'practice', before: fight.decisions[1].before });
      expect([game.fight.turn, game.fight.enemy.hp]).toEqual([1, hp]);
      must(game, { type: 'potion', potion: 'strength' });
      expect(win(game).at(-1).ending).toBe('won');
    }
    expect([JSON.stringify(game.world), game.revision]).toEqual([world, revision]);
  });
});

describe('the briefing', () => {
  it.each([
    ['good play with the bag', playWell, goodPlayOdds, story(1, 'boss')],
    ['only attacking', onlyAttack, attackOnlyOdds, story(0, 'opening')],
  ])('states the odds of %s that real fights have', (_, strategy, oddsOf, target) => {
    const game = gameAs('Ann', strategy === playWell ? TEAM : {});
    const { world, user } = game;
    const items = { ...user.items };
    user.chaptersWon = 5;
    const stated = oddsOf(world, user, target, advisedTeam(world, user, target));
    let wins = 0;
    for (let fight = 0; fight < 400; fight++) {
      Object.assign(user.items, items);
      let { events } = begin(game, target);
      while (game.fight) events = must(game, strategy(game.fight));
      if (events.at(-1).ending === 'won') wins++;
    }
    // Odds near 0 or 100 would agree too easily.
    expect(Math.abs(stated - 50)).toBeLessThan(45);
    expect(Math.abs(stated - wins / 4)).toBeLessThan(8);
  });

  it('counts the bag', () => {
    const [full, empty] = [
      gameAs('Ann', TEAM),
      gameAs('Ann', { ...TEAM, 'item_inventory.csv': 'user_id;type;quantity' }),
    ];
    const [withBag, without] = [full, empty].map(({ world, user }) => goodPlayOdds(world, user, story(2, 'opening')));
    expect(withBag).toBeGreaterThan(without + 10);
  });

  it('advises a catch to a poor agent with one monster, and a bounty when a step cannot be paid for', () => {
    const adviceTo = (changes) => {
      const { world, user } = gameAs('Ann', changes);
      user.oc = 0;
      return adviceFor(world, user, story(1, 'boss'));
    };
    expect(adviceTo({}).errand.type).toBe('catch');
    expect(adviceTo(plus('monster_inventory.csv', '2;2;1', '2;3;1', '2;4;1'))).toMatchObject({
      step: { source: { from: 'team' }, level: 2, cost: 300 },
      errand: { type: 'earn', target: { kind: 'bounty' } },
    });
  });

  it.each([0, 1_000_000])('advises a catch that will do rather than a purchase, with %i OC', (oc) => {
    const game = newGame(loadSave(STARTER_WORLD).world, new Random(1));
    must(game, { type: 'register', name: 'Kim', password: 'pw', starter: game.world.species[0] });
    const [{ world, user }, target] = [game, story(0, 'boss')];
    user.oc = oc;
    const { step, odds } = adviceFor(world, user, target);
    expect(goodPlayOdds(world, user, target)).toBeLessThan(90);
    expect([step.cost, step.source.from, odds >= 90]).toEqual([0, 'trail', true]);
  });

  it('keeps to a plan that has been begun, until it is done', () => {
    const { world, user } = gameAs('Ann', TEAM);
    const [target, monster] = [story(2, 'boss'), user.monsters[2]];
    const plan = possibleSteps(world, user, 3).find((step) => step.monster === monster && step.level === 4);
    monster.level = 2;
    expect(adviceFor(world, user, target, plan)).toMatchObject({
      step: { level: 4, cost: 1300 },
      errand: { type: 'upgrade', monster },
    });
    monster.level = 4;
    expect(adviceFor(world, user, target, plan)).toEqual(adviceFor(world, user, target));
  });

  it('advises nothing that would take an age to pay for', () => {
    const maxed = {
      'monster_inventory.csv': 'user_id;monster_id;level\n2;1;5\n2;2;5\n2;3;5\n2;4;5',
      'item_inventory.csv': 'user_id;type;quantity',
    };
    const adviceAt = (price) => {
      const { world, user } = gameAs('Ann', { ...maxed, 'item_shop.csv': `type;stock;price\nhealing;9;${price}` });
      return adviceFor(world, user, story(4, 'boss'))?.errand;
    };
    expect([adviceAt(20), adviceAt(1e6)]).toEqual([{ type: 'buy', goods: 'healing', quantity: 3 }, undefined]);
  });
});
