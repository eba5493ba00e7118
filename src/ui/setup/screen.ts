import { readContestMaps } from '../../contest/plan.js';
import { Frame } from '../../engine/bomber/display/frame.js';
import { GENERATED } from '../../engine/bomber/generate.js';
import { MAX_PLAYERS, MIN_PLAYERS, seatsOn } from '../../engine/bomber/map.js';
import { startState } from '../../engine/bomber/state.js';
import { TOURNAMENT_MAP } from '../../engine/contest/formats/fixed-schedule.js';
import { InputError } from '../../engine/errors.js';
import { plural } from '../../engine/text.js';
import { DEMO, watchedPaths } from '../../referee/plan.js';
import { freshSeed } from '../../referee/seed.js';
import { mapForMatch } from '../../repository/maps.js';
import type { App } from '../app.js';
import { drawBoard } from '../arena/board/board.js';
import { editBots } from '../arena/runs/edit.js';
import { seatBadge } from '../arena/seats.js';
import type { Canvas } from '../terminal/canvas.js';
import { inset, type Rect, splitColumns, splitRows } from '../terminal/geometry.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import type { Binding, View } from '../view.js';
import { askText } from '../widgets/dialogs.js';
import { List } from '../widgets/list.js';
import { drawPanel } from '../widgets/panel.js';
import { fit, wrap } from '../widgets/text.js';
import { pickBot } from './bot-picker.js';
import { type Draft, KINDS, type Kind } from './draft.js';
import { carriedOver, lastLineup } from './lineups.js';
import { pickMap } from './map-picker.js';
import { askForNewBot } from './new-bot.js';
import { SETTINGS, type Setting } from './settings.js';
import { matchPlanOf, start } from './start.js';

interface Row {
  readonly id: string;
  readonly text: Text;
  readonly about: string;
  /** Its place among the bots. */
  readonly bot?: number;
  open(): void;
}

const LOOKS: Record<Kind, { readonly map: string; readonly about: string; readonly adding: string }> = {
  match: { map: DEMO.start, about: 'One game, beside its scores and logs.', adding: 'Add bots' },
  duel: {
    map: GENERATED,
    about: 'Pairs of games with the seats swapped, until it is clear which bot is stronger.',
    adding: 'Add a bot',
  },
  tournament: {
    map: TOURNAMENT_MAP,
    about: 'Ranks many bots. It can be stopped and resumed.',
    adding: 'Add bots, a folder or a download',
  },
};

const ABOUT_CLASS =
  'A download from a course site, zipped or not; a folder with a file, a subfolder or an archive for each student; or a single bot. Space marks a folder.';

/** Gathers what the commands `match`, `duel` and `tournament` take as arguments. */
export class SetupScreen implements View {
  private draft: Draft = { bots: [] };
  private spareSeed = freshSeed();
  /** Of the first map. */
  private preview: { readonly frame: Frame; readonly seats: number } | undefined;
  private message = '';
  private readonly list = new List<Row>([], { row: ({ text }) => text });

  constructor(
    private readonly app: App,
    private kind: Kind,
    private readonly onLeave: () => void = () => {},
    initial: Partial<Draft> = {},
  ) {
    const last = { ...lastLineup(kind), ...initial };
    try {
      this.change(last);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // The map has been spoiled since.
      this.change({ bots: last.bots });
    }
    if (last.bots.length === 0) this.list.select(({ id }) => id === 'add');
  }

  /** Puts a bot that was just made in the first seat, against one that is quick and not too strong. */
  welcome(bot: string): void {
    this.change({ bots: this.kind === 'tournament' ? [...this.draft.bots, bot] : [bot, 'greedy'] });
    this.list.select(({ id }) => id === 'start');
    this.message = `Created ${bot}. i opens it in your editor.`;
  }

  interceptKey(): boolean {
    this.message = '';
    return false;
  }

