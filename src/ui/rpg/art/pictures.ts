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

const generated = new WeakMap<Species, Sprite>();

export function pictureOf(goods: Goods): Sprite {
  if (isItem(goods)) return ITEM_PICTURES[goods];
  const picture = DRAWN_MONSTERS.get(goods.name.toLowerCase()) ?? generated.get(goods) ?? generatedSprite(goods.name);
  generated.set(goods, picture);
  return picture;
}
