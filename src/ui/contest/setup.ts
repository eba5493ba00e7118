import { GENERATED } from '../../engine/bomber/generate.js';
import { MAX_PLAYERS, MIN_PLAYERS } from '../../engine/bomber/map.js';
import { MAX_TIMEOUT_MS, MAX_TURNS } from '../../engine/bomber/match.js';
import { MAX_GAMES } from '../../engine/contest/schedule.js';
import { InputError } from '../../engine/errors.js';
import { MAX_SEED } from '../../engine/random.js';
import { readContestMaps, splitMapNames } from '../../referee/contest/game.js';
import { MAX_JOBS } from '../../referee/contest/jobs.js';
import { DEFAULT_MAP, type TournamentPlan } from '../../referee/contest/tournament.js';
import { DEFAULT_LIMITS } from '../../referee/plan.js';
import { bundledMapNames } from '../../repository/maps.js';
import { expandHome } from '../../repository/places.js';
import type { App } from '../app.js';
import { pickBot } from '../arena/bot-picker.js';
import type { Canvas } from '../terminal/canvas.js';
import { inset, type Rect, splitColumns, splitRows } from '../terminal/geometry.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import type { Binding, View } from '../view.js';
import { askText } from '../widgets/dialogs.js';
import { List } from '../widgets/list.js';
import { drawHeader, drawPanel } from '../widgets/panel.js';
import { fit, wrap } from '../widgets/text.js';
import { startTournament } from './results.js';

interface Row {
  readonly text: Text;
  readonly about: string;
  open(): void;
  remove?(): void;
}

const NUMBERS = [
  {
    key: 'players',
    label: 'Seats',
    range: [MIN_PLAYERS, MAX_PLAYERS],
    about: 'Bots in each game. Automatic is 4, if the bots and maps allow.',
  },
  { key: 'games', label: 'Games', range: [1, MAX_GAMES], about: 'Games in all. Automatic is about 40 for each bot.' },
  {
    key: 'timeoutMs',
    label: 'Move time',
    range: [0, MAX_TIMEOUT_MS],
    about: "A bot's time for a move, in milliseconds.",
  },
  { key: 'turnLimit', label: 'Turns', range: [1, MAX_TURNS], about: 'The turn limit of each game.' },
  {
    key: 'jobs',
    label: 'At once',
    range: [1, MAX_JOBS],
    about: 'Games at once. Automatic leaves each bot a core; more can starve bots of time.',
  },
  { key: 'seed', label: 'Seed', range: [0, MAX_SEED], about: 'The same seed gives the same schedule.' },
] as const;

const USUAL: TournamentPlan = { bots: [], maps: [DEFAULT_MAP], sandbox: false, ...DEFAULT_LIMITS };

function setting(label: string, value: string | number | undefined): Text {
  return [...fit(label, 11), value === undefined ? styled('automatic', Theme.muted) : styled(`${value}`, Theme.accent)];
}

/** Gathers what the `tournament` command takes as arguments. */
export class TournamentSetup implements View {
  private plan = USUAL;
  private readonly list = new List<Row>([], { row: ({ text }) => text });

  constructor(
    private readonly app: App,
    private readonly onLeave: () => void,
  ) {
    this.change({});
  }

  draw(canvas: Canvas, area: Rect): void {
    const [header, body] = splitRows(area, 1, 'rest');
    const [left, right] = splitColumns(body, Math.floor(area.width * 0.55), 'rest');
    drawHeader(canvas, header, [styled('blastdeck', Theme.title), '  New tournament']);
    this.list.draw(canvas, drawPanel(canvas, left, { title: 'Tournament', focused: true }));
    const about = inset(drawPanel(canvas, right), 1);
    canvas.writeLines(about, wrap(this.list.selected?.about ?? '', about.width));
  }

  bindings(): Binding[] {
    const row = this.list.selected;
    return this.list.bindings([
      { keys: ['enter'], hint: 'confirm', run: () => row?.open() },
      ...(row?.remove ? [{ keys: ['x', 'delete', 'backspace'], hint: 'remove', run: row.remove }] : []),
      { keys: ['s'], hint: 'start', run: () => this.start() },
      { keys: ['escape'], hint: 'back', run: () => this.app.pop(this) },
    ]);
  }

  private start(): void {
    if (this.plan.bots.length === 0) throw new InputError('Add the bots first, or a folder of submissions.');
    startTournament(this.app, this.plan, this.onLeave, this);
  }

  private change(changes: Partial<TournamentPlan>): void {
    this.plan = { ...this.plan, ...changes };
    const { bots, maps, sandbox, out } = this.plan;
    const pickAt = (index: number) => (): void =>
      pickBot(
        this.app,
        'A bot, or a folder of submissions',
        (spec) => this.change({ bots: bots.toSpliced(index, 1, spec) }),
        { folders: true },
      );
    const chooseMaps = (text: string): void => {
      readContestMaps(splitMapNames(text));
      this.change({ maps: splitMapNames(text) });
    };
    const aboutBots =
      'A bundled bot, a file, or a folder of submissions with a file or a subfolder for each: open the folder and pick "./".';
    this.list.setItems([
      { text: 'Add a bot or a folder', about: aboutBots, open: pickAt(bots.length) },
      ...bots.map((spec, index) => ({
        text: ['  ', styled(spec, Theme.accent)],
        about: spec,
        open: pickAt(index),
        remove: () => this.change({ bots: bots.toSpliced(index, 1) }),
      })),
      {
        text: setting('Sandbox', sandbox ? 'on' : 'off'),
        about:
          "Turn it on for other people's code. Without it, a bot can do whatever you can: read and delete your files, and use the network.",
        open: () => this.change({ sandbox: !sandbox }),
      },
      this.typedRow(
        'Maps',
        maps.join(','),
        `Files or names, with commas between: ${[...bundledMapNames(), GENERATED].join(', ')}.`,
        chooseMaps,
      ),
      ...NUMBERS.map((number) => this.numberRow(number)),
      this.typedRow(
        'Folder',
        out,
        "Where the tables and recordings go. Automatic is blastdeck's data folder.",
        (text) => this.change({ out: expandHome(text) || undefined }),
      ),
      {
        text: styled('Start the tournament', Theme.strong),
        about: 'It can be stopped and resumed.',
        open: () => this.start(),
      },
    ]);
  }

  private typedRow(
    label: string,
    value: string | number | undefined,
    about: string,
    submit: (text: string) => void,
  ): Row {
    const question = {
      title: label,
      prompt: about,
      initial: `${value ?? ''}`,
      submit: (text: string) => submit(text.trim()),
    };
    return { text: setting(label, value), about, open: () => askText(this.app, question) };
  }

  private numberRow({ key, label, range: [lowest, highest], about }: (typeof NUMBERS)[number]): Row {
    return this.typedRow(label, this.plan[key], about, (text) => {
      if (text !== '' && !(/^\d+$/.test(text) && Number(text) >= lowest && Number(text) <= highest)) {
        throw new InputError(`It must be a whole number from ${lowest} to ${highest}.`);
      }
      this.change({ [key]: text === '' ? USUAL[key] : Number(text) });
    });
  }
}
