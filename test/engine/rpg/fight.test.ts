import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { act, refusalOf } from '../../../src/engine/rpg/actions.js';
import { COMMANDS, commandRefusal } from '../../../src/engine/rpg/commands.js';
import { damageOf, newFighter } from '../../../src/engine/rpg/fight/fighter.js';
import { statsOf } from '../../../src/engine/rpg/stats.js';
import { gameAs, must } from '../../support/rpg.js';

const monster = (stats, level = 1) => ({ species: { id: 9, name: 'X', atk: 125, def: 10, hp: 700, ...stats }, level });
const fighter = (stats, ...drunk) => ({ ...newFighter(monster(stats)), drunk });
const hitsOn = (side, events) => events.filter((event) => event.type === 'hit' && event.side === side);
const total = (hits) => hits.reduce((sum, { damage }) => sum + damage, 0);

function battleAgainst(stats, { level = 1, seed = 1, changes = {} } = {}) {
  const game = gameAs('Ann', changes, seed);
  must(game, { type: 'battle' });
  game.fight.enemy = newFighter(monster(stats, level));
  must(game, { type: 'send', monster: game.user.monsters[0] });
  return game;
}

function attackWhile(game, goesOn = () => true) {
  const events = [];
  while (game.fight && goesOn()) events.push(...must(game, { type: 'attack' }));
  return events;
}

describe('stats and damage', () => {
  it('700 HP is 980 at level 5', () => {
    expect(statsOf(monster({ hp: 700 }, 5))).toEqual({ atk: 175, def: 14, hp: 980 });
  });

  it('ATK 125 at roll 100 against DEF 10 deals 113, 119 with strength, and 112 against resilience', () => {
    expect(damageOf(fighter({}), fighter({}), 100)).toBe(113);
    expect(damageOf(fighter({}, 'strength'), fighter({}), 100)).toBe(119);
    expect(damageOf(fighter({}), fighter({}, 'resilience'), 100)).toBe(112);
  });

  it('DEF in a fight is never above 50', () => {
    expect(statsOf(monster({ def: 40 }, 5)).def).toBe(50);
    expect(damageOf(fighter({ atk: 1000 }), fighter({ def: 999 }), 100)).toBe(500);
    expect(damageOf(fighter({ atk: 1000 }), fighter({ def: 49 }, 'resilience'), 100)).toBe(500);
  });

  it('damage is the exact ceiling at any size', () => {
    const atks = fc.oneof(fc.integer({ min: 1, max: 1e9 }), fc.integer({ min: 1, max: 2 ** 52 }));
    fc.assert(
      fc.property(atks, fc.nat(50), fc.integer({ min: 70, max: 130 }), (atk, def, roll) => {
        const damage = BigInt(damageOf(fighter({ atk }, 'strength'), fighter({ def }), roll));
        const excess = damage * 1_000_000n - BigInt(atk) * 105n * BigInt(roll) * BigInt(100 - def);
        expect(excess >= 0n && excess < 1_000_000n).toBe(true);
      }),
    );
  });
});

describe('a battle', () => {
  it('meets every species at every level', () => {
    const game = gameAs('Ann');
    const met = new Set();
    for (let battle = 0; battle < 400; battle++) {
      must(game, { type: 'battle' });
      met.add(`${game.fight.enemy.species.id} ${game.fight.enemy.level}`);
      must(game, { type: 'flee' });
    }
    expect(met.size).toBe(20);
    expect([game.user.oc, game.revision]).toEqual([5000, 0]);
  });

  it('rolls from 70 to 130', () => {
    const game = battleAgainst({ atk: 1, def: 20, hp: 55_000 });
    const damages = hitsOn('enemy', attackWhile(game)).map(({ damage }) => damage);
    expect([Math.min(...damages), Math.max(...damages)]).toEqual([70, 130]);
  });

  it('pays 5 to 30 OC for a win, and a fallen enemy does not answer', () => {
    const rewards = new Set();
    for (let seed = 0; seed < 300; seed++) {
      const game = battleAgainst({ hp: 1 }, { seed });
      expect(must(game, { type: 'attack' }).map(({ type }) => type)).toEqual(['hit', 'paid', 'ended']);
      rewards.add(game.user.oc - 5000);
    }
    expect([Math.min(...rewards), Math.max(...rewards), rewards.size]).toEqual([5, 30, 26]);
  });

  it('costs nothing to lose', () => {
    const game = battleAgainst({ atk: 9999 });
    expect(attackWhile(game).at(-1).ending).toBe('lost');
    expect([game.user.oc, game.user.monsters.length]).toEqual([5000, 1]);
  });

  it('allows only HELP and EXIT', () => {
    const game = battleAgainst({});
    expect(COMMANDS.filter((command) => !commandRefusal(game, command))).toEqual(['help', 'exit']);
    expect(refusalOf(game, { type: 'buy', goods: 'healing', quantity: 1 }).code).toBe('busy');
  });
});

