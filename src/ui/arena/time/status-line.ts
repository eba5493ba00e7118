import { firstDifference } from '../../../engine/bomber/display/difference.js';
import { marksOf } from '../../../engine/bomber/display/incidents.js';
import type { Playback } from '../../../engine/bomber/display/playback.js';
import type { Canvas } from '../../terminal/canvas.js';
import type { Rect } from '../../terminal/geometry.js';
import { type Span, styled, type Text, Theme } from '../../terminal/style.js';
import { drawHeader } from '../../widgets/panel.js';
import { separated } from '../../widgets/text.js';
import { isRunning, type Showing } from '../showing.js';
import { drawTimeline } from './timeline-bar.js';

/** A live match's timeline grows by this many turns at a time, since few matches reach their limit. */
const TIMELINE_STEP = 100;

export function modeOf(showing: Showing, { turn, playing, wantedTurn }: Playback): Span {
  const { turns } = showing.match.timeline;
  if (!isRunning(showing) && turn === turns) return styled('ENDED', Theme.strong);
  if (wantedTurn > turn) return styled(`GOING TO ${wantedTurn}`, Theme.title);
  if (!playing) return styled('PAUSED', { ...Theme.warning, bold: true });
  return isRunning(showing) && turn >= turns - 1
    ? styled('LIVE', { ...Theme.good, bold: true })
    : styled('REPLAY', Theme.title);
}

/** A `message` takes the place of the match's name. */
export function drawStatusLine(
  canvas: Canvas,
  area: Rect,
  showing: Showing,
  playback: Playback,
  { message, watching = '' }: { message?: string; watching?: string },
): void {
  const { match, title } = showing;
  const { map, seed, turnLimit } = match.setup;
  const { turn, speed } = playback;
  const about = message
    ? [styled(message, Theme.warning)]
    : [
        styled(title ?? (watching ? '' : 'blastdeck'), Theme.title),
        map.name,
        styled(seed === null ? '' : `seed ${seed}`, Theme.muted),
        styled(watching, Theme.accent),
      ];
  const pace = speed === Infinity ? 'unpaced' : `${speed} turn${speed === 1 ? '' : 's'}/s`;
  const progress = `turn ${turn}/${isRunning(showing) ? turnLimit : match.timeline.turns}`;
  drawHeader(canvas, area, separated(about), separated([progress, modeOf(showing, playback), pace]));
}

function comparisonOf({ match, previous }: Showing): { differsAt?: number; note: Text } {
  if (!previous) return { note: '' };
  const difference = firstDifference(match.timeline, previous.timeline);
  const shared = Math.min(match.timeline.turns, previous.timeline.turns);
  if (!difference) return { note: styled(`same as the last run up to turn ${shared}`, Theme.muted) };
  const who = difference.seats.map((seat) => match.shownNames[seat]).join(', ');
  return {
    differsAt: difference.turn,
    note: styled(`differs from the last run at turn ${difference.turn} (${who})`, Theme.warning),
  };
}

export function drawProgress(
  canvas: Canvas,
  area: Rect,
  showing: Showing,
  playback: Playback,
  hits: readonly number[],
  jumpTo: (turn: number) => void,
): void {
  const { match } = showing;
  const played = match.timeline.turns;
  const reach = (Math.floor(Math.max(played, playback.wantedTurn) / TIMELINE_STEP) + 1) * TIMELINE_STEP;
  const length = isRunning(showing) ? Math.min(reach, match.setup.turnLimit) : played;
  drawTimeline(canvas, area, {
    turn: playback.turn,
    hits,
    played,
    length,
    incidents: marksOf(match),
    ...comparisonOf(showing),
    jumpTo,
  });
}
