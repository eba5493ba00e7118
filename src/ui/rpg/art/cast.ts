import { type Sprite, sprite } from './sprite.js';

// biome-ignore format: a picture
export const AGENT_P: Sprite = sprite([37, 30, 94, 208, 52], `
  ......cccc
  ......cccc
  ......eeee
  ...ccccccc
  .....aaaaa
  .....awwaa
  .....awkaa
  .....aaddd
  ....dddddd
  .....bdddd
  ....aaaaaa
  ...aabaaaa
  ...a.baaaa
  .....baaaa
  ......a...
  ....dddd..`);

// biome-ignore format: a picture
export const DR_SPAKBOR: Sprite = sprite([252, 245, 180, 129, 46], `
  ...b..b.b.
  ....bbbbbb
  ..bbbbcccc
  ...bbccccc
  ..bbckkkcc
  ....deeedd
  ....dekedc
  ....cdddcc
  .....ckccc
  .....cckwk
  ......cccc
  ...aaaabdd
  ..aaaaaabd
  .aabaaaabd
  .aa.aaaaab
  .dd.aaaaab`);

// biome-ignore format: a picture
export const BALL: Sprite = sprite([35, 22, 250, 220, 240], `
  ..........
  ..........
  ..........
  ..........
  ..........
  ..........
  ........aa
  ......aaaa
  ......awaa
  .....aaaaa
  .....bbbbd
  .....eeeed
  .....ccccc
  ......cccc
  ......cccc
  ........cc`);

// biome-ignore format: a picture
export const FLASK: Sprite = sprite([203, 124, 250, 137, 153], `
  ..........
  ..........
  ........dd
  .......cdd
  .......ccc
  ........c.
  ........c.
  .......c..
  ......c...
  .....caaaa
  ....cawaaa
  ....cawaaa
  ....caaaaa
  ....cbaaaa
  .....cbbbb
  ......cccc`);

// biome-ignore format: a picture
export const RANGER: Sprite = sprite([64, 58, 180, 94, 220], `
  .......ddd
  ......dddd
  ......eeee
  ..dddddddd
  ....kkcccc
  ....kccccc
  ....kcwkcc
  ....kccccc
  ....kkcckk
  ....kk.ccc
  ....aaaaee
  ...aaaaaae
  ..aabaddaa
  ..aabaaaaa
  ..cc.ddddd
  .....bbb..`);

// biome-ignore format: a picture
export const TINKER: Sprite = sprite([25, 238, 137, 166, 51], `
  .....d.d.d
  ....dddddd
  ....dddddd
  ....bbbbbb
  ....beeebb
  ....bekebc
  ....cbbbcc
  .....ccccc
  .....ckwww
  ......cccc
  ...wwwawww
  ..wwwwawww
  ..ww.aaaaa
  ..cc.aaadd
  .....aaaaa
  .....bbb..`);
