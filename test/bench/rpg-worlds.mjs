// Worlds for the balance benchmark and its test.
import { Random } from '../../dist/src/engine/random.js';
import { emptyWorld, ITEMS } from '../../dist/src/engine/rpg/world.js';

function worldOf(rows) {
  const world = emptyWorld();
  world.species.push(...rows.map(([atk, def, hp], id) => ({ id, name: `Species ${id}`, atk, def, hp })));
  return world;
}

/** Five equal species, a far stronger one that is not for sale, and no balls in the shop. */
export function lopsidedWorld() {
  const world = worldOf([...Array(5).fill([100, 10, 600]), [500, 50, 3000]]);
  world.monsterShop.push(...world.species.slice(0, 5).map((goods) => ({ goods, stock: 10, price: 500 })));
  return world;
}

const anySize = (random, highest) => Math.round(highest ** random.fraction());

/** Ways to draw a species' ATK, DEF and HP. */
const SHAPES = [
  (random) => [random.between(50, 300), random.between(0, 50), random.between(100, 1200)],
  (random) => [anySize(random, 99_999), random.between(0, 50), anySize(random, 99_999)],
  (random) => [random.between(1, 3), random.pick([0, 50, 999]), random.between(50_000, 99_999)],
  (random) => [random.between(5000, 99_999), 0, random.between(1, 20)],
  (random) => (random.fraction() < 0.15 ? [9999, 50, 9999] : [20, 10, 100]),
  () => [100, 10, 600],
];

/** The seed picks the shape of the stats, and a shop that is full, thin or empty, and cheap or dear. */
export function generatedWorld(size, seed) {
  const random = new Random(seed * 1000 + size);
  const world = worldOf(Array.from({ length: size }, () => SHAPES[seed % SHAPES.length](random)));
  const [share, dearest] = [random.pick([0, 0.5, 1]), random.pick([100, 1000, 100_000])];
  const shelf = (all) =>
    all
      .filter(() => random.fraction() < share)
      .map((goods) => ({ goods, stock: random.between(0, 10), price: random.between(0, dearest) }));
  world.monsterShop.push(...shelf(world.species));
  world.itemShop.push(...shelf(ITEMS));
  return world;
}
