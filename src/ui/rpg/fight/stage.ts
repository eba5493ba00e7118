import { isWild } from '../../../engine/rpg/fight/fight.js';
import { damageRange } from '../../../engine/rpg/fight/fighter.js';
import type { Joined, Side } from '../../../engine/rpg/state.js';
import type { Canvas } from '../../terminal/canvas.js';
import type { Rect } from '../../terminal/geometry.js';
import { inset, splitColumns, splitRows } from '../../terminal/geometry.js';
import type { Text } from '../../terminal/style.js';
import { styled, Theme } from '../../terminal/style.js';
import { drawPanel } from '../../widgets/panel.js';
import { separated, wrapAll } from '../../widgets/text.js';
import { SPRITE_HEIGHT, scaleFor } from '../art/sprite.js';
import { monsterName } from '../display/cards.js';
import { drawCorner } from './corner.js';
import type { Beat, FightPlayback } from './playback.js';

/** What the fight screen shows in one frame, apart from its menu. */
export interface FightPicture {
  readonly fight: Joined;
  readonly playback: FightPlayback;
  readonly beat: Beat | undefined;
  readonly banners: Partial<Record<Side, Text>>;
  readonly roster: readonly Text[];
}

const MENU_HEIGHT = 8;
const MISSION_MENU_WIDTH = 47;
/** What a corner holds besides its picture: borders, the lawn, HP and stats. */
const CORNER_TRIM = 5;

function noteOf({ fight, playback: { cast, fallen } }: FightPicture, side: Side): Text {
  const size = fight.mission?.teams[side].length ?? 1;
  const team = size > 1 ? `team ${'●'.repeat(size - fallen[side])}${'○'.repeat(fallen[side])}` : '';
  const nature = fight.mission
    ? `${isWild(fight) ? '' : 'boosted '}${cast.enemy.habit}`
    : `hits for ${damageRange(cast.enemy, cast.player).join('-')}`;
  return side === 'enemy' ? separated([styled(nature, Theme.muted), team]) : team;
}

function drawSide(canvas: Canvas, area: Rect, picture: FightPicture, side: Side): void {
  const { cast, offstage, pause } = picture.playback;
  const isEnemy = side === 'enemy';
  drawCorner(canvas, area, {
    side,
    beat: picture.beat,
    title: `${isEnemy && isWild(picture.fight) ? 'Wild ' : ''}${monsterName(cast[side])}`,
    note: noteOf(picture, side),
    banner: picture.banners[side],
    fighter: offstage.has(side) ? undefined : cast[side],
    isCaught: isEnemy && pause?.type === 'ended' && pause.ending === 'caught',
  });
}

function drawLog(canvas: Canvas, area: Rect, { roster, playback }: FightPicture): void {
  const rosterHeight = roster.length + 2;
  const hasRoster = roster.length > 0 && !playback.pause && area.height >= rosterHeight + MENU_HEIGHT;
  const [above, below] = splitRows(area, hasRoster ? rosterHeight : 0, 'rest');
  canvas.writeLines(inset(drawPanel(canvas, above, { title: 'Teams' }), 1), roster);
  const inside = inset(drawPanel(canvas, below), 1);
  canvas.writeLines(inside, wrapAll(playback.log.slice(-inside.height), inside.width).slice(-inside.height));
}

/** Draws the two corners and the log, and returns the area that is left for the menu. */
export function drawFight(canvas: Canvas, area: Rect, picture: FightPicture): Rect {
  const room = { width: area.width / 2 - 4, height: area.height - MENU_HEIGHT - CORNER_TRIM };
  const spriteHeight = SPRITE_HEIGHT * Math.max(1, scaleFor(room));
  const [top, bottom] = splitRows(area, spriteHeight + CORNER_TRIM + Number(room.height > spriteHeight), 'rest');
  const [playerCorner, enemyCorner] = splitColumns(top, 'rest', 'rest');
  const menuWidth = Math.max(picture.fight.mission ? MISSION_MENU_WIDTH : 0, area.width >> 1);
  const [menu, log] = splitColumns(bottom, menuWidth, 'rest');
  drawSide(canvas, playerCorner, picture, 'player');
  drawSide(canvas, enemyCorner, picture, 'enemy');
  drawLog(canvas, log, picture);
  return menu;
}
