import type { Point } from '../../../engine/bomber/drawing.js';

/** Draws on a canvas in cells: (0, 0) is the middle of the first one, and 1 is a cell's side. */
export class Pen {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    /** In the canvas's pixels. Both are whole numbers, which keeps edges sharp. */
    private readonly cellSize: number,
    private readonly margin: number,
  ) {}

  /** A square, `inset` from the cell's edges. With `lineWidth`, only its outline. */
  square({ x, y }: Point, colour: string, inset: number = 0, rounding: number = 0, lineWidth: number = 0): void {
    const { context, cellSize, margin } = this;
    const gap = Math.round(inset * cellSize);
    const side = cellSize - 2 * gap;
    context.beginPath();
    context.roundRect(margin + x * cellSize + gap, margin + y * cellSize + gap, side, side, rounding * cellSize);
    this.paint(colour, lineWidth);
  }

  circle({ x, y }: Point, radius: number, colour: string, lineWidth: number = 0): void {
    this.context.beginPath();
    this.context.arc(this.pixel(x), this.pixel(y), radius * this.cellSize, 0, 2 * Math.PI);
    this.paint(colour, lineWidth);
  }

  line(points: readonly Point[], colour: string, lineWidth: number): void {
    this.context.beginPath();
    for (const { x, y } of points) this.context.lineTo(this.pixel(x), this.pixel(y));
    this.paint(colour, lineWidth);
  }

  /** Nothing where it would be too small to read. */
  text({ x, y }: Point, text: string, size: number, colour: string, halo?: string): void {
    const { context, cellSize } = this;
    if (size * cellSize < 5) return;
    context.font = `700 ${size * cellSize}px system-ui, sans-serif`;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    const place = [this.pixel(x), this.pixel(y + size * 0.06)] as const;
    if (halo) {
      Object.assign(context, { strokeStyle: halo, lineWidth: size * cellSize * 0.3, lineJoin: 'round' });
      context.strokeText(text, ...place);
    }
    context.fillStyle = colour;
    context.fillText(text, ...place);
  }

  faded(opacity: number, draw: () => void): void {
    this.context.globalAlpha = opacity;
    draw();
    this.context.globalAlpha = 1;
  }

  private pixel(cells: number): number {
    return this.margin + (cells + 0.5) * this.cellSize;
  }

  private paint(colour: string, lineWidth: number): void {
    const { context, cellSize } = this;
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineCap: 'round', lineJoin: 'round' });
    context.lineWidth = lineWidth * cellSize;
    if (lineWidth > 0) context.stroke();
    else context.fill();
  }
}

export function shifted({ x, y }: Point, right: number, down: number): Point {
  return { x: x + right, y: y + down };
}
