import type { Frame } from '../../../engine/bomber/display/frame.js';
import { knockoutOf } from '../../../engine/contest/formats/knockout.js';
import { type GameResult, placesOf, winnerOf } from '../../../engine/contest/result.js';
import { botNames } from '../../../repository/tournaments/manifest.js';
import type { App } from '../../app.js';
import { drawNews, drawStage } from '../../arena/panes/show.js';
import { inSeatColour } from '../../arena/seats.js';
import { bindingsIn, type KeyContext } from '../../key-contexts.js';
import type { Canvas } from '../../terminal/canvas.js';
import { centred, type Rect, splitRows } from '../../terminal/geometry.js';
import { widthOf } from '../../terminal/glyphs.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import type { Binding, View } from '../../view.js';
import { askChoice } from '../../widgets/dialogs.js';
import { drawBox, drawHeader } from '../../widgets/panel.js';
import { separated, wrapAll } from '../../widgets/text.js';
import type { Watched } from '../live/followed-game.js';
import { nameOf } from '../name.js';
import { Director, type Scene } from './director.js';
import { Highlights } from './highlights.js';
import type { Programme } from './programme.js';
import { TiesProgramme } from './ties.js';

const SMALLEST_PANEL = 5;

function waitsForKey({ director: { scene } }: Broadcast): boolean {
  return scene.kind === 'card' && scene.waitsForKey;
}

export const BROADCAST_KEYS: KeyContext<Broadcast> = {
  title: 'A broadcast',
  rows: [
    {
      keys: [' ', 'enter'],
      help: 'start the next tie, pause, or go on',
      hint: (host) => (waitsForKey(host) ? 'start' : host.director.isPaused ? 'go on' : 'pause'),
      when: (host) => waitsForKey(host) || host.director.scene.kind !== 'card',
      run(host): void {
        if (waitsForKey(host)) host.director.start();
        else host.director.isPaused = !host.director.isPaused;
      },
    },
    {
      keys: ['n'],
      hint: 'skip',
      help: "skip to the game's result, or on from it",
      when: ({ director }) => director.scene.kind !== 'card',
      run: ({ director }) => director.skip(),
    },
    {
      keys: ['N'],
      hint: ({ programme }) => `skip ${programme.partNoun}`,
      help: "skip to the tie's result, or to the latest standings",
      when: ({ programme }) => !programme.isOver,
      run: ({ director }) => director.skipPart(),
    },
    {
      keys: ['+', '=', '-'],
      label: '+ -',
      hint: 'speed',
      help: 'faster, slower',
      when: ({ programme }) => !programme.isOver,
      run: ({ director }, key) => director.changeSpeed(key === '-' ? -1 : 1),
    },
    { keys: ['escape'], hint: 'back', help: 'leave the broadcast', run: (host) => host.leave() },
  ],
};

function resultLines(result: GameResult, names: readonly string[], last: Frame | undefined): Text[] {
  const { bots, seats } = result;
  const [places, winner] = [placesOf(result), winnerOf(result)];
  const lines = [...seats.keys()]
    .sort((a, b) => places[a] - places[b])
    .map((seat): Text => {
      const { points, fault } = seats[seat];
      const trouble = fault ? styled(fault.kind === 'timeout' ? ', too slow' : ', crashed', Theme.bad) : '';
      return [inSeatColour(seat, names[bots[seat]]), ` ${points}`, trouble];
    });
  const title = winner === undefined ? 'A draw' : `${names[winner]} wins the game`;
  const hasFallen = winner !== undefined && last?.state.isAlive(bots.indexOf(winner)) === false;
  const rule = hasFallen ? [styled('The most points win, dead or alive.', Theme.muted)] : [];
  return [styled(title, Theme.title), separated(lines, '   '), ...rule];
}

/** A contest for an audience: game after game on a large board, beside what the audience knows of the results. */
export class Broadcast implements View {
  readonly programme: Programme;
  readonly director: Director;
  private readonly name: string;

  /** `coversResults` tells that leaving would show the results screen. */
  constructor(
    private readonly app: App,
    private readonly watched: Watched,
    private readonly coversResults: boolean,
  ) {
    const knockout = knockoutOf(watched.folder.format);
    this.programme = knockout ? new TiesProgramme(watched.folder, knockout) : new Highlights(app, watched);
    this.director = new Director(app, watched, this.programme);
    this.name = nameOf(watched.folder);
  }

  bindings(): Binding[] {
    return bindingsIn([BROADCAST_KEYS], this);
  }

  close(): void {
    this.director.close();
  }

  leave(): void {
    const { app } = this;
    if (this.programme.isOver || !this.coversResults) return app.pop(this);
    askChoice(
      app,
      'Leave the broadcast?',
      ['The next screen has results that have not been shown.'],
      [
        { label: 'Stay', key: 'n' },
        { label: 'Leave', key: 'y', run: () => app.pop(this) },
      ],
    );
  }

  draw(canvas: Canvas, area: Rect): void {
    const { scene } = this.director;
    const [header, body] = splitRows(area, 1, 'rest');
    if (scene.kind === 'card') {
      drawHeader(canvas, header, styled(this.name, Theme.title), this.cardStatus());
      return this.programme.drawCard(canvas, body);
    }
    const { frame, source } = scene.screening;
    drawHeader(canvas, header, this.programme.headline(source.game), this.gameStatus(scene));
    let board = body;
    if (frame && source.match) {
      const stage = drawStage(canvas, body, source.match, frame);
      const { side } = stage;
      const rest = side.height >= SMALLEST_PANEL ? this.programme.drawTable(canvas, side, source.game) : side;
      if (rest.height >= SMALLEST_PANEL) drawNews(canvas, rest, source.match, frame.state.turn);
      board = stage.board;
    } else if (source.problem && scene.kind === 'game') {
      canvas.writeLines(centred(body, body.width, 1), ["This game's recording cannot be read."], 'centre');
    }
    if (scene.kind !== 'result') return;
    const texts = resultLines(scene.result, botNames(this.watched.folder.manifest), frame);
    const lines = wrapAll([...texts, ...(scene.meaning ? ['', scene.meaning] : [])], board.width - 8);
    const size = { width: Math.max(...lines.map(widthOf)) + 4, height: lines.length + 2 };
    canvas.writeLines(drawBox(canvas, board, size), ['', ...lines], 'centre');
  }

  private cardStatus(): Text {
    const { folder, run } = this.watched;
    const isDone = this.programme.isOver && folder.isFinished;
    if (isDone || waitsForKey(this)) return '';
    if (run?.isPlaying) return styled('waiting for the next game', Theme.muted);
    return folder.isFinished ? '' : styled('the other games have not been played', Theme.warning);
  }

  private gameStatus(scene: Exclude<Scene, { kind: 'card' }>): Text {
    const { isPaused, speed } = this.director;
    const { screening } = scene;
    return separated([
      scene.kind === 'game' && scene.isRepeat ? styled('played again after a timeout', Theme.warning) : '',
      screening.source.running ? styled('LIVE', { ...Theme.good, bold: true }) : '',
      isPaused ? styled('PAUSED', { ...Theme.warning, bold: true }) : '',
      screening.isHurrying && !isPaused ? styled('▶▶', Theme.accent) : styled(`${speed} turns/s`, Theme.muted),
    ]);
  }
}