describe('potions', () => {
  it.each(['strength', 'resilience'])('%s takes no turn, and works once a battle', (potion) => {
    const game = battleAgainst({});
    expect(must(game, { type: 'potion', potion }).map(({ type }) => type)).toEqual(['drank']);
    expect(act(game, { type: 'potion', potion })).toMatchObject({ ok: false, code: 'useless' });
    expect(game.user.items[potion]).toBe(4);
  });

  it.each([
    [100, 250],
    [590, 600],
  ])('healing takes %d HP of 600 to %d, and uses the turn', (hp, healed) => {
    const game = battleAgainst({ atk: 1 });
    game.fight.player.hp = hp;
    const [drank, answer] = must(game, { type: 'potion', potion: 'healing' });
    expect(drank.fighter.hp).toBe(healed);
    expect(game.fight.player.hp).toBe(healed - answer.damage);
  });

  it.each([
    ['healing', 1],
    ['resilience', 2],
    ['resilience', 3],
  ])('%s that would do nothing for species %d is refused and kept', (potion, id) => {
    const game = battleAgainst({}, { changes: { 'monster_inventory.csv': `user_id;monster_id;level\n2;${id};1` } });
    expect(act(game, { type: 'potion', potion }).code).toBe('useless');
    expect(game.user.items[potion]).toBe(5);
  });

  it('an item that was never owned is refused', () => {
    const game = battleAgainst({}, { changes: { 'item_inventory.csv': 'user_id;type;quantity' } });
    expect(act(game, { type: 'potion', potion: 'strength' }).code).toBe('stock');
    expect(act(game, { type: 'throw' }).code).toBe('stock');
  });
});

describe('monster balls', () => {
  it.each([75, 50, 25, 10, 5].map((percent, below) => [percent, below + 1]))(
    'catch %d%% at level %d',
    (percent, level) => {
      const game = battleAgainst({ atk: 1 }, { level });
      const { fight, user } = game;
      let catches = 0;
      for (let ball = 0; ball < 10_000; ball++) {
        Object.assign(game, { fight }).user.items.monster_ball = 1;
        fight.player.hp = 600;
        must(game, { type: 'throw' });
        catches += user.monsters.splice(1).length;
      }
      expect(Math.abs(catches / 100 - percent)).toBeLessThan(1.5);
    },
  );

  it('a catch keeps its level and pays nothing; a miss uses the ball and the turn', () => {
    const outcomes = new Set();
    for (let seed = 0; seed < 20; seed++) {
      const game = battleAgainst({}, { level: 2, seed });
      const types = must(game, { type: 'throw' }).map(({ type }) => type);
      outcomes.add(`${types} ${game.user.monsters[1]?.level} ${game.user.items.monster_ball} ${game.user.oc}`);
    }
    expect(outcomes).toEqual(new Set(['thrown,ended 2 4 5000', 'thrown,hit undefined 4 5000']));
  });

  it('cannot be thrown at a species already owned', () => {
    const game = battleAgainst({});
    game.fight.enemy = newFighter(game.user.monsters[0]);
    expect(act(game, { type: 'throw' }).code).toBe('owned');
  });
});

describe('the arena', () => {
  function enterArena(stats, level = 1) {
    const game = gameAs('Ann');
    game.user.monsters[0] = monster(stats, level);
    return [game, must(game, { type: 'arena', monster: game.user.monsters[0] })];
  }

  it('has stage N at level N, pays 590 OC in all, and sums up the damage', () => {
    const [game, opening] = enterArena({ atk: 500, hp: 90_000 });
    const events = [...opening, ...attackWhile(game)];
    const enemies = events.filter(({ type, side }) => type === 'entered' && side === 'enemy');
    expect(enemies.map((event) => event.fighter.level)).toEqual([1, 2, 3, 4, 5]);
    expect(events.flatMap(({ oc }) => oc ?? [])).toEqual([30, 50, 100, 160, 250]);
    const [dealt, taken] = [total(hitsOn('enemy', events)), total(hitsOn('player', events))];
    expect(events.at(-1)).toEqual({ type: 'ended', ending: 'won', tally: { reward: 590, stagesWon: 5, dealt, taken } });
    expect(game.user.oc).toBe(5590);
  });

  it("starts each stage with the full HP of the monster's level, and fresh potions", () => {
    const [game] = enterArena({ atk: 30, hp: 70_000 }, 5);
    must(game, { type: 'potion', potion: 'strength' });
    attackWhile(game, () => game.fight.tally.stagesWon === 0);
    expect(game.fight.player).toMatchObject({ hp: 98_000, drunk: [] });
    expect(act(game, { type: 'potion', potion: 'strength' }).ok).toBe(true);
  });

  it.each(['lost', 'fled'])('does not count a stage that was %s, and keeps the earlier rewards', (ending) => {
    const [game] = enterArena({ atk: 9999 });
    must(game, { type: 'attack' });
    game.fight.enemy = fighter({ atk: 9999, hp: 99_999 });
    const events = must(game, { type: ending === 'lost' ? 'attack' : 'flee' });
    expect(events.at(-1)).toMatchObject({ ending, tally: { reward: 30, stagesWon: 1 } });
    expect(game.user.oc).toBe(5030);
  });

  it('allows no balls', () => {
    expect(act(enterArena({})[0], { type: 'throw' }).code).toBe('invalid');
  });
});

describe('playing out', () => {
  it('gives just what attacking every turn gives', () => {
    for (let seed = 0; seed < 20; seed++) {
      const [byHand, playedOut] = [battleAgainst({}, { seed }), battleAgainst({}, { seed })];
      expect(must(playedOut, { type: 'play-out' })).toEqual(attackWhile(byHand));
    }
  });

  it('ends a fight of ATK 1 against the highest HP, and counts its damage', () => {
    const hp = Number.MAX_SAFE_INTEGER;
    const game = battleAgainst(
      { atk: 1, def: 50, hp: 2 ** 40 },
      { changes: { 'monster.csv': `id;type;atk_power;def_power;hp\n1;Slow;1;50;${hp}` } },
    );
    expect(must(game, { type: 'play-out' }).at(-1)).toMatchObject({ ending: 'won', tally: { dealt: 2 ** 40 } });
  });
});

it("the mission's moves are refused in a battle", () => {
  const game = battleAgainst({});
  expect(['guard', 'pierce'].map((type) => refusalOf(game, { type }).code)).toEqual(['invalid', 'invalid']);
});
