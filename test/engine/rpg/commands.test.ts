import { describe, expect, it } from 'vitest';
import { needsStarter } from '../../../src/engine/rpg/accounts.js';
import { act } from '../../../src/engine/rpg/actions.js';
import { commandsOf } from '../../../src/engine/rpg/commands.js';
import { gameAs, must, plus } from '../../support/rpg.js';

const register = (game, name, password = 'pw', starter = game.world.species[0]) =>
  act(game, { type: 'register', name, password, starter });
const login = (game, name, text) => act(game, { type: 'login', name, attempt: { form: 'plain', text } });

describe('roles', () => {
  it.each([
    [undefined, 'register login save load help exit'],
    ['Ann', 'mission forest battle arena inventory laboratory shop guide save load help logout exit'],
    ['Boss', 'shop monster save load help logout exit'],
  ])('%s has the commands of the role', (name, commands) => {
    expect(commandsOf(gameAs(name)).join(' ')).toBe(commands);
  });

  it.each([
    [undefined, { type: 'battle' }, 'BATTLE is for agents. Log in first.'],
    ['Boss', { type: 'buy', goods: 'healing', quantity: 1 }, 'Buying is for agents, and you are an admin.'],
    ['Ann', { type: 'unlist', goods: 'healing' }, 'Managing the shop is for admins, and you are an agent.'],
    ['Ann', { type: 'add-species', name: 'X', stats: {} }, 'MONSTER is for admins, and you are an agent.'],
    ['Ann', { type: 'login', name: 'Boss', attempt: {} }, 'LOGIN is for guests. Log out first.'],
  ])('the engine itself refuses %s the action %j', (name, action, reason) => {
    expect(act(gameAs(name), action)).toEqual({ ok: false, code: 'role', reason });
  });

  it('a guest may create an admin only in a world without one', () => {
    const action = { type: 'create-admin', name: 'Root', password: 'pw' };
    expect(act(gameAs(undefined), action).code).toBe('taken');
    const game = gameAs(undefined, { 'user.csv': 'id;username;password;role;oc' });
    must(game, action);
    expect(game.user.role).toBe('admin');
  });
});

describe('accounts', () => {
  it('a new agent has 0 OC and one starter at level 1', () => {
    const game = gameAs(undefined);
    register(game, 'New_agent-1');
    expect(game.user).toMatchObject({ id: 3, role: 'agent', oc: 0, monsters: [{ species: { id: 1 }, level: 1 }] });
  });

  it.each(['', 'a b', 'a;b', 'x'.repeat(33), 'ANN', 'ghost'])('the name %j is refused', (name) => {
    expect(register(gameAs(undefined, plus('user.csv', '7;Ghost;x;wizard;0')), name).ok).toBe(false);
  });

  it('a password cannot be empty, and a starter is one of the first five species', () => {
    const game = gameAs(undefined, plus('monster.csv', '5;E;1;1;1', '6;F;1;1;1'));
    expect(register(game, 'a', '').ok).toBe(false);
    expect(register(game, 'a', 'pw', game.world.species[5]).ok).toBe(false);
    expect(register(game, 'a', 'pw', game.world.species[4]).ok).toBe(true);
  });

  it('login takes an exact match first, else the only one that ignores case', () => {
    const attempt = (name, text) => login(gameAs(undefined, plus('user.csv', '3;ANN;big;agent;0')), name, text);
    expect(attempt('ANN', 'big').ok).toBe(true);
    expect(attempt('Ann', 'big').code).toBe('password');
    expect(attempt('ann', 'big').code).toBe('unknown');
    expect(attempt('boss', 'boss-pw').ok).toBe(true);
  });

  it('an agent with no monster may take one starter', () => {
    const game = gameAs('Ann', { 'monster_inventory.csv': 'user_id;monster_id;level' });
    expect(needsStarter(game)).toBe(true);
    must(game, { type: 'take-starter', species: game.world.species[1] });
    expect(act(game, { type: 'take-starter', species: game.world.species[2] }).code).toBe('owned');
  });

  it('new ids are above every id named in any file', () => {
    const game = gameAs(undefined, {
      ...plus('item_inventory.csv', '40;healing;1'),
      ...plus('monster_shop.csv', '70;1;1'),
    });
    register(game, 'Kim');
    expect(game.user.id).toBe(41);
    game.user = game.world.users[0];
    expect(must(game, { type: 'add-species', name: 'N', stats: { atk: 1, def: 0, hp: 1 } })[0].species.id).toBe(71);
  });
});

