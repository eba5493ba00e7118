import { widthOf } from '../../terminal/glyphs.js';
import { PLAIN, type Span, type Style, styled, Theme } from '../../terminal/style.js';
import { fit, wrap } from '../../widgets/text.js';
import { inSeatColour } from '../seats.js';
import type { LogEntry } from './store.js';

/** The mark tells the kinds apart without colour. */
const KINDS: Record<LogEntry['kind'], { mark: string; style: Style }> = {
  stdout: { mark: ' ', style: PLAIN },
  stderr: { mark: 'E', style: Theme.bad },
  warning: { mark: 'W', style: Theme.warning },
  dropped: { mark: ' ', style: Theme.muted },
  move: { mark: ' ', style: Theme.muted },
  event: { mark: '*', style: Theme.strong },
  fault: { mark: '!', style: { ...Theme.bad, bold: true } },
};

export interface RowLook {
  readonly names: readonly string[];
  readonly nameWidth: number;
  readonly turnWidth: number;
  readonly width: number;
  /** The turn on screen, whose lines stand out. */
  readonly turn: number;
  readonly wraps: boolean;
  /** Characters scrolled out to the left. */
  readonly shift: number;
  readonly highlight?: RegExp;
  readonly hit?: LogEntry;
}

function highlighted(text: string, style: Style, pattern: RegExp | undefined): Span[] {
  const found = pattern?.exec(text);
  if (!found) return [styled(text, style)];
  const after = text.slice(found.index + found[0].length);
  return [
    styled(text.slice(0, found.index), style),
    styled(found[0], { ...style, inverse: true }),
    styled(after, style),
  ];
}

export function rowsOf(entry: LogEntry, look: RowLook): Span[][] {
  const { mark, style } = KINDS[entry.kind];
  const prefix = [
    styled(entry === look.hit ? '>' : ' ', Theme.title),
    styled(`${String(entry.turn).padStart(look.turnWidth)} `, entry.turn === look.turn ? Theme.strong : Theme.muted),
    ...fit(inSeatColour(entry.seat, look.names[entry.seat]), look.nameWidth),
    styled(` ${mark} `, style),
  ];
  const indent = widthOf(prefix);
  const room = Math.max(1, look.width - indent);
  if (!look.wraps)
    return [[...prefix, ...highlighted(entry.text.slice(look.shift, look.shift + 4 * room), style, look.highlight)]];
  const lines = wrap(highlighted(entry.text, style, look.highlight), room);
  return lines.map((line, index) => [...(index === 0 ? prefix : fit('', indent)), ...line]);
}
