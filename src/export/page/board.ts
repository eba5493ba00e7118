import type { Frame } from '../../engine/bomber/display/frame.js';
import type { Point } from '../../engine/bomber/drawing.js';
import { element, withStyle } from './dom.js';
import { type BoardScene, type BoardTheme, paintBoard, paintPlayers } from './paint.js';
import { Pen } from './pen.js';

const MARGIN_PIXELS = 22;
const LABEL_PIXELS = 10;

/** The board on a canvas that fills its box, with the players gliding from turn to turn. */
export class Board {
  readonly root: HTMLElement;
  private readonly canvas = element('canvas', { role: 'img', 'aria-label': 'The board' });
  private readonly still = element('canvas');
  private readonly darkMode = matchMedia('(prefers-color-scheme: dark)');
  private readonly resizes = new ResizeObserver(() => this.paint());
  private scene: BoardScene | undefined;
  private glide: { from: Frame; start: number; ms: number } | undefined;
  private cellSize = 1;
  private margin = 0;
  private animation = 0;

  constructor(width: number, height: number, pick: (cell: Point | undefined) => void) {
    this.root = withStyle(element('div', { class: 'board' }, this.canvas), {
      '--shape': `${width + 1} / ${height + 1}`,
    });
    this.resizes.observe(this.root);
    this.darkMode.onchange = () => this.paint();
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

  close(): void {
    this.resizes.disconnect();
    this.darkMode.onchange = null;
    cancelAnimationFrame(this.animation);
  }

  private theme(): BoardTheme {
    const style = getComputedStyle(this.root);
    const [even, odd, text, muted] = ['--floor', '--other-floor', '--text', '--muted'].map((name) =>
      style.getPropertyValue(name),
    );
    return { floors: [even, odd], text, muted };
  }

  private penOn(canvas: HTMLCanvasElement): Pen {
    return new Pen(canvas.getContext('2d') as CanvasRenderingContext2D, this.cellSize, this.margin);
  }

  private paint(): void {
    const { scene, root, canvas, still } = this;
    if (!scene || root.clientWidth === 0) return;
    const { width, height } = scene.frame;
    this.margin = Math.round(MARGIN_PIXELS * devicePixelRatio);
    // Half a margin on the far sides, for what reaches over a cell's edge.
    const border = Math.round(1.5 * this.margin);
    const fitting = (pixels: number, cells: number): number => (pixels * devicePixelRatio - border) / cells;
    this.cellSize = Math.max(
      1,
      Math.floor(Math.min(fitting(root.clientWidth, width), fitting(root.clientHeight, height))),
    );
    const size = { width: border + width * this.cellSize, height: border + height * this.cellSize };
    for (const each of [canvas, still]) Object.assign(each, size);
    withStyle(canvas, { width: `${size.width / devicePixelRatio}px`, height: `${size.height / devicePixelRatio}px` });
    const theme = this.theme();
    paintBoard(this.penOn(still), scene, theme, (LABEL_PIXELS * devicePixelRatio) / this.cellSize);
    cancelAnimationFrame(this.animation);
    this.animate(scene, theme);
  }

  private animate(scene: BoardScene, theme: BoardTheme): void {
    const { canvas, glide } = this;
    const progress = glide ? Math.min(1, (performance.now() - glide.start) / glide.ms) : 1;
    const context = canvas.getContext('2d');
    context?.clearRect(0, 0, canvas.width, canvas.height);
    context?.drawImage(this.still, 0, 0);
    paintPlayers(this.penOn(canvas), scene, glide?.from ?? scene.frame, progress, theme);
    if (progress < 1) this.animation = requestAnimationFrame(() => this.animate(scene, theme));
  }
}
