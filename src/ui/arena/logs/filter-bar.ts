import { describeTerm } from '../../../engine/bomber/logs/filter.js';
import { describeHits } from '../../../engine/bomber/logs/hits.js';
import type { Canvas } from '../../terminal/canvas.js';
import { inset, type Rect, splitColumns, splitRows } from '../../terminal/geometry.js';
import { widthOf } from '../../terminal/glyphs.js';
import { type Span, styled, Theme } from '../../terminal/style.js';
import { fit } from '../../widgets/text.js';
import type { LogState } from './state.js';

const MAX_CHIP_WIDTH = 22;

interface Chip {
  readonly text: Span[];
  remove?(): void;
}

function chipsOf(log: LogState): Chip[] {
  const { filter, view, host } = log;
  const chip = (text: string, remove: () => void): Chip => ({
    text: [
      styled('[', Theme.muted),
      ...fit(styled(text, Theme.accent), Math.min(widthOf(text), MAX_CHIP_WIDTH)),
      styled(']', Theme.muted),
    ],
    remove,
  });
  const hits = describeHits(view, log.pane.chosen ?? { turn: log.answeredTurn, row: Infinity });
  return [
    ...filter.terms.map((term) => chip(describeTerm(term, host.showing.match.shownNames), () => log.toggle(term))),
    ...(filter.search ? [chip(`search ${filter.search}`, () => log.change({ search: '' }))] : []),
    ...(hits ? [{ text: [styled(hits, Theme.strong)] }] : []),
  ];
}

/** Draws the filters, the count of hits and what is being typed at the bottom of `area`, and returns the rest. */
export function drawFilterBar(canvas: Canvas, area: Rect, log: LogState): Rect {
  const { prompt } = log;
  let [x, y] = [0, 0];
  const placed = chipsOf(log).map((chip) => {
    const width = Math.min(widthOf(chip.text), area.width - 2);
    if (x + width > area.width - 2) [x, y] = [0, y + 1];
    x += width + 1;
    return { ...chip, x: x - width - 1, y, width };
  });
  const wanted = placed.length > 0 ? y + 1 : 0;
  const [rest, bar, line] = splitRows(area, 'rest', Math.min(wanted, Math.max(1, area.height >> 2)), prompt ? 1 : 0);
  for (const chip of placed) {
    // The newest filters and the hits stay in view.
    const box = { x: bar.x + 1 + chip.x, y: bar.y + chip.y - (wanted - bar.height), width: chip.width, height: 1 };
    if (box.y < bar.y) continue;
    canvas.writeLines(box, [chip.text]);
    canvas.onMouse(box, { click: chip.remove });
  }
  if (!prompt) return rest;
  const [purpose, input] = splitColumns(inset(line, 1), 8, 'rest');
  canvas.writeLines(purpose, [styled(`${prompt.purpose}:`, Theme.title)]);
  prompt.input.draw(canvas, input);
  if (prompt.input.value === '') {
    const hint = prompt.purpose === 'filter' ? 'text, a|b, or !text to hide' : 'text, or a|b';
    canvas.write(input.x + 1, input.y, styled(hint, Theme.muted), input.width - 1);
  }
  return rest;
}
