import type { Frame } from '../../../engine/bomber/display/frame.js';
import type { Point } from '../../../engine/bomber/drawing.js';
import { element, withStyle } from '../dom.js';
import { type BoardScene, type BoardTheme, paintBoard, paintPlayers } from './paint.js';
import { Pen } from './pen.js';

const MARGIN_PIXELS = 18;
const LABEL_PIXELS = 10;

/** The board on a canvas that fills its box, with the players gliding from turn to turn. */
export class Board {
  readonly root: HTMLElement;
  private readonly canvas = element('canvas', { role: 'img', 'aria-label': 'The board' });
  /** Lies under the players, and is painted once a turn. */
  private readonly still = element('canvas');
  private theme: BoardTheme | undefined;
  private scene: BoardScene | undefined;
  private glide: { from: Frame; start: number; ms: number } | undefined;
  private cellSize = 1;
  private margin = 0;
  private animation = 0;

  constructor(
    private readonly width: number,
    private readonly height: number,
    pick: (cell: Point | undefined) => void,
    closed: AbortSignal,
  ) {
    this.root = withStyle(element('div', { class: 'board' }, this.still, this.canvas), {
      '--shape': `${width + 1} / ${height + 1}`,
    });
    const resizes = new ResizeObserver(() => this.fit());
    resizes.observe(this.root);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.fit(), { signal: closed });
    closed.addEventListener('abort', () => resizes.disconnect());
    this.canvas.addEventListener('click', ({ offsetX, offsetY }) => {
      const [x, y] = [offsetX, offsetY].map((at) => Math.floor((at * devicePixelRatio - this.margin) / this.cellSize));
      pick(x >= 0 && y >= 0 && x < width && y < height ? { x, y } : undefined);
    });
  }

  show(scene: BoardScene, glideMs: number): void {
    const from = this.scene?.frame;
    const turnsMoved = from ? Math.abs(scene.frame.state.turn - from.state.turn) : Infinity;
    const glides = from && turnsMoved === 1 && glideMs > 0 && !matchMedia('(prefers-reduced-motion)').matches;
    if (turnsMoved > 0) this.glide = glides ? { from, start: performance.now(), ms: glideMs } : undefined;
    this.scene = scene;
    this.paint();
  }

  private penOn(canvas: HTMLCanvasElement): Pen {
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    context.clearRect(0, 0, canvas.width, canvas.height);
    return new Pen(context, this.cellSize, this.margin);
  }

  /** All that asks the browser for sizes and colours is here, so that a step forces no layout. */
  private fit(): void {
    const { root, canvas, still, width, height } = this;
    if (root.clientWidth === 0) return;
    this.margin = Math.round(MARGIN_PIXELS * devicePixelRatio);
    // Half a margin on the far sides, for what reaches over a cell's edge.
    const border = Math.round(1.5 * this.margin);
    const fitting = (pixels: number, cells: number): number => (pixels * devicePixelRatio - border) / cells;
    this.cellSize = Math.max(
      1,
      Math.floor(Math.min(fitting(root.clientWidth, width), fitting(root.clientHeight, height))),
    );
    const size = { width: border + width * this.cellSize, height: border + height * this.cellSize };
    for (const each of [canvas, still]) {
      Object.assign(each, size);
      withStyle(each, { width: `${size.width / devicePixelRatio}px`, height: `${size.height / devicePixelRatio}px` });
    }
    const style = getComputedStyle(root);
    const [even, odd, text, muted] = ['--floor', '--other-floor', '--text', '--muted'].map((name) =>
      style.getPropertyValue(name),
    );
    this.theme = { floors: [even, odd], text, muted };
    this.paint();
  }

  private paint(): void {
    const { scene, theme } = this;
    if (!scene || !theme) return;
    paintBoard(this.penOn(this.still), scene, theme, (LABEL_PIXELS * devicePixelRatio) / this.cellSize);
    cancelAnimationFrame(this.animation);
    this.animate(scene, theme);
  }

  private animate(scene: BoardScene, theme: BoardTheme): void {
    const { canvas, glide } = this;
    const progress = glide ? Math.min(1, (performance.now() - glide.start) / glide.ms) : 1;
    paintPlayers(this.penOn(canvas), scene, glide?.from ?? scene.frame, progress, theme);
    if (progress < 1) this.animation = requestAnimationFrame(() => this.animate(scene, theme));
  }
}
