import { GENERATED, generateMap } from '../../../engine/bomber/generate.js';
import type { App } from '../../app.js';
import { drawBoardPanel } from '../../arena/board/panel.js';
import { drawScoreGrid } from '../../arena/panes/show.js';
import type { Canvas } from '../../terminal/canvas.js';
import { inset, type Rect, splitRows } from '../../terminal/geometry.js';
import { styled, Theme } from '../../terminal/style.js';
import { drawPanel } from '../../widgets/panel.js';
import { separated, wrapAll } from '../../widgets/text.js';
import type { BoardExtent } from '../layout.js';
import type { Watched } from './followed-game.js';
import { Screening } from './screening.js';

/** Slower than a broadcast, since each turn draws the whole screen on the thread that the referee uses. */
const TICK_MS = 200;
const TICKS_AT_END = 6;
/** Generated maps vary in size, and the largest is among so many. */
const MAPS_MEASURED = 24;

/** The results screen's board: a game that is being played, or else the end of the chosen one. */
export class BoardPane {
  /** That of the largest map, so that the panes stay where they are from game to game. */
  readonly extent: BoardExtent;
  private screening: Screening | undefined;
  /** Set while it shows a game turn by turn. */
  private timer: NodeJS.Timeout | undefined;
  private ticksAtEnd = 0;

  constructor(
    private readonly app: App,
    private readonly watched: Watched,
  ) {
    const { maps, players } = watched.folder.manifest.settings;
    const sizes = maps
      .flatMap((map) =>
        map === GENERATED ? Array.from({ length: MAPS_MEASURED }, (_, seed) => generateMap(seed, players)) : map,
      )
      .map(({ rows }) => [rows[0].length, rows.length]);
    const [width, height] = [0, 1].map((side) => Math.max(...sizes.map((size) => size[side])));
    this.extent = { width, height, scoreRows: Math.ceil(players / 2) };
  }

  close(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.screening?.source.stop();
  }

  /** It reads a game only when it is drawn, so a screen without room for it costs nothing. */
  draw(canvas: Canvas, area: Rect, chosenGame: number | undefined, prefersChosen: boolean): void {
    this.choose(chosenGame, prefersChosen);
    const { screening } = this;
    const [frame, match] = [screening?.frame, screening?.source.match];
    if (!screening || !frame || !match) {
      const inside = inset(drawPanel(canvas, area, { title: 'Board' }), 1);
      return canvas.writeLines(inside, wrapAll([styled(screening?.source.problem ?? '', Theme.muted)], inside.width));
    }
    const { game, running } = screening.source;
    const title = separated([
      `Game ${game}`,
      styled(`turn ${screening.turn}`, Theme.muted),
      running ? styled('LIVE', { ...Theme.good, bold: true }) : '',
    ]);
    const [board, below] = splitRows(area, 'rest', this.extent.scoreRows);
    drawBoardPanel(canvas, board, frame, { title });
    drawScoreGrid(canvas, below, match, frame);
  }

  private choose(chosenGame: number | undefined, prefersChosen: boolean): void {
    const { folder, run } = this.watched;
    const isRecorded = (game: number): boolean => folder.format.isRecorded?.(game) !== false;
    if (run?.isPlaying && !prefersChosen) {
      const live = this.timer ? undefined : run.running().find(({ game }) => isRecorded(game));
      if (!live) return;
      this.show(live.game);
      this.ticksAtEnd = 0;
      this.timer = setInterval(() => this.tick(), TICK_MS);
    } else if (chosenGame !== undefined && (this.timer || chosenGame !== this.screening?.source.game)) {
      this.show(chosenGame).goToLatest();
    }
  }

  private show(game: number): Screening {
    this.close();
    this.screening = new Screening(this.app, this.watched, game);
    return this.screening;
  }

  private tick(): void {
    if (this.screening?.advance()) this.app.redraw();
    else if (this.screening?.isAtEnd && ++this.ticksAtEnd === TICKS_AT_END) {
      this.close();
      this.app.redraw();
    }
  }
}
