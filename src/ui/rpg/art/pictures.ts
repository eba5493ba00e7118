import { type Goods, type Item, isItem, type Species } from '../../../engine/rpg/world.js';
import { BALL, FLASK } from './cast.js';
import { generatedSprite } from './generated.js';
import { DRAWN_MONSTERS } from './monsters.js';
import type { Sprite } from './sprite.js';

function flaskOf(liquid: number, shade: number): Sprite {
  return { ...FLASK, colours: [liquid, shade, ...FLASK.colours.slice(2)] };
}

const ITEM_PICTURES: Record<Item, Sprite> = {
  strength: FLASK,
  resilience: flaskOf(39, 25),
  healing: flaskOf(77, 28),
  monster_ball: BALL,
};

const LETTERS_THAT_COUNT = 1024;
const known = new WeakMap<Species, Sprite>();

export function pictureOf(goods: Goods): Sprite {
  if (isItem(goods)) return ITEM_PICTURES[goods];
  const name = goods.name.slice(0, LETTERS_THAT_COUNT);
  const picture = known.get(goods) ?? DRAWN_MONSTERS.get(name.toLowerCase()) ?? generatedSprite(name);
  known.set(goods, picture);
  return picture;
}
