import { HEAT_COLOURS } from '../../../engine/bomber/display/colours.js';
import { formatPoint } from '../../../engine/bomber/display/describe.js';
import type { Frame } from '../../../engine/bomber/display/frame.js';
import { shortNumber } from '../../../engine/bomber/display/numbers.js';
import type { Sketch } from '../../../engine/bomber/display/sketch.js';
import type { Canvas } from '../../terminal/canvas.js';
import type { Text } from '../../terminal/style.js';
import { heatBar } from './drawn.js';

export function heatLegend({ heatScale }: Sketch, canvas: Canvas): Text {
  if (!heatScale) return '';
  const ramp = HEAT_COLOURS.map((_, level) => heatBar(level, canvas.abilities));
  return [`${shortNumber(heatScale.lowest, 7)} `, ...ramp, ` ${shortNumber(heatScale.highest, 7)}`];
}

/** Such as "(3,4): 0 1 2 5", for each cell with more players than it is sure to name. */
export function crowdsOf(frame: Frame, cellWidth: number): string[] {
  return [...frame.state.position.keys()].flatMap((seat) => {
    const { x, y } = frame.placeOf(seat);
    const { players, bomb } = frame.cell(x, y);
    // A bomb's count or the danger takes two characters.
    const isCrowded = (): boolean => players.length > cellWidth - (bomb || frame.burnsIn(x, y) > 0 ? 2 : 0);
    return players[0] === seat && players.length > 1 && isCrowded()
      ? `${formatPoint({ x, y })}: ${players.join(' ')}`
      : [];
  });
}
