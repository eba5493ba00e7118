import { DEFAULT_DRAWING_COLOUR, type Drawing, type DrawingColour, type Path, type Point } from '../drawing.js';
import { HEAT_COLOURS } from './colours.js';

/** The sides of a cell, as bits. */
export const Side = { Left: 1, Right: 2, Up: 4, Down: 8 } as const;

export interface PathStep {
  readonly colour: DrawingColour;
  /** Counted from 0. */
  readonly index: number;
  /** The index of the path's last cell. */
  readonly last: number;
  /** The `Side`s that lead to the cells before and after. A jump to a cell that is no neighbour has none. */
  readonly sides: number;
}

export interface CellMark {
  readonly colour: DrawingColour;
  readonly text: string;
}

/** What one bot drew in one cell. The last of a list lies on top. */
export interface SketchCell {
  /** `level` is an index into `HEAT_COLOURS`. */
  heat?: { readonly value: number; level: number };
  paths?: PathStep[];
  marks?: CellMark[];
}

export interface HeatScale {
  readonly lowest: number;
  readonly highest: number;
}

const MAX_LAYERS = 8;

function sideTowards(from: Point, to: Point | undefined): number {
  if (!to || Math.abs(to.x - from.x) + Math.abs(to.y - from.y) !== 1) return 0;
  return to.x < from.x ? Side.Left : to.x > from.x ? Side.Right : to.y < from.y ? Side.Up : Side.Down;
}

function withLayer<Layer>(layers: readonly Layer[] | undefined, layer: Layer): Layer[] {
  return [...(layers ?? []).slice(1 - MAX_LAYERS), layer];
}

/** Where a value lies on a scale, from 0 to 1. */
export function shareOf(value: number, { lowest, highest }: HeatScale): number {
  // Halved, so that the distance between two huge values is still a number.
  const span = highest / 2 - lowest / 2;
  return span > 0 ? (value / 2 - lowest / 2) / span : 0.5;
}

/** An index into `HEAT_COLOURS`. */
export function levelOf(value: number, scale: HeatScale): number {
  return Math.round(shareOf(value, scale) * (HEAT_COLOURS.length - 1));
}

/** What one bot drew on one turn, by cell. */
export class Sketch {
  /** None without a heat map. */
  readonly heatScale: HeatScale | undefined;
  private readonly cells = new Map<number, SketchCell>();

  /** The drawings must fit a board that is `width` wide. */
  constructor(
    readonly drawings: readonly Drawing[],
    private readonly width: number,
  ) {
    for (const drawing of drawings) {
      if (drawing.type === 'path') this.addPath(drawing);
      else if (drawing.type === 'mark') {
        const { at, colour = DEFAULT_DRAWING_COLOUR, text = '' } = drawing;
        const cell = this.open(at.x, at.y);
        cell.marks = withLayer(cell.marks, { colour, text });
      } else if (drawing.type === 'heat') {
        drawing.values.forEach((value, x) => {
          if (value !== null) this.open(x, drawing.y).heat = { value, level: 0 };
        });
      }
    }
    this.heatScale = this.scaleHeat();
  }

  get isEmpty(): boolean {
    return this.cells.size === 0;
  }

  at(x: number, y: number): Readonly<SketchCell> | undefined {
    return this.cells.get(y * this.width + x);
  }

  private open(x: number, y: number): SketchCell {
    const cell = this.at(x, y) ?? {};
    this.cells.set(y * this.width + x, cell);
    return cell;
  }

  private addPath({ cells, colour = DEFAULT_DRAWING_COLOUR }: Path): void {
    // A path that waits names a cell twice, which must not break its line.
    const isElsewhere = (point: Point) => (other: Point) => other.x !== point.x || other.y !== point.y;
    let before: Point | undefined;
    cells.forEach((point, index) => {
      if (index > 0 && isElsewhere(point)(cells[index - 1])) before = cells[index - 1];
      const sides = sideTowards(point, before) | sideTowards(point, cells[index + 1]);
      const cell = this.open(point.x, point.y);
      cell.paths = withLayer(cell.paths, { colour, index, last: cells.length - 1, sides });
    });
  }

  private scaleHeat(): HeatScale | undefined {
    let [lowest, highest] = [Infinity, -Infinity];
    for (const { heat } of this.cells.values()) {
      if (!heat) continue;
      lowest = Math.min(lowest, heat.value);
      highest = Math.max(highest, heat.value);
    }
    for (const { heat } of this.cells.values()) if (heat) heat.level = levelOf(heat.value, { lowest, highest });
    return lowest <= highest ? { lowest, highest } : undefined;
  }
}