  draw(canvas: Canvas, area: Rect): void {
    const { kind, preview, list } = this;
    const [header, body] = splitRows(area, 1, 'rest');
    const [left, right] = splitColumns(body, Math.max(37, Math.floor(area.width * 0.35)), 'rest');
    const [board, below] = splitRows(right, 'rest', 7);
    let x = canvas.write(header.x + 1, header.y, [styled('blastdeck', Theme.title), '  Set up a ']);
    for (const other of KINDS) {
      const end = canvas.write(x, header.y, styled(` ${other} `, other === kind ? Theme.selected : Theme.muted));
      canvas.onMouse({ ...header, x, width: end - x }, { click: () => this.switchTo(other) });
      x = end;
    }
    list.draw(canvas, drawPanel(canvas, left, { title: kind[0].toUpperCase() + kind.slice(1), focused: true }));
    const inside = drawPanel(canvas, board, {
      title: this.firstMap(this.draft),
      note: `up to ${preview?.seats} players`,
    });
    if (preview) {
      const seat = kind === 'tournament' ? 0 : (list.selected?.bot ?? 0);
      drawBoard(canvas, inside, preview.frame, { followed: preview.frame.placeOf(seat) });
    }
    const about = inset(drawPanel(canvas, below), 1);
    canvas.writeLines(
      about,
      wrap(this.message ? styled(this.message, Theme.warning) : (list.selected?.about ?? ''), about.width),
    );
  }

  bindings(): Binding[] {
    const { app, list, draft, kind } = this;
    const bot = list.selected?.bot;
    const ownOf = (bots: readonly string[]): string[] => watchedPaths(matchPlanOf({ bots }, 0));
    const chosen = ownOf(bot === undefined ? [] : [draft.bots[bot]]);
    const own = kind === 'tournament' ? [] : chosen.length > 0 ? chosen : ownOf(draft.bots);
    const next = (key: string): Kind =>
      KINDS.at((KINDS.indexOf(kind) + (key === 'tab' ? 1 : -1)) % KINDS.length) as Kind;
    const remove = (): void => this.change({ bots: draft.bots.filter((_, index) => index !== bot) });
    return list.bindings([
      { keys: ['enter'], hint: bot === undefined ? 'confirm' : 'change', run: () => list.selected?.open() },
      { keys: ['s'], hint: 'start', run: () => this.start() },
      ...(bot === undefined ? [] : [{ keys: ['x', 'delete', 'backspace'], hint: 'remove', run: remove }]),
      ...(own.length > 0
        ? [{ keys: ['i'], hint: 'edit', help: 'open your bot in $EDITOR', run: () => editBots(app, own) }]
        : []),
      {
        keys: ['tab', 'shift-tab'],
        hint: next('tab'),
        help: 'a match, a duel or a tournament',
        run: (key) => this.switchTo(next(key)),
      },
      { keys: ['escape'], hint: 'back', run: () => app.pop(this) },
    ]);
  }

  private start(): void {
    const { app, spareSeed, onLeave } = this;
    start(this.kind, this.draft, { app, spareSeed, onLeave, setup: this });
    this.spareSeed = freshSeed();
    this.change({});
  }

  /** The bots and the settings that both kinds have stay. */
  private switchTo(kind: Kind): void {
    if (kind === this.kind) return;
    const kept = SETTINGS.filter(({ kinds }) => !kinds).map(({ key }) => [key, this.draft[key]]);
    const { bots } = this.draft;
    this.kind = kind;
    this.draft = { ...Object.fromEntries(kept), bots: [] };
    this.change({ bots: carriedOver(bots, kind) });
    this.list.select(({ id }) => id === 'start');
  }

  private firstMap({ maps }: Draft): string {
    return maps?.[0] ?? LOOKS[this.kind].map;
  }

