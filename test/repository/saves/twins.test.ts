import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Random } from '../../../src/engine/random.js';
import { act } from '../../../src/engine/rpg/actions.js';
import { MOVES } from '../../../src/engine/rpg/fight/moves.js';
import { nextFights } from '../../../src/engine/rpg/mission/chapters.js';
import { newGame } from '../../../src/engine/rpg/state.js';
import { ITEMS, POTIONS, TRAILS } from '../../../src/engine/rpg/world.js';
import { accountsOf, formatSave } from '../../../src/repository/saves/format.js';
import { headerOf } from '../../../src/repository/saves/sheets.js';
import { CONVERTED, contentsOf, must, plus } from '../../support/rpg.js';

const UNTIDY = {
  'user.csv': `${CONVERTED['user.csv'].replace('5000;0', '5000;2')}5;Ann;twin;agent;1;0\n6;Odd;x;wizard;2;0\n7;Empty;y;agent;900;2\n`,
  ...plus('item_inventory.csv', '2;Healing Potion;2', '9;healing;1', '2;sword;1'),
  ...plus('monster_inventory.csv', '2;Jab;4', '2;Lost;1', '2;8;1'),
  ...plus('item_shop.csv', 'strength;1;1'),
  ...plus('monster_shop.csv', '2;9;9'),
  'blastdeck_mission.csv': `${headerOf('blastdeck_mission.csv').join(';')}\n11;0;1;;0;0;0;0;0\n`,
};

/** The same seed picks the same action in either world. */
function actionFor({ world, user, fight }, seed) {
  const random = new Random(seed);
  const monster = random.pick(user?.monsters ?? []);
  const species = random.pick(world.species);
  const goods = random.pick([random.pick(ITEMS), species]);
  const [amount, price] = [random.between(-1, 4), random.between(-1, 400)];
  const name = random.pick(['Kim', 'kim', 'Odd', '-x', 'Lost', '=1+1', 'a;"b', "'@c", '12', ' ']);
  const account = random.pick(world.users);
  const target = random.pick([
    { kind: 'story', chapter: amount, part: random.pick(['opening', 'safe', 'bold', 'boss']) },
    { kind: random.pick(['trail', 'bounty']), trail: random.pick(TRAILS) },
  ]);
  const moves = [
    { type: random.pick([...Object.keys(MOVES), 'play-out']) },
    { type: 'potion', potion: random.pick(POTIONS) },
    { type: 'throw' },
    { type: 'switch', slot: amount },
    { type: 'send', monster },
  ];
  const byStanding = {
    fighting: [...moves, ...moves, ...Array(9).fill({ type: 'attack' }), { type: 'flee' }],
    guest: [
      { type: 'register', name, password: 'a;b', starter: species },
      { type: 'login', name: account.username, attempt: account.password },
    ],
    agent: [
      { type: 'take-starter', species },
      { type: 'battle' },
      { type: 'mission', target, team: user?.monsters.slice(0, 3) ?? [] },
      { type: 'mission', target: random.pick(nextFights(user ?? account)), team: [monster] },
      { type: 'arena', monster },
      ...['start', 'draft', 'draft', 'draft', 'fight', 'fight', 'reward', random.pick(['reward', 'give-up'])].map(
        (type) => ({
          type: 'expedition',
          choice: {
            type,
            seed: price,
            offer: random.between(0, 2) % (type === 'fight' ? 2 : 3),
            slot: random.between(0, 3),
          },
        }),
      ),
      { type: 'upgrade', monster },
      { type: 'buy', goods, quantity: amount },
      { type: 'buy', goods, quantity: 1 },
      { type: 'logout' },
    ],
    admin: [
      { type: 'list', goods, stock: amount, price },
      { type: 'relist', goods, stock: amount },
      { type: 'unlist', goods },
      { type: 'add-species', name, stats: { atk: price, def: amount, hp: price } },
      { type: 'logout' },
    ],
  };
  const fitting = byStanding[fight ? 'fighting' : (user?.role ?? 'guest')];
  return random.pick(random.fraction() < 0.9 ? fitting : Object.values(byStanding).flat());
}

/** Stands in for scrypt, which would take minutes here and give the twins different salts. */
function markHashed(contents) {
  for (const user of accountsOf(contents)) {
    if (user.password.form === 'plain') user.password = { form: 'hash', text: `scrypt$1$${user.password.text}` };
  }
}

it('twin worlds stay equal when one is saved and reloaded between commands', () => {
  fc.assert(
    fc.property(fc.nat(), fc.array(fc.nat(), { minLength: 60, maxLength: 120 }), (seed, steps) => {
      const steadyContents = contentsOf(UNTIDY);
      const steady = newGame(steadyContents.world, new Random(seed));
      let contents = contentsOf(UNTIDY);
      let reloaded = newGame(contents.world, new Random(seed));
      for (const step of steps) {
        const [before, { revision }] = [JSON.stringify(steady.world), steady];
        const outcome = act(steady, actionFor(steady, step));
        expect(JSON.stringify(act(reloaded, actionFor(reloaded, step)))).toBe(JSON.stringify(outcome));
        expect(steady.revision > revision).toBe(JSON.stringify(steady.world) !== before);
        expect(outcome.ok || steady.revision === revision).toBe(true);
        for (const each of [steadyContents, contents]) markHashed(each);
        if (!reloaded.fight && reloaded.revision > 0) {
          const { user, random } = reloaded;
          contents = contentsOf(formatSave(contents));
          reloaded = newGame(contents.world, new Random(random.state));
          if (user) must(reloaded, { type: 'login', name: user.username, attempt: user.password });
        }
        expect(JSON.stringify(reloaded.world)).toBe(JSON.stringify(steady.world));
        const { users, itemShop, monsterShop } = steady.world;
        const amounts = users.flatMap(({ oc, items }) => [oc, ...Object.values(items)]);
        expect(Math.min(...amounts, ...[...itemShop, ...monsterShop].map(({ stock }) => stock))).toBeGreaterThanOrEqual(
          0,
        );
      }
    }),
  );
});
