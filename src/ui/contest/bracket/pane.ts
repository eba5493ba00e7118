import { type TiePlace, tieName } from '../../../engine/contest/bracket.js';
import type { Knockout } from '../../../engine/contest/formats/knockout.js';
import type { Canvas } from '../../terminal/canvas.js';
import { inset, type Rect } from '../../terminal/geometry.js';
import { styled, Theme } from '../../terminal/style.js';
import { List } from '../../widgets/list.js';
import { drawPanel } from '../../widgets/panel.js';
import { fit } from '../../widgets/text.js';
import { tieLine, treeHeight, treeOf } from './lines.js';

const TITLE_WIDTH = 19;

/** A knockout's ties, in the place of the standings: a tree where it fits, and otherwise a list. */
export class BracketPane {
  readonly list: List<TiePlace>;

  constructor(
    private readonly knockout: Knockout,
    private readonly names: readonly string[],
    private readonly onClick: () => void,
  ) {
    const { bracket } = knockout;
    const places = bracket.flatMap((ties, round) =>
      ties.flatMap(({ decidedBy }, index) => (decidedBy === 'bye' ? [] : { round, index })),
    );
    this.list = new List(places, {
      row: (place, width) => [
        ...fit(styled(tieName(bracket, place), Theme.muted), TITLE_WIDTH),
        ...tieLine(bracket, place, names, width - TITLE_WIDTH),
      ],
      onClick,
    });
  }

  get rowsWanted(): number {
    return treeHeight(this.knockout.bracket);
  }

  /** Those of the chosen tie. */
  get bots(): readonly number[] {
    return this.list.selected ? this.knockout.tieAt(this.list.selected).bots : [];
  }

  draw(canvas: Canvas, area: Rect, focused: boolean): void {
    const { bracket, gamesAsked } = this.knockout;
    const inside = drawPanel(canvas, area, { title: 'Bracket', note: `best of ${gamesAsked}`, focused });
    const room = inset(inside, 1);
    const tree = treeOf(bracket, { names: this.names, marked: focused ? this.list.selected : undefined }, room);
    if (!tree) return this.list.draw(canvas, inside, focused);
    canvas.writeLines(room, tree.lines);
    canvas.onMouse(inside, { click: this.onClick });
  }
}
