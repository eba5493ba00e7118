import { type Span, styled } from '../terminal/style.js';

/** By seat. Middle tones, which read on a dark background and on a light one. */
export const SEAT_COLOURS: readonly number[] = [33, 198, 34, 178, 135, 37, 208, 207, 106, 67];

export function seatBadge(seat: number, text: string = String(seat)): Span {
  return styled(text, { fg: 16, bg: SEAT_COLOURS[seat] });
}

export function inSeatColour(seat: number, text: string): Span {
  return styled(text, { fg: SEAT_COLOURS[seat] });
}
