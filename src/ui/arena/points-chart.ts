import type { Timeline } from '../../engine/bomber/timeline.js';
import type { Canvas } from '../terminal/canvas.js';
import type { Rect } from '../terminal/geometry.js';
import { lineChart } from '../terminal/line-chart.js';
import type { Text } from '../terminal/style.js';
import { drawPanel } from '../widgets/panel.js';
import { SEAT_COLOURS } from './seats.js';

export const MIN_CHART_HEIGHT = 6;

/** Each player's points up to the turn on screen. */
export class PointsChart {
  private drawn: { key: string; rows: Text[] } = { key: '', rows: [] };

  constructor(private readonly timeline: Timeline) {}

  draw(canvas: Canvas, area: Rect, turn: number): void {
    const inside = drawPanel(canvas, area, { title: 'Points' });
    const key = `${turn} ${inside.width} ${inside.height}`;
    if (key !== this.drawn.key) {
      const steps = Math.max(1, Math.min(turn, inside.width));
      const turns = Array.from({ length: steps + 1 }, (_, index) => Math.round((index * turn) / steps));
      const series = this.timeline.scores.map((scores, seat) => ({
        values: turns.map((at) => scores[at]),
        colour: SEAT_COLOURS[seat],
      }));
      this.drawn = { key, rows: lineChart(series, turns.map(String), inside.width, inside.height) };
    }
    canvas.writeLines(inside, this.drawn.rows);
  }
}
