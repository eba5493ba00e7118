import type { Canvas } from '../../terminal/canvas.js';
import { centred, inset, type Rect, splitColumns, splitRows } from '../../terminal/geometry.js';
import { styled, type Text } from '../../terminal/style.js';
import { drawPanel } from '../../widgets/panel.js';
import { wrapAll } from '../../widgets/text.js';
import { AGENT_P, DR_SPAKBOR, RANGER, TINKER } from '../art/cast.js';
import { drawSprite, SPRITE_HEIGHT, SPRITE_WIDTH, type Sprite } from '../art/sprite.js';
import { framed } from './frame.js';
import type { Session } from './session.js';

type Speaker = 'p' | 'sari' | 'bo' | 'doctor';

const SPEAKERS: Record<Speaker, { name: string; portrait: Sprite; colour: number }> = {
  p: { name: "Agent P's card", portrait: AGENT_P, colour: 37 },
  sari: { name: 'Sari', portrait: RANGER, colour: 70 },
  bo: { name: 'Bo', portrait: TINKER, colour: 172 },
  doctor: { name: 'Dr. Spakbor', portrait: DR_SPAKBOR, colour: 135 },
};

/** What the narrator tells, or what somebody says. */
export type SceneLine = string | readonly [speaker: Speaker, words: string];

export interface Scene {
  readonly title: string;
  readonly lines: readonly SceneLine[];
}

function paragraphOf(line: SceneLine): Text {
  if (typeof line === 'string') return line;
  const { name, colour } = SPEAKERS[line[0]];
  return [styled(`${name}: `, { fg: colour, bold: true }), line[1]];
}

/** The first two who speak stand beside the text: one above the other, or on either side where there is room. */
function drawScene(canvas: Canvas, inside: Rect, { lines }: Scene): void {
  const speakers = [...new Set(lines.flatMap((line) => (typeof line === 'string' ? [] : [line[0]])))].slice(0, 2);
  const portraits = (speakers.length > 0 ? speakers : ['p' as const]).map((speaker) => SPEAKERS[speaker].portrait);
  const scale = inside.width >= 160 && inside.height >= 24 ? 2 : 1;
  const [width, isWide] = [SPRITE_WIDTH * scale + 2, inside.width >= 108];
  const stage = centred(inside, 66 + 2 * width, inside.height);
  const [left, middle, right] = splitColumns(stage, width, 'rest', isWide ? width : 0);
  const places = isWide ? [left, right] : splitRows(left, ...portraits.map(() => 'rest' as const));
  for (const [index, portrait] of portraits.entries()) {
    drawSprite(canvas, centred(places[index], width, SPRITE_HEIGHT * scale), portrait);
  }
  const text = inset(middle, 1);
  const spaced = wrapAll(lines.flatMap((line) => ['', paragraphOf(line)]).slice(1), text.width);
  const shown = spaced.length <= text.height ? spaced : wrapAll(lines.map(paragraphOf), text.width);
  canvas.writeLines(centred(text, text.width, shown.length), shown);
}

/** Pages of story. Esc skips those that are left. */
export function showScenes(session: Session, [scene, ...rest]: readonly Scene[], then?: () => void): void {
  if (!scene) return then?.();
  const goOn = (next: readonly Scene[]): void => {
    session.app.pop(view);
    showScenes(session, next, then);
  };
  const view = framed(session, {
    title: () => 'Danville',
    draw(canvas, area): void {
      drawScene(canvas, drawPanel(canvas, area, { title: scene.title }), scene);
      canvas.onMouse(area, { click: (_x, _y, press) => press('enter') });
    },
    bindings: () => [
      { keys: ['enter', ' '], hint: 'continue', run: () => goOn(rest) },
      { keys: ['escape'], hint: 'skip', run: () => goOn([]) },
    ],
  });
  session.app.push(view);
}
