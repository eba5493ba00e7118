import { DEFAULT_LIMITS, DEMO } from '../referee/plan.js';
import { freshSeed } from '../referee/seed.js';
import type { App } from './app.js';
import { openHistory } from './arena/history.js';
import { startMatch } from './arena/open.js';
import { openClassroom } from './classroom/open.js';
import { openTournaments } from './contest/open.js';
import { openRpg } from './rpg/open.js';
import { pickBot } from './setup/bot-picker.js';
import { askForNewBot } from './setup/new-bot.js';
import { SetupScreen } from './setup/screen.js';
import { setUpTuning } from './setup/tuning.js';
import { centred, inset, splitColumns, splitRows } from './terminal/geometry.js';
import { styled, Theme } from './terminal/style.js';
import { List } from './widgets/list.js';
import { drawPanel } from './widgets/panel.js';
import { wrapAll } from './widgets/text.js';

const LOGO = [
  '██▀▀█▄ ██    ▄█▀▀█▄ ▄█▀▀▀▀ ▀▀██▀▀ ██▀▀█▄ ██▀▀▀ ▄█▀▀▀▀ ██ ▄█▀',
  '██▀▀█▄ ██    ██▄▄██  ▀▀▀█▄   ██   ██  ██ ██▀▀  ██     ████  ',
  '██▄▄█▀ ██▄▄▄ ██  ██ ▄▄▄▄█▀   ██   ██▄▄█▀ ██▄▄▄ ▀█▄▄▄▄ ██ ▀█▄',
];
const FLAME = [214, 208, 202];

interface HomeEntry {
  readonly label: string;
  readonly about: readonly string[];
  open(app: App): void;
}

const ENTRIES: readonly HomeEntry[] = [
  {
    label: 'Watch a match',
    about: [
      'Four bundled bots fight on the classic board, live, beside their scores and logs.',
      '',
      'Space pauses, the arrows step through time, a click tells about a cell, and x tells why a bot died.',
    ],
    open: (app) => startMatch(app, { ...DEMO, seed: freshSeed(), ...DEFAULT_LIMITS }),
  },
  {
    label: 'Set up a match',
    about: [
      'Pick a map and the bots: bundled ones, your own files, or yourself at the keyboard.',
      '',
      'Each time that you save your bot, the match is played again.',
    ],
    open: (app) => app.push(new SetupScreen(app, 'match')),
  },
  {
    label: 'Past matches',
    about: ['Every match that you watch is recorded. Replay one, or open any recording or 2017 transcript.'],
    open: openHistory,
  },
  {
    label: 'Write a bot',
    about: ['Start from a small bot in the language that you like, open it in your editor, and watch it play.'],
    open: (app) =>
      askForNewBot(app, (bot) => {
        const setup = new SetupScreen(app, 'match');
        setup.welcome(bot);
        app.push(setup);
      }),
  },
  {
    label: 'Duel two bots',
    about: ['Find out which of two bots is stronger, such as before and after a change.'],
    open: (app) => app.push(new SetupScreen(app, 'duel')),
  },
  {
    label: 'Tune a bot',
    about: ["Find better values for your bot's numbers, such as how much risk it takes, and test them."],
    open: (app) => pickBot(app, 'The bot to tune', (bot) => setUpTuning(app, bot), { folders: true }),
  },
  {
    label: 'Tournaments',
    about: ["Rank many bots, such as a class's folder of submissions, or reopen earlier results."],
    open: openTournaments,
  },
  {
    label: 'Grade a class',
    about: [
      "From a course site's download to grades and feedback, ready to upload.",
      '',
      'You see the grades before anything is written.',
    ],
    open: openClassroom,
  },
  {
    label: 'Monster RPG',
    about: [
      'Join Agent P and save Danville: catch monsters, train them, win the arena, and defeat Dr. Spakbor.',
      '',
      'Start a new game, or open a save.',
    ],
    open: (app) => openRpg(app, {}),
  },
  { label: 'Quit', about: ['Back to the shell.'], open: (app) => app.quit() },
];

export function openHome(app: App): void {
  const list = new List(ENTRIES, { row: ({ label }) => label });
  app.push({
    draw(canvas, area): void {
      const [logo, , tagline, , body] = splitRows(
        centred(area, 74, LOGO.length + ENTRIES.length + 7),
        LOGO.length,
        1,
        1,
        1,
        'rest',
      );
      const [menu, about] = splitColumns(body, 26, 'rest');
      canvas.writeLines(
        logo,
        LOGO.map((line, row) => styled(line, { fg: FLAME[row] })),
        'centre',
      );
      canvas.writeLines(tagline, [styled('a bomber arena for bots, and a monster RPG', Theme.muted)], 'centre');
      list.draw(canvas, inset(drawPanel(canvas, menu, { focused: true }), 0, 1));
      const text = inset(drawPanel(canvas, about), 2, 1);
      canvas.writeLines(text, wrapAll(list.selected?.about ?? [], text.width));
    },
    bindings: () => list.bindings([{ keys: ['enter'], hint: 'open', run: () => list.selected?.open(app) }]),
  });
}
