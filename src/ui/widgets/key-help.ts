import type { Canvas } from '../terminal/canvas.js';
import { inset, type Rect } from '../terminal/geometry.js';
import { widthOf } from '../terminal/glyphs.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import { type Binding, labelOf, type View, type ViewKeys } from '../view.js';
import { Notice } from './notice.js';
import { fit } from './text.js';

const GAP = 2;
const LAST_RANK = 9;

/** Leaves out a binding whose first key an earlier one has taken. */
function working(bindings: readonly Binding[]): Binding[] {
  return bindings.filter((binding) => bindings.find(({ keys }) => keys.includes(binding.keys[0])) === binding);
}

function hinted(bindings: readonly Binding[]): Binding[] {
  return working(bindings).filter(({ hint }) => hint);
}

function hintOf(binding: Binding): Text {
  return [styled(labelOf(binding), Theme.title), ` ${binding.hint}`];
}

/** A line of `bindings` with their hints, each of which can be clicked. */
export function drawHints(canvas: Canvas, { x, y, width }: Rect, bindings: readonly Binding[]): void {
  let at = x;
  for (const binding of hinted(bindings)) {
    const end = canvas.write(at, y, hintOf(binding), x + width - at);
    // With a label, it stands for several keys that do different things.
    if (!binding.label)
      canvas.onMouse({ x: at, y, width: end - at, height: 1 }, { click: (_x, _y, press) => press(binding.keys[0]) });
    at = end + GAP;
  }
}

export function widthOfHints(bindings: readonly Binding[]): number {
  return hinted(bindings).reduce((width, binding) => width + widthOf(hintOf(binding)) + GAP, -GAP);
}

/** The `shared` keys always show; the view's own give way from the last when the line is full. */
export function drawFooter(canvas: Canvas, area: Rect, { own, shared }: ViewKeys): void {
  const line = inset(area, 1);
  let room = line.width - widthOfHints(shared);
  const ranked = hinted(own).sort((a, b) => (a.rank ?? LAST_RANK) - (b.rank ?? LAST_RANK));
  const fitting = ranked.filter((binding) => {
    room -= widthOf(hintOf(binding)) + GAP;
    return room >= 0;
  });
  drawHints(canvas, line, [...fitting, ...shared]);
}

export function helpPage(bindings: readonly Binding[], dismiss: () => void): View {
  const listed = working(bindings).filter(({ help, hint }) => help ?? hint);
  const labelWidth = Math.max(...listed.map((binding) => widthOf(labelOf(binding))));
  const lines = listed.flatMap((binding, index): Text[] => [
    ...(binding.group === listed[index - 1]?.group
      ? []
      : [...(index > 0 ? [''] : []), styled(binding.group ?? '', Theme.strong)]),
    [...fit(styled(labelOf(binding), Theme.title), labelWidth + 2), binding.help ?? binding.hint ?? ''],
  ]);
  return new Notice('Keys', lines, dismiss);
}