describe('the laboratory', () => {
  it('charges 300, 500, 800 and 1000 OC, and stops at level 5', () => {
    const game = gameAs('Ann');
    const upgrade = { type: 'upgrade', monster: game.user.monsters[0] };
    expect([1, 2, 3, 4].map(() => must(game, upgrade) && game.user.oc)).toEqual([4700, 4200, 3400, 2400]);
    expect(act(game, upgrade).code).toBe('limit');
  });

  it('gives no credit', () => {
    const game = gameAs('Ann');
    game.user.oc = 299;
    expect(act(game, { type: 'upgrade', monster: game.user.monsters[0] }).code).toBe('funds');
  });
});

describe('the shop', () => {
  it('sells a species at level 1, and never twice', () => {
    const game = gameAs('Ann');
    const purchase = { type: 'buy', goods: game.world.species[1], quantity: 1 };
    expect(act(game, { ...purchase, quantity: 2 }).code).toBe('owned');
    must(game, purchase);
    expect(act(game, purchase).code).toBe('owned');
    expect([game.user.oc, game.user.monsters[1].level, game.world.monsterShop[1].stock]).toEqual([4300, 1, 3]);
  });

  it.each([
    ['resilience', 1, 'stock'],
    ['healing', 4, 'stock'],
    ['strength', 3, 'funds'],
    ['monster_ball', 1, 'unknown'],
    ...[0, -1, 1.5, Number.NaN].map((quantity) => ['healing', quantity, 'invalid']),
  ])('refuses %s x %d', (goods, quantity, code) => {
    const game = gameAs('Ann');
    game.user.oc = 100;
    expect(act(game, { type: 'buy', goods, quantity }).code).toBe(code);
  });

  it('does not sell a monster at stock 0', () => {
    const game = gameAs('Ann');
    expect(act(game, { type: 'buy', goods: game.world.species[2], quantity: 1 }).code).toBe('stock');
  });

  it('lists a thing once, and a change keeps what it leaves out', () => {
    const game = gameAs('Boss');
    must(game, { type: 'list', goods: 'monster_ball', stock: 2, price: 9 });
    expect(act(game, { type: 'list', goods: 'monster_ball', stock: 1, price: 1 }).code).toBe('taken');
    must(game, { type: 'relist', goods: 'monster_ball', price: 0 });
    expect(game.world.itemShop.at(-1)).toEqual({ goods: 'monster_ball', stock: 2, price: 0 });
  });

  it('removes its first and its last row', () => {
    const game = gameAs('Boss');
    for (const goods of ['strength', 'healing']) must(game, { type: 'unlist', goods });
    expect(game.world.itemShop.map(({ goods }) => goods)).toEqual(['resilience']);
  });
});

describe('a new species', () => {
  const add = (name, stats) =>
    act(gameAs('Boss', plus('monster_inventory.csv', '2;Orphan;1')), {
      type: 'add-species',
      name,
      stats: { atk: 99_999, def: 50, hp: 99_999, ...stats },
    }).ok;

  it('needs a new name', () => {
    expect(['New', ' ', 'jab', 'Orphan'].map((name) => add(name))).toEqual([true, false, false, false]);
  });

  it.each([{ atk: 0 }, { atk: 100_000 }, { def: -1 }, { def: 51 }, { hp: 0 }, { hp: 100_000 }, { hp: Number.NaN }])(
    'cannot have %j',
    (stats) => expect(add('New', stats)).toBe(false),
  );
});
