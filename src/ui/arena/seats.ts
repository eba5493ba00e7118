import { SEAT_COLOURS } from '../../engine/bomber/display/colours.js';
import { type Span, styled } from '../terminal/style.js';

export function seatBadge(seat: number, text: string = String(seat)): Span {
  return styled(text, { fg: 16, bg: SEAT_COLOURS[seat], standsOut: true });
}

export function inSeatColour(seat: number, text: string): Span {
  return styled(text, { fg: SEAT_COLOURS[seat] });
}
