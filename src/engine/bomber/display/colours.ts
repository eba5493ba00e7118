import type { DrawingColour } from '../drawing.js';

// Colours are numbers of the 256-colour palette. These are middle tones, with a contrast of 3 on black and on white.

/** By seat. */
export const SEAT_COLOURS: readonly number[] = [33, 198, 28, 136, 135, 30, 166, 164, 64, 67];

export const PEN_COLOURS: Readonly<Record<DrawingColour, number>> = {
  red: 196,
  orange: 166,
  yellow: 136,
  green: 28,
  cyan: 31,
  blue: 69,
  purple: 135,
  pink: 200,
  grey: 244,
};

/** By the order in which a bot first named its plots. */
export const PLOT_COLOURS: readonly number[] = [31, 166, 28, 200, 69, 136, 135, 196];

/**
 * Backgrounds from the lowest value to the highest: violet, since warm colours mean fire and the first seat is blue.
 * Even the lowest differs from bare floor, since it is only the lowest of its turn.
 */
export const HEAT_COLOURS: readonly number[] = [54, 55, 61, 103, 140, 146, 189];

/** The text's colour, and the background's. */
export interface ColourPair {
  readonly fg: number;
  readonly bg: number;
}

export const BOARD_COLOURS: {
  readonly floor: number;
  readonly solid: number;
  readonly breakable: ColourPair;
  /** By the turns that it has left. */
  readonly flare: Readonly<Record<1 | 2, ColourPair>>;
  readonly powerUp: Readonly<Record<'Bomb+' | 'Power+', ColourPair>>;
} = {
  floor: 240,
  solid: 242,
  breakable: { fg: 137, bg: 94 },
  flare: { 1: { fg: 208, bg: 88 }, 2: { fg: 226, bg: 202 } },
  powerUp: { 'Bomb+': { fg: 231, bg: 30 }, 'Power+': { fg: 231, bg: 127 } },
};

/** For a cell that burns in so many turns. */
export function dangerColours(turns: number): ColourPair {
  return turns <= 2 ? { fg: 231, bg: 160 } : { fg: 16, bg: turns <= 5 ? 209 : 223 };
}

export function heatColours(level: number): ColourPair {
  return { fg: level < 3 ? 253 : 233, bg: HEAT_COLOURS[level] };
}

/** A palette colour from 16 up as `#rrggbb`, for a browser. */
export function cssColour(colour: number): string {
  const cube = (step: number): number => (step === 0 ? 0 : 55 + 40 * step);
  const channels = [36, 6, 1].map((unit) =>
    colour >= 232 ? 8 + 10 * (colour - 232) : cube(Math.floor((colour - 16) / unit) % 6),
  );
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}
