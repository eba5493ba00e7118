import type { ContestPlan } from '../../contest/plan.js';
import { readContestMaps, splitMapNames } from '../../contest/plan.js';
import { GENERATED } from '../../engine/bomber/generate.js';
import { TOURNAMENT_MAP } from '../../engine/contest/formats/fixed-schedule.js';
import { roundRobinRequest } from '../../engine/contest/formats/round-robin.js';
import { InputError } from '../../engine/errors.js';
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
import { NUMBER_SETTINGS, type NumberSetting } from './number-settings.js';
import { startContest } from './results.js';

type SetupPlan = ContestPlan & { readonly games?: number };

interface TournamentSetupRow {
  readonly text: Text;
  readonly about: string;
  open(): void;
  remove?(): void;
}

const ABOUT_BOTS =
  'A download from a course site, zipped or not; a folder with a file, a subfolder or an archive for each student; ' +
  'or a single bot. To take a folder, open it and pick "./".';

/** Gathers what the `tournament` command takes as arguments. */
export class TournamentSetup implements View {
  private plan: SetupPlan = { bots: [] };
  private readonly list = new List<TournamentSetupRow>([], { row: ({ text }) => text });

  constructor(
    private readonly app: App,
    private readonly onLeave: () => void,
    initial: Partial<SetupPlan> = {},
  ) {
    this.change(initial);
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
    if (this.plan.bots.length === 0 && !this.plan.amend)
      throw new InputError('Add the bots first, or a folder of submissions.');
    if (this.plan.amend && !this.plan.out) throw new InputError('To amend a tournament, give its Folder.');
    startContest(this.app, { ...this.plan, format: roundRobinRequest(this.plan.games) }, this.onLeave, this);
  }

  private change(changes: Partial<SetupPlan>): void {
    this.plan = { ...this.plan, ...changes };
    const { bots, maps, sandbox, entry, out, amend } = this.plan;
    const pickAt = (index: number) => (): void =>
      pickBot(
        this.app,
        'A download, a folder of submissions, or a bot',
        (spec) => this.change({ bots: bots.toSpliced(index, 1, spec) }),
        { folders: true },
      );
    const chooseMaps = (text: string): void => {
      if (text === '') return void this.change({ maps: undefined });
      readContestMaps(splitMapNames(text));
      this.change({ maps: splitMapNames(text) });
    };
    this.list.setItems([
      { text: 'Add a bot or a folder, or a download', about: ABOUT_BOTS, open: pickAt(bots.length) },
      ...bots.map((spec, index) => ({
        text: ['  ', styled(spec, Theme.accent)],
        about: spec,
        open: pickAt(index),
        remove: () => this.change({ bots: bots.toSpliced(index, 1) }),
      })),
      {
        text: this.setting(
          'Sandbox',
          sandbox === undefined ? undefined : sandbox ? 'every bot' : 'off',
          "students' bots",
        ),
        about: 'Outside the sandbox, a bot can do whatever you can: read and delete your files, and use the network.',
        open: () => this.change({ sandbox: sandbox === undefined ? true : sandbox ? false : undefined }),
      },
      this.typedRow(
        'Maps',
        maps?.join(','),
        `Files or names, with commas between: ${[...bundledMapNames(), GENERATED].join(', ')}.`,
        chooseMaps,
        TOURNAMENT_MAP,
      ),
      ...NUMBER_SETTINGS.map((number) => this.numberRow(number)),
      this.typedRow(
        'Program',
        entry,
        'Which program to run in a submission that has several, such as MyBot.java.',
        (text) => this.change({ entry: text || undefined }),
      ),
      this.typedRow(
        'Hand-out',
        this.plan.handOut,
        'What the course handed out. Automatic is what most submissions hold unchanged.',
        (text) => this.change({ handOut: expandHome(text) || undefined }),
      ),
      this.typedRow(
        'Folder',
        out,
        "Where the tables and recordings go. Automatic is blastdeck's data folder.",
        (text) => this.change({ out: expandHome(text) || undefined }),
      ),
      {
        text: this.setting('Amend', amend ? 'on' : undefined, 'off'),
        about: 'Adds late and corrected work to the tournament in Folder. What you do not give here stays as it was.',
        open: () => this.change({ amend: !amend }),
      },
      {
        text: styled('Start the tournament', Theme.strong),
        about: 'It can be stopped and resumed.',
        open: () => this.start(),
      },
    ]);
  }

  private setting(label: string, value: string | number | undefined, otherwise: string | number = 'automatic'): Text {
    const unset = styled(this.plan.amend ? 'as it was' : `${otherwise}`, Theme.muted);
    return [...fit(label, 11), value === undefined ? unset : styled(`${value}`, Theme.accent)];
  }

  private typedRow(
    label: string,
    value: string | number | undefined,
    about: string,
    submit: (text: string) => void,
    otherwise?: string | number,
  ): TournamentSetupRow {
    const question = {
      title: label,
      prompt: about,
      initial: `${value ?? ''}`,
      submit: (text: string) => submit(text.trim()),
    };
    return { text: this.setting(label, value, otherwise), about, open: () => askText(this.app, question) };
  }

  private numberRow({ key, label, range: [lowest, highest], otherwise, about }: NumberSetting): TournamentSetupRow {
    return this.typedRow(
      label,
      this.plan[key],
      about,
      (text) => {
        if (text !== '' && !(/^\d+$/.test(text) && Number(text) >= lowest && Number(text) <= highest)) {
          throw new InputError(`It must be a whole number from ${lowest} to ${highest}.`);
        }
        this.change({ [key]: text === '' ? undefined : Number(text) });
      },
      otherwise,
    );
  }
}
