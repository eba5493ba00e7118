import { boostedStats, type Fighter } from '../../../engine/rpg/fight/fighter.js';
import type { Side } from '../../../engine/rpg/state.js';
import type { Canvas } from '../../terminal/canvas.js';
import { inset, type Rect, splitRows } from '../../terminal/geometry.js';
import { type Span, styled, type Text, Theme } from '../../terminal/style.js';
import { drawPanel } from '../../widgets/panel.js';
import { bar } from '../../widgets/text.js';
import { BALL } from '../art/cast.js';
import { pictureOf } from '../art/pictures.js';
import { drawSprite, type Pose, SPRITE_HEIGHT, scaleFor } from '../art/sprite.js';
import { roleName } from '../display/tactics.js';
import { compact } from '../display/wording.js';
import type { Beat } from './playback.js';

/** One side of a fight, as it stands in this frame. */
export interface Corner {
  readonly side: Side;
  readonly title: string;
  readonly note?: Text;
  /** Written on the lawn. */
  readonly banner?: Text;
  /** None until it has entered. */
  readonly fighter: Fighter | undefined;
  readonly isCaught: boolean;
  readonly beat: Beat | undefined;
}

const TINTS = {
  hit: 203,
  fainted: 242,
  strength: 208,
  resilience: 39,
  healing: 77,
  healed: 77,
  guarded: 153,
  'wound-up': 220,
  'lost-balance': 229,
};

function poseOf(side: Side, fighter: Fighter, beat: Beat | undefined): Pose {
  const resting = fighter.hp === 0 ? { tint: TINTS.fainted, sunk: 0.25 } : {};
  if (!beat || !('side' in beat.event)) return resting;
  const { event, progress } = beat;
  const forwards = side === 'player' ? 1 : -1;
  const flicker = Math.floor(progress * 6) % 2 === 0;
  if (event.side !== side) {
    const lunge = event.type === 'hit' && progress < 0.5 ? Math.sin(progress * 2 * Math.PI) : 0;
    return { ...resting, shift: Math.round(6 * lunge) * forwards };
  }
  if (event.type === 'entered') return { shift: Math.round(-24 * (1 - progress)) * forwards };
  const tint = TINTS[event.type === 'drank' ? event.potion : event.type];
  return flicker ? { tint, shift: event.type === 'hit' ? -forwards : 0 } : {};
}

function healthOf(fighter: Fighter, hp: number, width: number): Text {
  const full = compact(fighter.stats.hp, 7);
  const figures = ` ${compact(hp, 7).padStart(full.length)}/${full}`;
  const fraction = hp / fighter.stats.hp;
  const style = fraction > 0.5 ? Theme.good : fraction > 0.2 ? Theme.warning : Theme.bad;
  return ['HP ', ...bar(fraction, width - 3 - figures.length, style), figures];
}

function statsLineOf(fighter: Fighter): Text {
  const { atk, def } = boostedStats(fighter);
  const shown = (label: string, value: number, isBoosted: boolean): Span =>
    isBoosted ? styled(`${label} ${value} ↑`, Theme.good) : styled(`${label} ${value}`, {});
  return [
    ...(fighter.role ? [roleName(fighter.role), '   '] : []),
    shown('ATK', atk, fighter.drunk.includes('strength')),
    '   ',
    shown('DEF', def, fighter.drunk.includes('resilience')),
  ];
}

function drawFigure(canvas: Canvas, stage: Rect, { side, isCaught, beat }: Corner, fighter: Fighter): void {
  if (side === 'enemy' && beat?.event.type === 'thrown') {
    const { progress } = beat;
    if (progress < 0.25) drawSprite(canvas, stage, pictureOf(fighter.species), { sunk: progress * 4, tint: 229 });
    drawSprite(canvas, stage, BALL, { shift: Math.round(2 * Math.sin(progress * 6 * Math.PI)) });
  } else if (isCaught) drawSprite(canvas, stage, BALL);
  else drawSprite(canvas, stage, pictureOf(fighter.species), poseOf(side, fighter, beat));
}

export function drawCorner(canvas: Canvas, area: Rect, corner: Corner): void {
  const { side, title, note, fighter, beat } = corner;
  const inside = inset(drawPanel(canvas, area, { title: fighter && title, note }), 1);
  if (!fighter) return;
  const height = SPRITE_HEIGHT * scaleFor({ ...inside, height: inside.height - 3 });
  const [, stage, lawn, text] = splitRows(inside, 'rest', height, 1, 2);
  drawFigure(canvas, stage, corner, fighter);
  canvas.fill(lawn, canvas.abilities.colour ? '▀' : '─', { fg: 28 });
  if (corner.banner) canvas.writeLines(lawn, [corner.banner], 'centre');
  let { hp } = fighter;
  if (beat && 'side' in beat.event && beat.event.type !== 'entered' && beat.event.side === side) {
    hp += Math.round((beat.before[side].hp - hp) * (1 - beat.progress));
    const figure = beat.event.type === 'hit' ? styled(`-${beat.event.damage}`, { ...Theme.bad, bold: true }) : '';
    canvas.writeLines({ ...stage, y: stage.y + Math.floor(3 * (1 - beat.progress)) }, [figure], 'right');
  }
  canvas.writeLines(text, [healthOf(fighter, hp, text.width), statsLineOf(fighter)]);
}
