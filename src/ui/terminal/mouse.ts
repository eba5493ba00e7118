import type { Rect } from './geometry.js';
import type { Key } from './keys.js';

export interface MouseEvent {
  /** Only the left button clicks and drags. */
  readonly action: 'click' | 'drag' | 'wheel-up' | 'wheel-down';
  readonly x: number;
  readonly y: number;
}

/** What the mouse does in a part of the screen. Places count from that part's corner. */
export interface MouseHandlers {
  /** With `press`, a click can stand for a key. */
  click?(x: number, y: number, press: (key: Key) => void): void;
  /** The button went down here and is still held. The place may lie outside. */
  drag?(x: number, y: number): void;
  /** -1 is up. */
  wheel?(direction: 1 | -1): void;
}

/** How far a notch of the wheel scrolls text. */
export const WHEEL_ROWS = 3;

const ACTIONS: Record<number, MouseEvent['action']> = { 0: 'click', 32: 'drag', 64: 'wheel-up', 65: 'wheel-down' };
const MODIFIER_BITS = 4 | 8 | 16;
/** The oldest terminals send each number as a character, moved up by this much. */
const OLD_FORM_OFFSET = 32;

export function mouseEventOf(stroke: string): MouseEvent | undefined {
  const sequence = stroke[0] === '\x1b' ? stroke.slice(1) : '';
  const numbers = /^\[M[ -~]{3}$/.test(sequence)
    ? [...sequence.slice(2)].map((character) => character.charCodeAt(0) - OLD_FORM_OFFSET)
    : /^\[<(\d+);(\d+);(\d+)M$/.exec(sequence)?.slice(1).map(Number);
  const action = numbers && ACTIONS[numbers[0] & ~MODIFIER_BITS];
  return action && { action, x: numbers[1] - 1, y: numbers[2] - 1 };
}

/** The parts of the last frame that answer to the mouse. The one drawn last lies on top. */
export class MouseTargets {
  private targets: { readonly area: Rect; readonly handlers: MouseHandlers }[] = [];
  private held: (typeof this.targets)[number] | undefined;

  add(area: Rect, handlers: MouseHandlers): void {
    this.targets.push({ area, handlers });
  }

  clear(): void {
    this.targets = [];
  }

  handle({ action, x, y }: MouseEvent, press: (key: Key) => void): void {
    if (action === 'drag') return this.held?.handlers.drag?.(x - this.held.area.x, y - this.held.area.y);
    const target = this.targets.findLast(
      ({ area, handlers }) =>
        handlers[action === 'click' ? 'click' : 'wheel'] &&
        x >= area.x &&
        y >= area.y &&
        x < area.x + area.width &&
        y < area.y + area.height,
    );
    if (action !== 'click') return target?.handlers.wheel?.(action === 'wheel-up' ? -1 : 1);
    this.held = target;
    target?.handlers.click?.(x - target.area.x, y - target.area.y, press);
  }
}
