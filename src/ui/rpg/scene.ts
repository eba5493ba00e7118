import { centred, inset, splitColumns } from '../terminal/geometry.js';
import type { Text } from '../terminal/style.js';
import { drawPanel } from '../widgets/panel.js';
import { wrapAll } from '../widgets/text.js';
import { drawSprite, SPRITE_HEIGHT, SPRITE_WIDTH, type Sprite } from './art/sprite.js';
import { framed } from './frame.js';
import type { Session } from './session.js';

export interface Scene {
  readonly title: string;
  readonly portrait: Sprite;
  readonly paragraphs: readonly Text[];
}

/** Pages of story, each beside a portrait. */
export function showScenes(session: Session, [scene, ...rest]: readonly Scene[], then?: () => void): void {
  const goOn = (): void => {
    session.app.pop(view);
    if (rest.length > 0) showScenes(session, rest, then);
    else then?.();
  };
  const view = framed(session, {
    title: () => 'Danville',
    draw(canvas, area): void {
      const scale = area.width >= 120 && area.height >= 24 ? 2 : 1;
      const stage = centred(drawPanel(canvas, area, { title: scene.title }), 56 + 34 * scale, area.height);
      const [left, right] = splitColumns(inset(stage, 1), SPRITE_WIDTH * scale + 2, 'rest');
      const spaced = scene.paragraphs.flatMap((paragraph) => ['', paragraph]).slice(1);
      const lines = wrapAll(spaced, right.width - 2);
      drawSprite(canvas, centred(left, left.width, SPRITE_HEIGHT * scale), scene.portrait);
      canvas.writeLines(centred(right, right.width - 2, lines.length), lines);
    },
    bindings: () => [{ keys: ['enter', 'escape', ' '], hint: 'continue', run: goOn }],
  });
  session.app.push(view);
}
