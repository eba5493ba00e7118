import { levelOf } from '../../engine/bomber/display/sketch.js';
import type { Abilities } from '../terminal/canvas.js';

// The full block is left out: on the board it is a solid wall.
const BARS = '▁▂▃▄▅▆▇';
const ASCII_BARS = '_,-~=^"';

/** A bar whose height is a level from 0 to 6. */
export function levelGlyph(level: number, { unicode }: Abilities): string {
  return (unicode ? BARS : ASCII_BARS)[level];
}

/** A bar for each value, scaled from the lowest of `scale` to the highest. A missing value leaves a gap. */
export function sparkline(
  values: readonly (number | undefined)[],
  abilities: Abilities,
  scale: readonly (number | undefined)[] = values,
): string {
  const known = scale.filter((value) => value !== undefined);
  const [lowest, highest] = [Math.min(...known), Math.max(...known)];
  const bar = (value: number): string => levelGlyph(levelOf(value, { lowest, highest }), abilities);
  return values.map((value) => (value === undefined ? ' ' : bar(value))).join('');
}