  /** A map that cannot be played is refused before anything changes. */
  private change(changes: Partial<Draft>): void {
    const { kind } = this;
    const draft = { ...this.draft, ...changes };
    const name = this.firstMap(draft);
    const [map] = readContestMaps(draft.maps ?? [name]);
    const seats = map === GENERATED ? MAX_PLAYERS : seatsOn(map);
    const room = { match: Math.max(MIN_PLAYERS, seats), duel: 2, tournament: Infinity }[kind];
    const players = Math.max(MIN_PLAYERS, Math.min(seats, room, draft.bots.length));
    const frame = new Frame(startState(mapForMatch(name, players, draft.seed ?? this.spareSeed), players));
    const spare = draft.bots.slice(room);
    if (spare.length > 0) this.message = `There are ${plural(room, 'seat')}, so none for ${spare.join(', ')}.`;
    this.preview = { frame, seats };
    this.draft = { ...draft, bots: draft.bots.slice(0, room) };
    this.list.setItems(this.rows(room));
  }

  private rows(room: number): Row[] {
    const { app, kind } = this;
    const { bots, maps } = this.draft;
    const looks = LOOKS[kind];
    const pickAt = (index: number) => (): void => {
      const take = (specs: readonly string[]): void => this.change({ bots: bots.toSpliced(index, 1, ...specs) });
      const title = kind === 'tournament' ? 'A download, a folder of submissions, or bots' : `Seat ${index}`;
      pickBot(app, title, (spec) => take([spec]), { folders: true, human: kind === 'match', onPickMany: take });
    };
    const takeMaps = (chosen: readonly string[]): void => this.change({ maps: chosen });
    return [
      { id: 'start', text: styled(`Start the ${kind}`, Theme.strong), about: looks.about, open: () => this.start() },
      {
        id: 'maps',
        text: this.labelled(kind === 'match' ? 'Map' : 'Maps', maps?.join(', '), looks.map),
        about: kind === 'match' ? 'A bundled map, or a file.' : 'The games take them in turn. Space marks several.',
        open: () =>
          pickMap(app, { onPick: (map) => takeMaps([map]), onPickMany: kind === 'match' ? undefined : takeMaps }),
      },
      ...bots.map((spec, bot) => ({
        id: `bot ${bot}`,
        text: [kind === 'tournament' ? '' : seatBadge(bot, ` ${bot} `), `  ${spec}`],
        about: spec,
        bot,
        open: pickAt(bot),
      })),
      ...(bots.length < room
        ? [
            {
              id: 'add',
              text: looks.adding,
              about: kind === 'tournament' ? ABOUT_CLASS : 'Space marks several.',
              open: pickAt(bots.length),
            },
          ]
        : []),
      {
        id: 'new',
        text: 'Write a new bot',
        about: 'Copies a starter bot into the current folder.',
        open: () => askForNewBot(app, (bot) => this.welcome(bot)),
      },
      ...SETTINGS.filter(({ kinds }) => kinds?.includes(kind) ?? true).map((setting) => this.rowOf(setting)),
    ];
  }

  private labelled(label: string, value: string | undefined, otherwise: string | number = 'automatic'): Text {
    const unset = styled(this.draft.amend ? 'as it was' : `${otherwise}`, Theme.muted);
    return [...fit(label, 11), value === undefined ? unset : styled(value, Theme.accent)];
  }

  private rowOf(setting: Setting): Row {
    const { key, label, about, otherwise } = setting;
    const value = this.draft[key];
    const row = (shown: string | undefined, open: () => void): Row => ({
      id: key,
      text: this.labelled(label, shown, otherwise),
      about,
      open,
    });
    if ('choices' in setting) {
      const at = setting.choices.findIndex(([choice]) => choice === value);
      return row(setting.choices[at]?.[1], () => this.change({ [key]: setting.choices[at + 1]?.[0] }));
    }
    const submit = (text: string): void =>
      this.change({ [key]: text.trim() === '' ? undefined : setting.parse(text.trim()) });
    return row(value?.toString(), () =>
      askText(this.app, { title: label, prompt: about, initial: value?.toString(), submit }),
    );
  }
}
