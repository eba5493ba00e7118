import type { KeyContext } from '../../key-contexts.js';
import { clamp } from '../../terminal/geometry.js';
import type { Key } from '../../terminal/keys.js';
import type { DashboardState } from '../dashboard/state.js';
import { chartNumber, filterByShape, offer, openLine, showActions } from '../logs/actions.js';
import { copyChoices, pagerChoices } from '../logs/excerpts.js';

const SHIFT_STEP = 16;
const MAX_SHIFT = 4000;

function shift({ log }: DashboardState, key: Key): void {
  log.wraps = false;
  log.shift = clamp(log.shift + (key === '{' ? -SHIFT_STEP : SHIFT_STEP), 0, MAX_SHIFT);
}

function toggleWrap({ log }: DashboardState): void {
  log.wraps = !log.wraps;
}

const isDebugging = ({ shown }: DashboardState): boolean => !shown.forAudience;
const whenChosen =
  (hint: string) =>
  ({ log }: DashboardState): string | undefined =>
    log.pane.chosen && hint;

export const LOG: KeyContext<DashboardState> = {
  title: 'The log',
  isOn: isDebugging,
  rows: [
    {
      keys: ['T'],
      rank: 3,
      hint: ({ log }) => (log.mode === 'turn' ? 'running log' : 'turn view'),
      help: 'one turn from its first line, with changes marked',
      run: ({ log }) => log.toggleMode('turn'),
    },
    {
      keys: ['S'],
      rank: 5,
      hint: ({ log }) => (log.mode === 'panes' ? 'join' : 'split'),
      help: 'a pane for each bot',
      run: ({ log }) => log.toggleMode('panes'),
    },
    {
      keys: ['tab', 'shift-tab'],
      rank: 3,
      hint: 'pane',
      help: 'the next pane',
      when: ({ log }) => log.turnPanes.length > 1,
      run: ({ log }, key) => log.nextPane(key === 'tab' ? 1 : -1),
    },
    {
      keys: [...'0123456789'],
      label: '0-9',
      rank: 5,
      hint: 'bot',
      help: "one bot's log and drawing; again for all",
      run: ({ log, showing }, key) => Number(key) < showing.match.shownNames.length && log.toggleSeat(Number(key)),
    },
    {
      keys: ['f'],
      hint: ({ shown }) => (shown.fullLogs ? undefined : 'full logs'),
      help: 'the log fills the screen',
      run: (dashboard) => dashboard.toggle('fullLogs'),
    },
    {
      keys: ['pageup', 'pagedown'],
      label: 'pgup pgdn',
      help: 'scroll a page',
      run: ({ log: { pane } }, key) => pane.scroll(key === 'pageup' ? -pane.page : pane.page),
    },
    {
      keys: ['home', 'end'],
      label: 'home end',
      help: 'the first line; the last, and follow again',
      run: ({ log }, key) => log.pane.scroll(key === 'home' ? -Infinity : Infinity),
    },
    { keys: ['w'], help: 'wrap long lines', run: toggleWrap },
    { keys: ['{', '}'], label: '{ }', help: 'scroll long lines sideways', run: shift },
    {
      keys: ['a'],
      rank: 3,
      hint: 'actions',
      help: 'a menu: mute a bot, remove a filter, copy, unfold',
      run: showActions,
    },
  ],
};

export const FILTERS: KeyContext<DashboardState> = {
  title: 'Filters',
  isOn: isDebugging,
  rows: [
    {
      keys: ['/'],
      rank: 2,
      hint: 'filter',
      help: 'add a filter; ! in front hides',
      run: ({ log }) => log.ask('filter'),
    },
    { keys: ['s'], rank: 5, hint: 'search', help: 'search every turn', run: ({ log }) => log.ask('search') },
    {
      keys: ['n', 'N'],
      label: 'n N',
      rank: 1,
      hint: 'hits',
      help: 'next or previous hit',
      when: ({ log }) => log.view.test.seeks,
      run: ({ log }, key) => log.findHit(key === 'n' ? 1 : -1),
    },
    { keys: ['e'], help: 'only standard error, warnings and faults', run: ({ log }) => log.toggle({ kind: 'errors' }) },
    {
      keys: ['V'],
      help: 'list the lines that draw, too',
      run: ({ log }) => log.change({ drawings: !log.filter.drawings }),
    },
  ],
};

const isChosen = ({ log }: DashboardState): boolean => log.pane.chosen !== undefined;

export const LINE: KeyContext<DashboardState> = {
  title: 'A line',
  isOn: isDebugging,
  rows: [
    {
      keys: ['up', 'k', 'down', 'j'],
      label: '↑↓',
      rank: 4,
      hint: 'line',
      help: 'choose a line',
      run: ({ log }, key) => log.pane.move(key === 'up' || key === 'k' ? -1 : 1),
    },
    {
      keys: ['enter'],
      rank: 1,
      hint: 'open',
      help: 'open it whole, with JSON laid out',
      when: isChosen,
      run: openLine,
    },
    {
      keys: ['H'],
      rank: 1,
      hint: 'hide',
      help: 'hide every line like it',
      when: isChosen,
      run: ({ log }) => filterByShape(log, true),
    },
    { keys: ['#'], rank: 1, hint: 'chart', help: 'chart one of its numbers', when: isChosen, run: chartNumber },
    {
      keys: ['y'],
      rank: 1,
      hint: whenChosen('copy'),
      help: 'copy it; with none chosen, the turn or the log',
      run: ({ log }) => offer(log, 'Copy', copyChoices(log)),
    },
    { keys: ['o'], help: 'the same, opened in $PAGER', run: ({ log }) => offer(log, 'Pager', pagerChoices(log)) },
  ],
};

/** The only keys while a filter or a search is being typed. */
export const TYPING: KeyContext<DashboardState> = {
  title: 'Typing a filter',
  rows: [
    {
      keys: ['enter'],
      hint: ({ log }) => (log.prompt?.purpose === 'filter' ? 'keep filter' : 'search'),
      help: 'keep it',
      run: ({ log }) => log.finishPrompt(true),
    },
    {
      keys: ['up', 'down'],
      label: '↑↓',
      hint: 'earlier',
      help: 'recall earlier ones',
      run: ({ log }, key) => log.prompt?.showEarlier(key === 'up' ? 1 : -1),
    },
    { keys: ['escape'], hint: 'cancel', help: 'cancel', run: ({ log }) => log.finishPrompt(false) },
  ],
};
