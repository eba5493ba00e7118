import type { Canvas } from '../terminal/canvas.js';
import { inset, type Rect } from '../terminal/geometry.js';
import { widthOf } from '../terminal/glyphs.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import { type Binding, labelOf, type View } from '../view.js';
import { Notice } from './notice.js';
import { fit, separated } from './text.js';

/** Leaves out a binding whose first key an earlier one has taken. */
function working(bindings: readonly Binding[]): Binding[] {
  return bindings.filter((binding) => bindings.find(({ keys }) => keys.includes(binding.keys[0])) === binding);
}

export function hintsOf(bindings: readonly Binding[]): Text[] {
  return working(bindings).flatMap((binding) =>
    binding.hint ? [[styled(labelOf(binding), Theme.title), ` ${binding.hint}`]] : [],
  );
}

/** The `shared` keys always show; the view's own give way from the last when the line is full. */
export function drawFooter(
  canvas: Canvas,
  area: Rect,
  keys: { own: readonly Binding[]; shared: readonly Binding[] },
): void {
  const line = inset(area, 1);
  const [own, shared] = [hintsOf(keys.own), hintsOf(keys.shared)];
  while (own.length > 0 && widthOf(separated([...own, ...shared])) > line.width) own.pop();
  canvas.writeLines(line, [separated([...own, ...shared])]);
}

export function helpPage(bindings: readonly Binding[], dismiss: () => void): View {
  const listed = working(bindings).filter(({ help, hint }) => help ?? hint);
  const labelWidth = Math.max(...listed.map((binding) => widthOf(labelOf(binding))));
  const lines = listed.map((binding) => [
    ...fit(styled(labelOf(binding), Theme.title), labelWidth + 2),
    binding.help ?? binding.hint ?? '',
  ]);
  return new Notice('Keys', lines, dismiss);
}
