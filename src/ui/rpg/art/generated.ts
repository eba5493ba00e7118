import { deriveSeed, Random } from '../../../engine/random.js';
import { SPRITE_HEIGHT, SPRITE_WIDTH, type Sprite, sprite } from './sprite.js';

const HALF = SPRITE_WIDTH / 2;
const ROWS = SPRITE_HEIGHT * 2;

/** Body, shade and belly. */
const COATS = [
  [203, 124, 223],
  [208, 130, 229],
  [178, 136, 229],
  [112, 64, 193],
  [35, 22, 157],
  [43, 30, 159],
  [39, 25, 153],
  [69, 19, 189],
  [135, 55, 183],
  [170, 90, 225],
  [211, 161, 224],
  [137, 94, 187],
  [247, 240, 253],
];
const TRIMS = [196, 214, 220, 46, 45, 201, 141, 250];

/** Parts are rows of pixels, of the left half. */
const CROWNS = [
  'd.. dd. .dd',
  'bb. bcb bcb',
  '.e. .b. ..b',
  '..d d.d ddd',
  'a.. aa. ada',
  'ee. eeb ..b',
  '.d. .d. ddd',
];
const EYES = ['wk kk', 'ww wk', 'bb ek', 'kk kw', 'k. wk', 'ee ek'];
const MOUTHS = ['k.. .kk', 'kkk .w.', '..d .dd', 'kwk .kk', '.kk k..', '.kk .kd'];
const ARMS = ['d.. dd. ddb .db', '..a .aa aa. d..', 'a.a aaa .aa ..a', 'e.. ee. .ee eee', '... aaa ab. ...'];
const FEET = ['.aa. bbb.', 'b.b. b.b.', '.aa. dad.', '.a.a a.a.', '.bb. ddd.'];

/** A symmetric creature of parts that its name picks, so that it is always the same. */
export function generatedSprite(name: string): Sprite {
  const random = new Random([...name].reduce((seed, letter) => deriveSeed(seed, letter.codePointAt(0) ?? 0), 0));
  const grid = Array.from({ length: ROWS }, () => Array<string>(HALF).fill('.'));
  const stamp = (parts: readonly string[], left: number, top: number): void => {
    for (const [y, row] of random.pick(parts).split(' ').entries()) {
      for (const [x, pixel] of [...row].entries()) if (pixel !== '.') grid[top + y][left + x] = pixel;
    }
  };
  const [top, bottom] = [random.between(3, 4), ROWS - 3];
  const [head, waist, hips] = [random.between(5, 7), random.between(4, 7), random.between(5, 7)];
  const belly = random.between(0, 4);
  for (let y = top; y <= bottom; y++) {
    const rounding = y === top || y === bottom ? 1 : 0;
    const width = (y <= top + 5 ? head : y <= top + 7 ? waist : hips) - rounding;
    for (let x = HALF - width; x < HALF; x++) {
      const isSpot = random.fraction() < 0.08;
      const isBelly = y > top + 6 && x >= HALF - belly;
      grid[y][x] = isBelly ? 'c' : isSpot || (x === HALF - width && y > top + 3) ? 'b' : 'a';
    }
  }
  stamp(CROWNS, HALF - head + random.between(-1, 2), top - 3);
  stamp(EYES, HALF - random.between(3, 4), top + 2);
  stamp(MOUTHS, HALF - 3, top + 5);
  stamp(ARMS, HALF - waist - 3, top + 5);
  stamp(FEET, HALF - hips + 1, bottom + 1);
  const colours = [...random.pick(COATS), random.pick(TRIMS), random.pick(TRIMS)];
  return sprite(colours, grid.map((row) => row.join('')).join(' '));
}
