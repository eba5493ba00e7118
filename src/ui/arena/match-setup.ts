import { Frame } from '../../engine/bomber/display/frame.js';
import { GENERATED } from '../../engine/bomber/generate.js';
import { MAX_PLAYERS, MIN_PLAYERS, seatsOn } from '../../engine/bomber/map.js';
import { startState } from '../../engine/bomber/state.js';
import { DEFAULT_LIMITS, DEMO } from '../../referee/plan.js';
import { freshSeed } from '../../referee/seed.js';
import { bundledMapNames, mapForMatch, readMap } from '../../repository/maps.js';
import type { App } from '../app.js';
import type { Canvas } from '../terminal/canvas.js';
import { type Rect, splitColumns, splitRows } from '../terminal/geometry.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import type { Binding, View } from '../view.js';
import { List } from '../widgets/list.js';
import { drawHeader, drawPanel } from '../widgets/panel.js';
import { drawBoard } from './board/board.js';
import { pickBot } from './bot-picker.js';
import { pickFile } from './file-picker.js';
import { startMatch } from './open.js';
import { seatBadge } from './seats.js';

interface MatchSetupRow {
  readonly text: Text;
  readonly seat?: number;
  open(): void;
}

/** Picks a map and a bot for each seat. */
export class MatchSetupView implements View {
  private map = DEMO.start;
  private seats = 0;
  private bots = [...DEMO.bots];
  private seed = freshSeed();
  private preview: Frame | undefined;
  private readonly list = new List<MatchSetupRow>([], { row: ({ text }) => text });

  constructor(private readonly app: App) {
    this.choose(this.map, this.bots);
  }

  draw(canvas: Canvas, area: Rect): void {
    const [header, body] = splitRows(area, 1, 'rest');
    const [left, right] = splitColumns(body, Math.max(36, Math.floor(area.width * 0.3)), 'rest');
    drawHeader(canvas, header, [styled('blastdeck', Theme.title), '  Set up a match']);
    this.list.draw(canvas, drawPanel(canvas, left, { title: 'Match', focused: true }));
    const inside = drawPanel(canvas, right, { title: this.map, note: `up to ${this.seats} players` });
    if (this.preview)
      drawBoard(canvas, inside, this.preview, { followed: this.preview.placeOf(this.list.selected?.seat ?? 0) });
  }

  bindings(): Binding[] {
    const row = this.list.selected;
    const remove = (): void =>
      this.choose(
        this.map,
        this.bots.filter((_, seat) => seat !== row?.seat),
      );
    return this.list.bindings([
      { keys: ['enter'], hint: row?.seat === undefined ? 'confirm' : 'change', run: () => row?.open() },
      ...(row?.seat !== undefined && this.bots.length > MIN_PLAYERS
        ? [{ keys: ['x', 'delete', 'backspace'], hint: 'remove', run: remove }]
        : []),
      { keys: ['s'], hint: 'start', run: () => this.start() },
      { keys: ['escape'], hint: 'back', run: () => this.app.pop(this) },
    ]);
  }

  private start(): void {
    startMatch(this.app, { start: this.map, bots: this.bots, seed: this.seed, ...DEFAULT_LIMITS });
    this.seed = freshSeed();
    this.choose(this.map, this.bots);
  }

  /** A map that cannot be played is refused before anything changes. */
  private choose(map: string, wantedBots: readonly string[]): void {
    const seats = map === GENERATED ? MAX_PLAYERS : seatsOn(readMap(map));
    const bots = wantedBots.slice(0, Math.max(MIN_PLAYERS, seats));
    this.preview = new Frame(startState(mapForMatch(map, bots.length, this.seed), bots.length));
    Object.assign(this, { map, bots, seats });
    const pickFor = (seat: number) => (): void => {
      pickBot(this.app, `Seat ${seat}`, (spec) => this.choose(map, bots.toSpliced(seat, 1, spec)), { human: true });
    };
    this.list.setItems([
      { text: styled('Start the match', Theme.strong), open: () => this.start() },
      { text: ['Map  ', styled(map, Theme.accent)], open: () => this.pickMap() },
      ...bots.map((spec, seat) => ({ text: [seatBadge(seat, ` ${seat} `), `  ${spec}`], seat, open: pickFor(seat) })),
      ...(bots.length < seats ? [{ text: 'Add a bot', open: pickFor(bots.length) }] : []),
    ]);
  }

  private pickMap(): void {
    const about = (name: string): string => {
      const map = readMap(name);
      return `${map.rows[0].length} by ${map.rows.length}, up to ${seatsOn(map)} players`;
    };
    pickFile(this.app, {
      title: 'Map',
      builtIn: {
        ...Object.fromEntries(bundledMapNames().map((name) => [name, about(name)])),
        [GENERATED]: 'a new symmetric map each match',
      },
      accepts: (file) => /\.(txt|map|in)$/i.test(file),
      prompt: 'the path of a map',
      onPick: (map) => this.choose(map, this.bots),
    });
  }
}
