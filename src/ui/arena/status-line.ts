import type { Match } from '../../engine/bomber/match.js';
import type { Canvas } from '../terminal/canvas.js';
import type { Rect } from '../terminal/geometry.js';
import { type Span, styled, Theme } from '../terminal/style.js';
import { drawHeader } from '../widgets/panel.js';
import { separated } from '../widgets/text.js';
import type { Playback } from './playback.js';

function modeOf({ timeline }: Match, { turn, playing }: Playback, isLive: boolean): Span {
  if (!isLive && turn === timeline.turns) return styled('ENDED', Theme.strong);
  if (!playing) return styled('PAUSED', { ...Theme.warning, bold: true });
  return isLive && turn >= timeline.turns - 1
    ? styled('LIVE', { ...Theme.good, bold: true })
    : styled('REPLAY', Theme.title);
}

/** A `message` takes the place of the match's name until the next key. */
export function drawStatusLine(
  canvas: Canvas,
  area: Rect,
  match: Match,
  playback: Playback,
  isLive: boolean,
  message?: string,
): void {
  const { map, seed, turnLimit } = match.setup;
  const { turn, speed } = playback;
  const about = message
    ? [styled(message, Theme.warning)]
    : [map.name, styled(seed === null ? '' : `seed ${seed}`, Theme.muted)];
  const pace = speed === Infinity ? 'unpaced' : `${speed} turn${speed === 1 ? '' : 's'}/s`;
  const progress = `turn ${turn}/${isLive ? turnLimit : match.timeline.turns}`;
  drawHeader(
    canvas,
    area,
    separated([styled('blastdeck', Theme.title), ...about]),
    separated([progress, modeOf(match, playback, isLive), pace]),
  );
}
