import { FIGHT_ROLES } from '../fight/roles.js';
import { upgradePrice } from '../laboratory.js';
import { MAX_LEVEL, strengthOf } from '../stats.js';
import { type Monster, owns, type Potion, type Species, TRAILS, type Trail, type User, type World } from '../world.js';
import { atRank, missionStatsOf, roleOf } from './census.js';
import { residentsOf, trailEncounter } from './forest.js';

/** Where the monster of a step comes from. */
export type MonsterSource =
  { from: 'team' } | { from: 'shop'; price: number } | { from: 'trail'; trail: Trail; tries: number };

/** Something that an agent can do to get stronger. `after` is the agent as it would then be. */
export type Step = { readonly cost: number; readonly after: User } & (
  | { readonly type: 'potions'; readonly potion: Potion; readonly quantity: number }
  | { readonly type: 'monster'; readonly source: MonsterSource; readonly monster: Monster; readonly level: number }
);

/** Of each role, so many of the agent's monsters are looked at: the strongest now, and the strongest once trained. */
const SHORTLIST = 3;

function baseStrength(world: World, species: Species): number {
  return strengthOf(missionStatsOf(world, { species, level: MAX_LEVEL }));
}

/** The agent without the monsters that no team would take, which bounds the work for a large collection. */
function shortlisted(world: World, user: User): User {
  const kept = new Set(user.monsters.slice(0, 1));
  for (const role of FIGHT_ROLES) {
    const peers = user.monsters.filter(({ species }) => roleOf(world, species) === role);
    const keepBest = (strength: (monster: Monster) => number): void => {
      for (const monster of peers.toSorted((a, b) => strength(b) - strength(a)).slice(0, SHORTLIST)) kept.add(monster);
    };
    keepBest((monster) => strengthOf(missionStatsOf(world, monster)));
    keepBest(({ species }) => baseStrength(world, species));
  }
  return { ...user, monsters: user.monsters.filter((monster) => kept.has(monster)) };
}

/** What the shop sells that is stronger than everything cheaper of its role. */
function bargainsOf(world: World, user: User): [Monster, MonsterSource][] {
  const best = { striker: 0, giant: 0, wall: 0 };
  const onSale = world.monsterShop.filter(({ goods, stock }) => stock > 0 && !owns(user, goods));
  return onSale
    .sort((one, other) => one.price - other.price)
    .flatMap(({ goods: species, price }): [Monster, MonsterSource][] => {
      const [role, strength] = [roleOf(world, species), baseStrength(world, species)];
      if (strength <= best[role]) return [];
      best[role] = strength;
      return [
        [
          { species, level: 1 },
          { from: 'shop', price },
        ],
      ];
    });
}

/** On each trail: whatever comes, judged by the middle resident, or the strongest, which takes several tries to meet. */
function catchesOf(world: World, user: User): [Monster, MonsterSource][] {
  const { level } = trailEncounter(user);
  return TRAILS.flatMap((trail): [Monster, MonsterSource][] => {
    const residents = residentsOf(world, user, trail);
    const meeting = (rank: number, tries: number): [Monster, MonsterSource] => [
      { species: atRank(residents, rank), level },
      { from: 'trail', trail, tries },
    ];
    return owns(user, residents[0]) ? [] : [meeting(0.5, 1), meeting(1, residents.length)];
  });
}

/** Getting a monster, or having it, and training it to each level that it can reach. */
function trainingSteps(user: User, monster: Monster, source: MonsterSource): Step[] {
  const steps: Step[] = [];
  let cost = source.from === 'shop' ? source.price : 0;
  for (let level = monster.level; level <= MAX_LEVEL; level++) {
    const trained = { species: monster.species, level };
    const monsters =
      source.from === 'team'
        ? user.monsters.map((one) => (one === monster ? trained : one))
        : [...user.monsters, trained];
    steps.push({ type: 'monster', source, monster, level, cost, after: { ...user, monsters } });
    cost += upgradePrice(trained) ?? 0;
  }
  return source.from === 'team' ? steps.slice(1) : steps;
}

/** One potion of a kind for each member of the team. */
function potionSteps(world: World, user: User, teamSize: number): Step[] {
  return world.itemShop.flatMap(({ goods: potion, stock, price }): Step[] => {
    const quantity = Math.min(stock, teamSize - user.items[potion]);
    if (potion === 'monster_ball' || quantity <= 0) return [];
    const items = { ...user.items, [potion]: user.items[potion] + quantity };
    return [{ type: 'potions', potion, quantity, cost: quantity * price, after: { ...user, items } }];
  });
}

export function possibleSteps(world: World, user: User, teamSize: number): Step[] {
  const agent = shortlisted(world, user);
  const owned = agent.monsters.map((monster): [Monster, MonsterSource] => [monster, { from: 'team' }]);
  const prospects = [...owned, ...catchesOf(world, user), ...bargainsOf(world, user)];
  return [
    ...prospects.flatMap(([monster, source]) => trainingSteps(agent, monster, source)),
    ...potionSteps(world, agent, teamSize),
  ];
}
